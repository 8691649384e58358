"""The cards on the cloth: the sides' tables, the stock and the pile, and what each player holds."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext, pgettext

from games.rules import guide, standing
from games.rules.cards import FREEZING, NATURAL_RANKS, POINTS, RANK, RED_THREES, WILDS, Cards, in_order
from games.rules.pile import blocks
from games.rules.rulesets import Ruleset
from games.rules.view import SeatView
from games.table.fragments import KEPT, SLOT, Piece, composed, fragment
from games.table.melds import has_opened
from games.wording.cards import rank_index, rank_plural
from games.wording.lists import side_by_side
from games.wording.numbers import number
from games.wording.pictures import card_back

MOST_BACKS = 5
THICKEST = 4

Context = dict[str, Any]
Costs = tuple[tuple[str, int], ...]  # Penalties, by rank.


def thickness(count: int) -> int:
    """How deep a heap of cards is drawn."""
    return min(THICKEST, (count + 6) // 8)


@fragment("stock")
def stock(count: int, playable: bool) -> Context:
    return {"count": count, "depth": thickness(count), "playable": playable}


@fragment("pile", kept=8 * KEPT)
def pile(top: str, count: int, freezer: str, condition: str, playable: bool) -> Context:
    words = {
        "frozen": pgettext("the pile", "frozen"),
        "blocked": pgettext("the pile", "blocked"),
        "unopened": pgettext("the pile", "frozen to you"),
        "always": pgettext("the pile", "needs a pair"),
    }
    return {
        "top": top,
        "count": count,
        "depth": thickness(count),
        "freezer": freezer,
        "crosswise": condition == "frozen" and not freezer,
        "frozen": condition == "frozen",
        "condition": words.get(condition, ""),
        "joins": RANK.get(top),
        "points": POINTS.get(top),
        "playable": playable,
    }


def _condition(view: SeatView, ruleset: Ruleset) -> str:
    cards, seat = view["pile"], view["seat"]
    if not cards:
        return ""
    if ruleset.always_frozen:
        return "blocked" if blocks(cards[-1]) or (seat is not None and guide.pile_block(view)) else "always"
    if not FREEZING.isdisjoint(cards):
        return "frozen"
    if blocks(cards[-1]):
        return "blocked"
    unopened = seat is not None and ruleset.frozen_until_opened and not has_opened(view, ruleset.side_of(seat))
    return "unopened" if unopened else ""


def heap_pieces(view: SeatView, ruleset: Ruleset, playable: bool) -> dict[str, Piece]:
    """The stock and the pile. Of the pile only the top card and the card that froze it are ever in the page."""
    cards, condition = view["pile"], _condition(view, ruleset)
    freezer = next((card for card in cards[:-1] if card in FREEZING), "") if condition == "frozen" else ""
    return {
        "stock": stock(view["stock"], playable),
        "pile": pile(cards[-1] if cards else "", len(cards), freezer, condition, playable),
    }


@fragment("seat_cards")
def _seat_cards(number: int, count: int, to_move: bool, foot: int | None, talon: int, shown: Cards) -> Context:
    facts = [ngettext("%(count)s card", "%(count)s cards", count) % {"count": count}]
    if foot is not None:
        facts.append(gettext("foot not picked up") if foot else gettext("in foot"))
    if talon:
        facts.append(ngettext("a talon of %(count)s card", "a talon of %(count)s cards", talon) % {"count": talon})
    return {
        "number": number,
        "count": count,
        "to_move": to_move,
        "in_foot": foot == 0,
        "talon": talon,
        "described": side_by_side(facts),
        "backs": SafeString(card_back() * min(count, MOST_BACKS)),
        "shown": in_order(shown),
    }


def seat_cards(view: SeatView, seat: int, shown: Cards = ()) -> Piece:
    to_move = seat == view["turn"] and view["phase"] not in ("deal", "over")
    foot = view["foot_sizes"][seat] if "foot_sizes" in view else None
    talon = view["talon_sizes"][seat] if "talon_sizes" in view else 0
    return _seat_cards(seat, view["hand_sizes"][seat], to_move, foot, talon, shown)


@fragment("held")
def _held(card: str, is_new: bool, is_dead: bool, playable: bool) -> Context:
    return {
        "code": card,
        "classes": "held" + " held--new" * is_new + " held--dead" * is_dead,
        "joins": "" if card in WILDS else RANK[card],
        "stack": RANK[card] + "R" * (card in RED_THREES),
        "points": POINTS[card],
        "playable": playable,
    }


@fragment("hand", kept=2)
def _hand_frame(playable: bool) -> Context:
    return {"cards": SLOT, "playable": playable}


@composed
def hand(language: str, cards: Cards, fresh: Cards, dead: tuple[str, ...], playable: bool) -> str:
    """A playable hand is sent inert, and the page takes from it only the cards that it does not have yet."""
    unseen, held = list(fresh), []
    for card in reversed(in_order(cards)):
        held.append(_held.render(language, card, card in unseen, RANK[card] in dead, playable))
        if card in unseen:
            unseen.remove(card)
    return _hand_frame(playable).html(language).replace(SLOT, "".join(reversed(held)))


def fresh_cards(view: SeatView) -> Cards:
    """What came into the hand in this turn, from the stock or the pile."""
    if view["drawn"]:
        return tuple(view["drawn"])
    for entry in reversed(view["log"]):
        if entry["type"] == "discard":
            break
        if entry["type"] == "take" and entry["seat"] == view["seat"]:
            return tuple(entry["pile"])
    return ()


@fragment("notes")
def _notes(foot: int | None, talon: int | None, held: Costs, unfinished: Costs, dead: Sequence[str]) -> Context:
    lines = []
    if foot:
        lines.append(ngettext("Your foot waits: %(count)s card", "Your foot waits: %(count)s cards", foot))
    elif talon:
        lines.append(ngettext("Your talon waits: %(count)s card", "Your talon waits: %(count)s cards", talon))
    notes = [(line % {"count": foot or talon}, False) for line in lines]
    if foot == 0:
        notes.append((gettext("You are in your foot"), False))
    # Translators: penalties that threaten. "ranks" is "aces", "sevens" or "wild cards". Keep them short.
    warnings = (
        (gettext("Holding %(ranks)s: %(points)s"), held),
        (gettext("Unfinished %(ranks)s: %(points)s"), unfinished),
    )
    for words, costs in warnings:
        notes += [(words % {"ranks": rank_plural(rank), "points": number(points)}, True) for rank, points in costs]
    if dead:
        ranks = side_by_side(rank_index(rank) for rank in NATURAL_RANKS if rank in dead)
        notes.append((pgettext("ranks", "Dead: %(ranks)s") % {"ranks": ranks}, False))
    return {"notes": notes, "has_notes": foot is not None or talon is not None}


def notes(view: SeatView, ruleset: Ruleset, seat: int, dead: tuple[str, ...]) -> Piece:
    """What stands over a player's own hand in the games with feet or talons."""
    foot = view["foot_sizes"][seat] if "foot_sizes" in view else None
    if "talon_sizes" not in view:
        return _notes(foot, None, (), (), dead)
    talon = view["talon_sizes"][seat] or view["talon_due"] * (view["turn"] == seat)
    held, unfinished = standing.hand_penalties(view), standing.meld_penalties(view, ruleset.side_of(seat))
    return _notes(foot, talon, tuple(held.items()), tuple(unfinished.items()), dead)


def held_pieces(view: SeatView) -> dict[str, Piece]:
    return {f"cards{seat}": seat_cards(view, seat) for seat in range(len(view["hand_sizes"]))}
