"""The score sheet after a hand, and the result of the match."""

from collections.abc import Sequence
from typing import Any

from games.models import Kind, Match, Pace, Status
from games.rules.cards import Cards, in_order, points
from games.rules.melds import is_canasta, is_natural
from games.rules.rulesets import RULESETS
from games.rules.scoring import GOING_OUT, MIXED_CANASTA, NATURAL_CANASTA, RED_THREE
from games.rules.state import LastHand
from games.rules.view import SeatView
from games.table.fragments import Piece, fragment
from games.table.viewpoint import Viewpoint

Context = dict[str, Any]


class Scored:
    """A scored hand as a fragment's value. It never changes, so its match and number stand for all of it."""

    def __init__(self, match_id: str, hand: LastHand) -> None:
        self.hand = hand
        self.key = (match_id, hand["hand_number"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scored) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


def _column(hand: LastHand, side: int) -> Context:
    canastas = [meld for meld in hand["melds"][side].values() if is_canasta(meld)]
    natural = sum(map(is_natural, canastas))
    return {
        "score": hand["sides"][side],
        "melded": sum(map(len, hand["melds"][side].values())),
        "natural": natural,
        "mixed": len(canastas) - natural,
        "threes": len(hand["red_threes"][side]),
        "left": sum(map(len, hand["hands"][side::2])),
    }


def _left_in_hand(name: str, cards: Sequence[str]) -> tuple[str, Cards, int]:
    return name, tuple(in_order(cards)), -points(cards)


@fragment("sheet", kept=64)
def score_sheet(scored: Scored | None, rules: str, scores: tuple[int, ...], viewpoint: Viewpoint) -> Context:
    if scored is None:
        return {}
    hand, names = scored.hand, viewpoint.names
    seats = [seat for side in viewpoint.sides for seat in range(side, len(names), 2)]
    return {
        "hand": hand,
        "hand_number": hand["hand_number"] + 1,
        "name": viewpoint.name(hand["seat"]),
        "was_me": hand["seat"] == viewpoint.seat,
        "columns": [
            _column(hand, side) | {"label": viewpoint.label(side), "match": scores[side]} for side in viewpoint.sides
        ],
        "hands": [_left_in_hand(names[seat], hand["hands"][seat]) for seat in seats if hand["hands"][seat]],
        "needs_canasta": RULESETS[rules].red_threes_need_canasta,
        "worth": {"natural": NATURAL_CANASTA, "mixed": MIXED_CANASTA, "three": RED_THREE, "going_out": GOING_OUT},
    }


@fragment("result", kept=64)
def result(
    over: bool, winner: int | None, ended: str, by: int | None, scores: tuple[int, ...], at: Viewpoint
) -> Context:
    if not over:
        return {}
    return {
        "over": True,
        "abandoned": winner is None,
        "won": at.seat is not None and at.seat % 2 == winner,
        "seated": at.seat is not None,
        "winners": "" if winner is None else at.players_of(winner),
        "ended": ended,
        "name": "" if by is None else at.name(by),
        "was_me": by is not None and by == at.seat,
        "totals": [(at.label(side), scores[side]) for side in at.sides],
    }


@fragment("result", kept=1)
def practice_result() -> Context:
    """A deal played again has a score to compare, and no winner."""
    return {"over": True, "practice": True}


def sheet_pieces(match: Match, view: SeatView, viewpoint: Viewpoint) -> dict[str, Piece]:
    last, scores = view["last_hand"], tuple(view["scores"])
    unscored_end = match.is_over and (match.status == Status.ABANDONED or match.forfeited_by is not None)
    scored = Scored(match.id, last) if last and not unscored_end else None
    ending = result(match.is_over, match.winner, match.ended, match.forfeited_by, scores, viewpoint)
    if match.kind == Kind.PRACTICE and match.is_over and scored:
        ending = practice_result()
    return {"sheet": score_sheet(scored, match.rules, scores, viewpoint), "result": ending}


def sheet_to_show(match: Match, view: SeatView) -> tuple[str | None, bool]:
    """Which sheet should be open, if any, and whether it only greets a player for whom the deal did not wait."""
    last, seat = view["last_hand"], view["seat"]
    if match.is_over:
        return "over", False
    if last is None:
        return None, False
    if view["phase"] == "deal":
        return str(last["hand_number"]), False
    if match.pace == Pace.CORRESPONDENCE and seat is not None and all(entry["seat"] != seat for entry in view["log"]):
        return str(last["hand_number"]), True
    return None, False
