"""From a seat view to the counts that bots think in."""

from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from typing import Any

from games.bots.limits import lacking
from games.bots.memory import Memory, no_clues, note_discard, note_draw, note_played
from games.bots.sight import (
    ANSWERING,
    CANASTA,
    DRAWING,
    KINDS,
    NEVER,
    PLAYING,
    RED_THREE,
    THREE,
    WILD_MELD,
    Side,
    Sight,
    Terms,
)
from games.rules.cards import JOKER, NATURAL_RANKS, PACK, RANK, RED_THREES, WILD_RANK, count_wilds
from games.rules.melds import rank_of
from games.rules.rulesets import Ruleset, ruleset_of
from games.rules.scoring import MOST_HANDS
from games.rules.standing import card_points, worth
from games.rules.view import SeatView

RANK_OF_KIND = (*NATURAL_RANKS, "3", "2", JOKER)
KIND_OF_RANK = {rank: kind for kind, rank in enumerate(RANK_OF_KIND)} | {WILD_RANK: WILD_MELD}
KIND = {card: RED_THREE if card in RED_THREES else KIND_OF_RANK[RANK[card]] for card in PACK}
PHASES = {"draw": DRAWING, "play": PLAYING, "answer": ANSWERING}


def count_kinds(cards: Iterable[str]) -> list[int]:
    counts = [0] * KINDS
    for card in cards:
        counts[KIND[card]] += 1
    return counts


COPIES_IN_TWO_PACKS = count_kinds(PACK)


@lru_cache(maxsize=256)
def terms_of(ruleset: Ruleset) -> Terms:
    rises = [*sorted(floor for floor, _ in ruleset.minimums if floor), NEVER, NEVER]
    holds_red_threes = ruleset.lays_black_threes or ruleset.red_threes == "penalty"
    worked_out: dict[str, Any] = {
        "american": ruleset.family == "modern_american",
        "wild_books": int(ruleset.wild_books == "required"),
        "may_ask": ruleset.permission != "none",
        "must_ask": ruleset.permission == "required",
        "red_three_cost": abs(card_points(ruleset, ["3H"])) if holds_red_threes else 0,
        "cards_taken": len(ruleset.pack) if ruleset.pile_take == "all" else ruleset.pile_take,
        "stock_dealt": len(ruleset.pack) - ruleset.players * ruleset.cards_dealt * (1 + ruleset.has_feet),
        "first_rise": rises[0],
        "second_rise": rises[1],
    }
    copied = {field.name: getattr(ruleset, field.name) for field in fields(Terms) if field.name not in worked_out}
    return Terms(**copied, **worked_out)


def read_sight(view: SeatView) -> Sight:
    seat = view["seat"]
    if seat is None:
        raise ValueError("A spectator has no move to make.")
    ruleset = ruleset_of(view)
    rules = terms_of(ruleset)
    sizes, pile = view["hand_sizes"], view["pile"]
    hand, in_pile, gain = count_kinds(view["hand"]), count_kinds(pile), count_kinds(pile[-rules.cards_taken : -1])
    if not rules.red_three_cost:
        gain[RED_THREE] = 0
    hidden = [
        copies * rules.packs // 2 - held - piled
        for copies, held, piled in zip(COPIES_IN_TWO_PACKS, hand, in_pile, strict=True)
    ]
    for card in cards_on_table(view):
        hidden[KIND[card]] -= 1
    sides = [_side(view, ruleset, rules, side) for side in range(ruleset.sides)]
    us = sides[ruleset.side_of(seat)]
    return Sight(
        rules=rules,
        seat=seat,
        phase=PHASES[view["phase"]],
        refused=view["permission"] == "no",
        hand=hand,
        held=sizes[seat],
        foot=view["foot_sizes"][seat] if rules.has_feet else 0,
        talon_due=view.get("talon_due", 0),
        left=sizes[(seat + 1) % rules.players],
        partner=us.cards - sizes[seat],
        right=sizes[seat - 1] if rules.players > 2 else 0,
        us=us,
        them=sides[ruleset.side_of(seat + 1)],
        others=sides[ruleset.side_of(seat - 1)],
        pile=in_pile,
        pile_size=len(pile),
        top=KIND[pile[-1]] if pile else RED_THREE,
        gain=gain,
        hidden=hidden,
        stock=view["stock"],
        target=view["target"] or NEVER,
        hands_left=(view["hand_limit"] or MOST_HANDS) - view["hand_number"] - 1,
    )


def cards_on_table(view: SeatView) -> list[str]:
    groups = [meld for melds in view["melds"] for meld in melds.values()]
    groups += [book for books in view.get("books", ()) for book in books]
    return [card for group in (*groups, *view["red_threes"], *view.get("black_threes", ())) for card in group]


def read_memory(view: SeatView) -> Memory:
    """Goes through the hand's log, as a player with a perfect memory would have watched it."""
    ruleset = ruleset_of(view)
    memory = [no_clues() for _ in range(ruleset.players + 1)]
    opened = [False] * ruleset.sides
    top = THREE  # The log does not show the card turned up, so nobody remembers it being declined.
    discards = 0
    for entry in view["log"]:
        clues, kind = memory[entry["seat"]], entry["type"]
        if kind == "draw":
            note_draw(clues, top, discards, opened[ruleset.side_of(entry["seat"])])
        elif kind == "discard":
            top, discards = KIND[entry["card"]], discards + 1
            note_discard(clues, top)
        elif kind in ("take", "meld"):
            opened[ruleset.side_of(entry["seat"])] = True
            discards *= kind == "meld"
            for cards in entry["melds"].values():
                for card in cards:
                    note_played(clues, KIND[card], 1)
            for card in entry.get("pile", ()):
                clues.known[KIND[card]] += 1
    return memory


def _side(view: SeatView, ruleset: Ruleset, rules: Terms, side: int) -> Side:
    sizes, wilds, books = [0] * KINDS, [0] * KINDS, [0] * KINDS
    canastas = list(view["books"][side]) if rules.has_feet else []
    for book in canastas:
        books[KIND_OF_RANK[rank_of(book)]] += 1
    for rank, cards in view["melds"][side].items():
        kind = KIND_OF_RANK[rank]
        sizes[kind], wilds[kind] = len(cards), count_wilds(cards)
        if len(cards) >= CANASTA:
            canastas.append(cards)
    clean = sum([not count_wilds(cards) for cards in canastas])
    wild = books[WILD_MELD] + (sizes[WILD_MELD] >= CANASTA)
    mixed = len(canastas) - clean - wild
    seats = ruleset.seats_of(side)
    held = [view["hand_sizes"][seat] for seat in seats]
    return Side(
        sizes=sizes,
        wilds=wilds,
        books=books,
        clean=clean,
        mixed=mixed,
        wild=wild,
        canastas=len(canastas),
        lacking=lacking(rules, clean, mixed, wild),
        opened=bool(canastas or view["melds"][side]),
        red_threes=len(view["red_threes"][side]),
        black_threes=len(view["black_threes"][side]) if rules.american else 0,
        worth=worth(view, side)["total"],
        score=view["scores"][side],
        minimum=view["minimums"][side],
        cards=sum(held),
        shortest=min(held),
        feet=sum([view["foot_sizes"][seat] for seat in seats]) if rules.has_feet else 0,
    )
