"""From a bot's option to a move in the public format, with real cards."""

from typing import Any

from games.bots.going_out import asks_first
from games.bots.reading import KIND, RANK_OF_KIND
from games.bots.sight import DISCARD, DRAW, MELD, NO, OUT, PASS, TAKE_TOP, TWO, YES, Lay, Option, Sight
from games.rules.view import SeatView

MoveJson = dict[str, Any]


def write_move(view: SeatView, sight: Sight, option: Option, partner_is_person: bool) -> MoveJson:
    action = option.action
    if action in (DRAW, PASS):
        return {"type": "draw" if action == DRAW else "pass"}
    if action in (YES, NO):
        return {"type": "answer", "yes": action == YES}
    if action == OUT and view["permission"] is None and asks_first(sight, partner_is_person):
        return {"type": "ask"}
    if action == DISCARD or (action == OUT and not option.lays):
        fitting = [card for card in view["hand"] if KIND[card] == option.card]
        return {"type": "discard", "card": min(fitting or view["hand"])}  # A last wild card may be a joker.
    melds = _melds(view["hand"], option.lays)
    if action in (MELD, OUT):
        return {"type": "meld", "melds": melds}
    return {"type": "take", "melds": melds} | ({"top_only": True} if action == TAKE_TOP else {})


def _melds(hand: list[str], lays: list[Lay]) -> dict[str, list[str]]:
    cards = sorted(hand)
    wilds = [card for card in cards if KIND[card] >= TWO]  # The jokers sort last, so they are popped first.
    melds: dict[str, list[str]] = {}
    for lay in lays:
        naturals = [card for card in cards if KIND[card] == lay.rank][: lay.naturals]
        melds[RANK_OF_KIND[lay.rank]] = naturals + [wilds.pop() for _ in range(lay.wilds)]
    return melds
