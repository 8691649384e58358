"""The seat view: all that one seat may know. It lists what is shown, so nothing new can leak by default."""

from typing import Any, NotRequired, TypedDict

from games.rules.moves import melds_json
from games.rules.offers import offered_moves
from games.rules.rulesets import HouseValue
from games.rules.state import Game, LastHand, LogEntry, Permission, Phase


class SeatView(TypedDict):
    rules: str
    target: int | None
    seat: int | None
    turn: int
    phase: Phase
    permission: Permission
    hand: list[str]
    hand_sizes: list[int]
    melds: list[dict[str, list[str]]]
    red_threes: list[list[str]]
    pile: list[str]
    stock: int
    scores: list[int]
    minimums: list[int]
    drawn: list[str]
    hand_number: int
    hand_limit: int | None
    last_hand: LastHand | None
    log: list[LogEntry]
    moves: list[dict[str, Any]]
    winner: int | None
    melded: list[int]
    house: dict[str, HouseValue]
    books: NotRequired[list[list[list[str]]]]
    foot_sizes: NotRequired[list[int]]
    black_threes: NotRequired[list[list[str]]]
    talon_sizes: NotRequired[list[int]]
    talon_due: NotRequired[int]


def seat_view(game: Game, seat: int | None) -> SeatView:
    """For a spectator, `seat` is None. Views share their log entries and `last_hand`: never change those."""
    view = _spectators_view(game)
    return view if seat is None else from_a_seat(view, game, seat)


def from_a_seat(spectators: SeatView, game: Game, seat: int) -> SeatView:
    """The spectator's view of this game, with what only the seat knows. The two share all the rest."""
    view = spectators.copy()
    view["seat"], view["hand"] = seat, list(game.hands[seat])
    if seat == game.player:
        view["drawn"] = list(game.drawn)
    if game.in_play and seat == view["turn"]:
        view["moves"] = offered_moves(game.this_turn())
    return view


def _spectators_view(game: Game) -> SeatView:
    ruleset = game.ruleset
    view: SeatView = {
        "rules": ruleset.name,
        "target": game.target,
        "seat": None,
        "turn": game.turn,
        "phase": game.phase,
        "permission": game.permission,
        "hand": [],
        "hand_sizes": list(map(len, game.hands)),
        "melds": list(map(melds_json, game.melds)),
        "red_threes": list(map(list, game.red_threes)),
        "pile": list(game.pile),
        "stock": len(game.stock),
        "scores": list(game.scores),
        "minimums": list(map(game.minimum, range(ruleset.sides))),
        "drawn": [],
        "hand_number": game.hand_number,
        "hand_limit": game.hand_limit,
        "last_hand": game.last_hand,
        "log": list(game.log),
        "moves": [],
        "winner": game.winner,
        "melded": list(game.melded),
        "house": ruleset.house,
    }
    # Of feet and talons even their owners know only the size.
    if game.feet:
        view["books"] = [list(map(list, side)) for side in game.books]
        view["foot_sizes"] = list(map(len, game.feet))
    if game.talons:
        view["black_threes"] = list(map(list, game.black_threes))
        view["talon_sizes"] = list(map(len, game.talons))
        view["talon_due"] = game.talon_due
    return view
