"""What the page is told about the player's choices, so that its scripts need no rules."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from games.rules import guide
from games.rules.cards import RANK, WILDS, Cards
from games.rules.going_out import find_way_out
from games.rules.laying import after_meld
from games.rules.melds import MELD_NATURALS, MELD_SIZE, count_canastas, room_for_wilds
from games.rules.moves import Discard, Lay, Meld, Move, Take
from games.rules.refusals import CannotAsk, NeedsCanasta, NeedsPermission, NotYourTurn, Refusal
from games.rules.rulesets import RULESETS
from games.rules.taking import after_take, can_take, is_frozen_for
from games.rules.view import SeatView
from games.table.board import MELD_RANKS


def places(view: SeatView, side: int) -> dict[str, Any]:
    """The ranks that cards of this hand could join, and for each rank how many more wild cards fit."""
    melds = view["melds"][side]
    wilds = tuple([(rank, tuple([card for card in meld if card in WILDS])) for rank, meld in melds.items()])
    ranks = {ranks[0] for card, ranks in guide.places(view).items() if ranks and card not in WILDS}
    return {"ranks": "".join(sorted(ranks)), "wildRoom": _wild_room(view["rules"], wilds)}


@lru_cache(maxsize=256)
def _wild_room(rules: str, wilds: tuple[tuple[str, Cards], ...]) -> str:
    laid = dict(wilds)
    return "".join(rank * room_for_wilds(RULESETS[rules], rank, laid.get(rank, ())) for rank in MELD_RANKS)


def take_plan(view: SeatView) -> dict[str, Any] | None:
    """What a click on the pile does: `cards` go with the top card, and `plain` says that nothing is left to choose.

    Where no take is `legal`, they make the nearest try, whose refusal gives the reason.
    """
    if view["phase"] != "draw" or not view["moves"] or not view["pile"]:
        return None
    rank = RANK[view["pile"][-1]]
    naturals = [card for card in view["hand"] if RANK[card] == rank and card not in WILDS]
    offered = next((move for move in view["moves"] if move["type"] == "take"), None)
    turn = guide.turn_of(view)
    if offered is None:
        wilds = [card for card in view["hand"] if card in WILDS]
        helped = wilds[:1] if len(naturals) == 1 and not is_frozen_for(turn) else []
        return {"legal": False, "plain": False, "rank": rank, "cards": naturals + helped}
    if turn.melds:
        cards = offered["melds"].get(rank, [])
        # Spending a wild card is a choice, and so is a take that is legal only without the rest of the pile.
        plain = WILDS.isdisjoint(cards) and not offered.get("top_only")
        return {"legal": True, "plain": plain, "rank": rank, "cards": cards}
    enough = (naturals[:count] for count in range(MELD_NATURALS, len(naturals) + 1))
    opening = next((cards for cards in enough if can_take(turn, Take({rank: tuple(cards)}))), None)
    return {"legal": True, "plain": opening is not None, "rank": rank, "cards": opening or naturals}


def ways_out(view: SeatView) -> list[str]:
    """What Go out can do: "ask" the partner, go out "now", both or neither."""
    if not view["moves"] or not _is_worth_solving(view):
        return []
    way = guide.going_out(view)
    return [] if way is None else ["ask"] * way.may_ask + ["now"] * (not way.must_ask)


def _is_worth_solving(view: SeatView) -> bool:
    """After the draw, the offered moves have shown already whether there is a way out."""
    if view["phase"] != "play":
        return any(move["type"] in ("take", "ask") for move in view["moves"])
    held = len(view["hand"])
    return held < MELD_SIZE or any(
        move["type"] == "ask" or (move["type"] == "meld" and sum(map(len, move["melds"].values())) >= held - 1)
        for move in view["moves"]
    )


def moves_to_go_out(view: SeatView, waiting: Lay) -> Sequence[Move]:
    """Everything laid down, keeping the waiting cards where the player put them if that can be done."""
    if view["seat"] != view["turn"] or view["phase"] not in ("draw", "play"):
        raise NotYourTurn(turn=view["turn"])
    way = guide.going_out(view)
    if way is None:
        raise _why_not_go_out(view)
    if waiting:
        with suppress(Refusal):
            return _finished(view, waiting) or way.moves
    return way.moves


def _finished(view: SeatView, waiting: Lay) -> list[Move]:
    turn = guide.turn_of(view)
    first: Move
    if turn.has_drawn:
        first, turn = Meld(waiting), after_meld(turn, waiting)
    else:
        first, turn = Take(waiting), after_take(turn, Take(waiting))
    if not turn.hand:
        return [first]
    rest = find_way_out(turn)
    if rest is None:
        return []
    return [first, *([Meld(rest.melds)] if rest.melds else []), *([Discard(rest.discard)] if rest.discard else [])]


def _why_not_go_out(view: SeatView) -> Refusal:
    if view["permission"] == "no":
        return NeedsPermission(permission="no")
    turn = guide.turn_of(view)
    canastas, needed = count_canastas(turn.melds), turn.ruleset.canastas_to_go_out
    return NeedsCanasta(canastas=canastas, needed=needed) if canastas < needed else CannotAsk(reason="no_way_out")
