"""A side's table: its open melds, its books and its threes, and how it stands."""

from functools import lru_cache
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext, pgettext

from games.rules import standing
from games.rules.cards import NATURAL_RANKS, WILD_RANK, WILDS, Cards, count_wilds, in_order
from games.rules.families import family_of
from games.rules.melds import THREES, is_canasta, kind_of, rank_of
from games.rules.rulesets import Ruleset
from games.rules.state import Holdings, Need, Turn
from games.rules.view import SeatView
from games.table.fragments import KEPT, SLOT, Piece, active_language, composed, fragment
from games.wording.cards import rank_plural
from games.wording.lists import side_by_side
from games.wording.numbers import number
from games.wording.pictures import faces

MELD_RANKS = THREES + NATURAL_RANKS + WILD_RANK

Context = dict[str, Any]


def meld_id(side: int, rank: str) -> str:
    """A side has one open meld of a rank at most."""
    return f"meld-{side}-{rank}"


def book_id(side: int, index: int) -> str:
    """Books are counted from the oldest, and never leave the table."""
    return f"book-{side}-{index}"


def kind_name(kind: str, is_book: bool) -> str:
    if kind == "wild":
        return pgettext("a canasta or a book", "wild")
    if is_book:
        return pgettext("a book", "clean") if kind == "natural" else pgettext("a book", "dirty")
    return pgettext("a canasta", "natural") if kind == "natural" else pgettext("a canasta", "mixed")


def _full_name(kind: str, is_book: bool) -> str:
    if is_book:
        return {"natural": gettext("clean book"), "mixed": gettext("dirty book"), "wild": gettext("wild book")}[kind]
    names = {"natural": gettext("natural canasta"), "mixed": gettext("mixed canasta"), "wild": gettext("wild canasta")}
    return names[kind]


def _described(rank: str, count: int, wilds: int, name: str, warning: str = "") -> str:
    counts = [
        ngettext("%(count)s card", "%(count)s cards", count) % {"count": count},
        ngettext("%(count)s wild card", "%(count)s wild cards", wilds) % {"count": wilds} if wilds else "",
    ]
    words = {"ranks": capfirst(rank_plural(rank)), "facts": side_by_side(filter(None, [name, *counts, warning]))}
    # Translators: a meld as a screen reader says it, such as "Kings: natural canasta, 7 cards."
    return gettext("%(ranks)s: %(facts)s.") % words


def _wilds_among(rank: str, cards: Cards) -> int:
    return 0 if rank == WILD_RANK else count_wilds(cards)


def _top_card(cards: Cards, kind: str) -> str:
    """As at a real table, a red card tops a natural canasta and a black card a mixed one."""
    suits = "DH" if kind == "natural" else "CS"
    return max(cards, key=lambda card: (card not in WILDS, card[1] in suits))


@fragment("meld", kept=2 * KEPT)
def _frame(side: int, rank: str, count: int, wilds: int, kind: str | None, dead: bool, penalty: int) -> Context:
    """A meld but for its cards. With a count of 0, the place that is kept for a meld of this rank."""
    warning, note = "", kind_name(kind, False) if kind else ""
    if penalty:
        warning, note = gettext("costs %(points)s unless finished") % {"points": number(-penalty)}, number(penalty)
    elif dead:
        warning = note = pgettext("a rank", "dead")
    described = _described(rank, count, wilds, _full_name(kind, False) if kind else "", warning)
    shown = {"rank": rank, "kind": kind, "dead": dead, "note": note, "count": count, "wilds": wilds}
    return shown | {"id": meld_id(side, rank), "described": described, "cards": SLOT}


@composed
def meld(language: str, side: int, rank: str, cards: Cards, dead: bool, penalty: int) -> str:
    kind = standing.canasta_kind(cards)
    frame = _frame(side, rank, len(cards), _wilds_among(rank, cards), kind, dead, penalty).html(language)
    shown = [_top_card(cards, kind)] if kind else in_order(cards)
    return frame.replace(SLOT, faces(shown, '<span class="meld__card">{}</span>'))


@lru_cache(maxsize=8)
def _empty_places(side: int) -> dict[str, Piece]:
    return {meld_id(side, rank): _frame(side, rank, 0, 0, None, False, 0) for rank in MELD_RANKS}


@lru_cache(maxsize=KEPT)
def _book(language: str, cards: Cards) -> Context:
    rank, kind = rank_of(cards), kind_of(cards)
    described = _described(rank, len(cards), _wilds_among(rank, cards), _full_name(kind, True))
    return {"rank": rank, "kind": kind, "count": len(cards), "note": kind_name(kind, True), "described": described}


@fragment("books", kept=64)
def books(side: int, closed: tuple[Cards, ...]) -> Context:
    shown = [_book(active_language(), cards) | {"id": book_id(side, index)} for index, cards in enumerate(closed)]
    return {"side": side, "books": sorted(shown, key=lambda book: ("natural", "mixed", "wild").index(book["kind"]))}


@fragment("threes")
def threes(side: int, red: int, black: int, worth: int, varies: bool) -> Context:
    """Where their worth `varies` with the side's canastas, even a phone shows it."""
    colours = [
        ("3H", red, ngettext("%(count)s red three", "%(count)s red threes", red) % {"count": red}),
        ("3S", black, ngettext("%(count)s black three", "%(count)s black threes", black) % {"count": black}),
    ]
    return {"side": side, "colours": [each for each in colours if each[1]], "worth": worth, "varies": varies}


def need_in_words(need: Need) -> str:
    counts = {"has": min(need.has, need.needed), "needed": need.needed, "count": need.missing}
    if need.what == "canastas" and not need.missing:
        return gettext("Can go out")
    if need.what == "canastas":
        # Translators: to go out. Keep it short.
        return ngettext("Needs %(count)s canasta", "Needs %(count)s canastas", need.missing) % counts
    return {
        # Translators: the books that a side has, and those that it needs to go out. Keep it short.
        "clean": gettext("clean %(has)s of %(needed)s"),
        "dirty": gettext("dirty %(has)s of %(needed)s"),
        "wild": gettext("wild %(has)s of %(needed)s"),
    }[need.what] % counts


@fragment("standing")
def _standing_frame(side: int, has_worth: bool, minimum: int, needs: tuple[Need, ...], must_finish: bool) -> Context:
    words = [(need_in_words(need), not need.missing) for need in needs]
    if must_finish and all(is_met for _, is_met in words):
        words = [(gettext("Must finish a meld"), False)]
    return {"side": side, "worth": SLOT if has_worth else "", "minimum": minimum, "needs": words}


@composed
def _standing(language: str, side: int, worth: int, minimum: int, needs: tuple[Need, ...], must_finish: bool) -> str:
    frame = _standing_frame(side, bool(worth or not minimum), minimum, needs, must_finish)
    return frame.html(language).replace(SLOT, number(worth))


def has_opened(view: SeatView, side: int) -> bool:
    return bool(view["melds"][side] or ("books" in view and view["books"][side]))


def laid_by(view: SeatView, side: int) -> tuple[dict[str, list[str]], list[list[str]], list[str], list[str], int]:
    """A side's melds, books, red and black threes, and its minimum."""
    closed = view["books"][side] if "books" in view else []
    black = view["black_threes"][side] if "black_threes" in view else []
    return view["melds"][side], closed, view["red_threes"][side], black, view["minimums"][side]


def side_pieces(view: SeatView, ruleset: Ruleset, side: int, dead: tuple[str, ...]) -> dict[str, Piece]:
    laid, all_books, red, black, minimum = laid_by(view, side)
    melds, closed = {rank: tuple(cards) for rank, cards in laid.items()}, tuple(map(tuple, all_books))
    family, pieces = family_of(ruleset), _empty_places(side).copy()
    for rank, cards in melds.items():
        is_dead = rank in dead and not is_canasta(cards)
        pieces[meld_id(side, rank)] = meld(side, rank, cards, is_dead, family.penalty(cards))
    if ruleset.has_feet:
        pieces[f"books{side}"] = books(side, closed)
    worth = family.score(ruleset, Holdings(melds, closed, tuple(red), tuple(black)), 0)
    pieces[f"threes{side}"] = threes(side, len(red), len(black), worth.red_threes, ruleset.lays_black_threes)
    turn = Turn(ruleset, (), melds, (), 0, minimum, None, False, closed)
    needs = tuple(family.needs(turn)) if turn.opened else ()
    must_finish = ruleset.finish_specials and any(map(family.penalty, melds.values()))
    pieces[f"standing{side}"] = _standing(side, worth.total, 0 if turn.opened else minimum, needs, must_finish)
    return pieces
