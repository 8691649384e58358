"""A hand of any of the six games in counts: its state, what each seat sees of it, and its score."""

from dataclasses import dataclass
from typing import Annotated

from games.bots.american import HELD_PENALTY
from games.bots.limits import lacking
from games.bots.memory import Clues
from games.bots.sight import (
    ACE,
    ANSWERING,
    CANASTA,
    JOKER,
    KINDS,
    NATURALS,
    POINTS,
    RED_THREE,
    SEVEN,
    THREE,
    WILD_MELD,
    Side,
    Sight,
    Terms,
)

MOST_SEATS = 6
MOST_SIDES = 3
MOST_CARDS = 378
AMERICAN_THREES = (0, 100, 300, 500, 1000)


@dataclass(slots=True)
class Seat:
    hand: list[int]
    waiting: list[int]  # The foot, or the talon.
    melded: bool  # In an earlier turn.
    thrown: int  # Its latest discard.


@dataclass(slots=True)
class Deal:
    """A list's length is its annotation's, or else KINDS."""

    rules: Terms
    covers_upcard: bool
    plays_on_without_stock: bool
    cards_dealt: int
    target: int
    hands_left: int
    stock: Annotated[list[int], MOST_CARDS]  # The top card is at `stock_size - 1`.
    stock_size: int
    pile: Annotated[list[int], MOST_CARDS]
    pile_size: int
    pile_counts: list[int]
    off_table: list[int]  # The copies of each kind that no side has laid.
    seats: Annotated[list[Seat], MOST_SEATS]
    memory: Annotated[list[Clues], MOST_SEATS + 1]
    sides: Annotated[list[Side], MOST_SIDES]
    melded_points: Annotated[list[int], MOST_SIDES]
    wild_meld_jokers: Annotated[list[int], MOST_SIDES]
    bonuses: Annotated[list[int], MOST_SIDES]  # For going out.
    specials: Annotated[list[int], MOST_SIDES]
    last_discard: int
    discards: int  # Since the pile was last taken.
    turn: int
    phase: int
    refused: bool
    talon_due: int
    before: list[int]  # The side's melds as the turn began,
    canastas_before: int  # and its canastas.
    over: bool


def mover(deal: Deal) -> int:
    return (deal.turn + deal.rules.sides) % deal.rules.players if deal.phase == ANSWERING else deal.turn


def look(deal: Deal, sight: Sight) -> None:
    """Fills in what the seat to move sees."""
    rules, seat = deal.rules, mover(deal)
    _count_hands(deal)
    hand = deal.seats[seat].hand
    sight.rules = rules
    sight.seat = seat
    sight.phase = deal.phase
    sight.refused = deal.refused
    sight.held = sum(hand)
    sight.foot = sum(deal.seats[seat].waiting) if rules.has_feet else 0
    sight.talon_due = deal.talon_due
    sight.left = sum(deal.seats[(seat + 1) % rules.players].hand)
    sight.right = sum(deal.seats[(seat - 1) % rules.players].hand) if rules.players > 2 else 0
    sight.us = deal.sides[seat % rules.sides]
    sight.them = deal.sides[(seat + 1) % rules.sides]
    sight.others = deal.sides[(seat - 1) % rules.sides]
    sight.partner = sight.us.cards - sight.held
    sight.pile_size = deal.pile_size
    sight.top = deal.pile[deal.pile_size - 1] if deal.pile_size else RED_THREE
    sight.stock = deal.stock_size
    sight.target = deal.target
    sight.hands_left = deal.hands_left
    for kind in range(KINDS):
        sight.hand[kind] = hand[kind]
        sight.pile[kind] = deal.pile_counts[kind]
        sight.hidden[kind] = deal.off_table[kind] - hand[kind] - deal.pile_counts[kind]
        sight.gain[kind] = 0
    for place in range(max(0, deal.pile_size - rules.cards_taken), deal.pile_size - 1):
        sight.gain[deal.pile[place]] += deal.pile[place] != RED_THREE or rules.red_three_cost > 0


def _count_hands(deal: Deal) -> None:
    for number in range(deal.rules.sides):
        side = deal.sides[number]
        side.cards = side.feet = 0
        side.shortest = MOST_CARDS
        for seat in range(number, deal.rules.players, deal.rules.sides):
            held = sum(deal.seats[seat].hand)
            side.cards += held
            side.shortest = min(side.shortest, held)
            if deal.rules.has_feet:
                side.feet += sum(deal.seats[seat].waiting)


def recount(deal: Deal, number: int) -> None:
    """Brings a side's canastas and its worth up to date with its table."""
    rules, side = deal.rules, deal.sides[number]
    if not rules.has_feet:
        side.clean = side.mixed = side.wild = 0
        for rank in range(WILD_MELD + 1):
            if side.sizes[rank] >= CANASTA:
                count_canasta(side, rank)
    side.canastas = side.clean + side.mixed + side.wild
    side.lacking = lacking(rules, side.clean, side.mixed, side.wild)
    bonuses = 500 * side.clean + 300 * side.mixed
    if rules.american:
        side.worth = bonuses + _american_worth(side, deal.melded_points[number], deal.wild_meld_jokers[number])
    elif rules.has_feet:
        side.worth = bonuses + deal.melded_points[number] + 1500 * side.wild + 100 * side.red_threes
    else:
        earned = side.canastas > 0 if rules.red_threes_need_canasta else side.opened
        threes = 800 if side.red_threes == 4 else 100 * side.red_threes
        side.worth = bonuses + deal.melded_points[number] + (threes if earned else -threes)


def count_canasta(side: Side, rank: int) -> None:
    side.clean += side.wilds[rank] == 0
    side.mixed += side.wilds[rank] > 0 and rank != WILD_MELD
    side.wild += rank == WILD_MELD


def _american_worth(side: Side, melded: int, jokers: int) -> int:
    worth = melded if side.canastas else -melded
    worth += (AMERICAN_THREES[side.red_threes] + AMERICAN_THREES[side.black_threes]) * (min(side.canastas, 2) - 1)
    for rank in (ACE, SEVEN):
        if side.sizes[rank] and not side.wilds[rank]:
            worth += 2000 if side.sizes[rank] == CANASTA else -2500
    if side.sizes[WILD_MELD] == CANASTA:
        worth += 2500 if jokers == 4 else 2000 if jokers else 3000
    elif side.sizes[WILD_MELD]:
        worth -= 2500 if jokers == 4 else 2000
    return worth


def total(deal: Deal, number: int) -> int:
    """A side's score for the hand."""
    if deal.specials[number]:
        return deal.specials[number]
    rules = deal.rules
    score = deal.sides[number].worth + deal.bonuses[number]
    for at in range(number, rules.players, rules.sides):
        hand, foot = deal.seats[at].hand, deal.seats[at].waiting
        for kind in range(JOKER + 1):
            score -= POINTS[kind] * (hand[kind] + foot[kind] * rules.has_feet)
        score -= rules.red_three_cost * hand[RED_THREE]
        if rules.has_feet:
            score -= max(rules.red_three_cost, 100) * foot[RED_THREE]
        if rules.american:
            score -= HELD_PENALTY * (int(hand[ACE] >= 3) + int(hand[SEVEN] >= 3))
    return score


def clear(deal: Deal) -> None:
    """Empties the table, the hands and the memories. The scores stay."""
    for number in range(MOST_SIDES):
        side = deal.sides[number]
        side.clean = side.mixed = side.wild = side.red_threes = side.black_threes = 0
        side.opened = False
        deal.melded_points[number] = deal.wild_meld_jokers[number] = deal.bonuses[number] = deal.specials[number] = 0
        for kind in range(KINDS):
            side.sizes[kind] = side.wilds[kind] = side.books[kind] = 0
        recount(deal, number)
    for number in range(MOST_SEATS):
        seat = deal.seats[number]
        seat.melded = False
        for kind in range(KINDS):
            seat.hand[kind] = seat.waiting[kind] = 0
    for number in range(MOST_SEATS + 1):
        clues = deal.memory[number]
        clues.now = 1
        for kind in range(KINDS):
            clues.known[kind] = clues.declined_at[kind] = clues.unopened_at[kind] = clues.thrown_at[kind] = 0
            clues.declined_pile[kind] = clues.throws[kind] = 0
    for kind in range(KINDS):
        deal.pile_counts[kind] = 0
        deal.off_table[kind] = deal.rules.packs * (4 if kind < NATURALS or kind == WILD_MELD else 2)
    deal.pile_size = deal.discards = 0
    deal.last_discard = THREE
    deal.over = False
