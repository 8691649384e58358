"""A game as plain JSON and back. It holds the hidden cards, and is trusted: only the server writes it."""

from collections.abc import Mapping
from typing import Any

from games.rules.rulesets import RULESETS
from games.rules.state import Game, Result, SideScore

_PLAIN_LISTS = ("scores", "melded", "log", "new_ranks")
_CARD_LISTS = ("pile", "stock", "drawn")


def dump_game(game: Game) -> dict[str, Any]:
    data = game._asdict()
    data["ruleset"] = game.ruleset.name
    for field in _PLAIN_LISTS:
        data[field] = list(data[field])
    for field in _CARD_LISTS:
        data[field] = " ".join(data[field])
    data["hands"] = [" ".join(hand) for hand in game.hands]
    data["red_threes"] = [" ".join(side) for side in game.red_threes]
    # Pairs, because PostgreSQL does not keep the order of an object's keys.
    data["melds"] = [[[rank, " ".join(meld)] for rank, meld in side.items()] for side in game.melds]
    if result := game.result:
        data["result"] = {**result._asdict(), "sides": result.sides and [list(side) for side in result.sides]}
    return data


def load_game(data: Mapping[str, Any]) -> Game:
    fields = dict(data)
    fields["ruleset"] = RULESETS[data["ruleset"]]
    for field in _PLAIN_LISTS:
        fields[field] = tuple(data[field])
    for field in _CARD_LISTS:
        fields[field] = tuple(data[field].split())
    for field in ("hands", "red_threes"):
        fields[field] = tuple(tuple(cards.split()) for cards in data[field])
    fields["melds"] = tuple({rank: tuple(meld.split()) for rank, meld in side} for side in data["melds"])
    if result := data["result"]:
        sides = result["sides"] and tuple(SideScore(*side) for side in result["sides"])
        fields["result"] = Result(**{**result, "sides": sides})
    return Game(**fields)
