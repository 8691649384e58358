"""What an attentive player remembers of a hand, and what follows from it."""

from dataclasses import dataclass

from games.bots.limits import blocks, frozen_for
from games.bots.sight import JOKER, KINDS, NATURALS, RED_THREE, TWO, Sight

FADING = 0.12  # How fast a clue about a hand goes stale, for each card drawn since.
BIG_PILE = 10  # Nobody leaves one of this size for a whim.


@dataclass(slots=True)
class Clues:
    """About one seat. The times count that seat's draws from 1, and 0 is never."""

    known: list[int]  # Cards picked up with the pile and not played since.
    declined_at: list[int]  # When it left a pile with this rank on top, although its side had opened,
    unopened_at: list[int]  # when it did so before opening, which says less,
    thrown_at: list[int]  # and when it discarded the rank.
    declined_pile: list[int]  # How many discards it left then,
    throws: list[int]  # and how many of the rank it has discarded.
    now: int


# The clues about each seat, and then blank ones that stand for the partner of a player who has none.
Memory = list[Clues]


def no_clues() -> Clues:
    return Clues(_counts(), _counts(), _counts(), _counts(), _counts(), _counts(), 1)


def note_draw(clues: Clues, top: int, discards: int, opened: bool) -> None:
    """`discards` counts those since the pile was last taken."""
    clues.declined_pile[top] = discards
    if top < NATURALS and opened:
        clues.declined_at[top] = clues.now
    elif top < NATURALS:
        clues.unopened_at[top] = clues.now
    clues.now += 1


def note_played(clues: Clues, kind: int, count: int) -> None:
    clues.known[kind] = max(0, clues.known[kind] - count)


def note_discard(clues: Clues, kind: int) -> None:
    note_played(clues, kind, 1)
    clues.thrown_at[kind] = clues.now
    clues.throws[kind] += 1


@dataclass(slots=True)
class Tells:
    """What a seat has given away, for each kind."""

    known: list[int]
    declined: list[float]  # From 0 to 1: how lately it left a pile with this rank on top,
    passed_up: list[float]  # the same, weighed by the size of that pile,
    thrown: list[float]  # and how lately it discarded one.
    throws: list[int]


@dataclass(slots=True)
class Guess:
    """What the other hands probably hold. With two players the opponent is both `left` and `right`."""

    left: Tells
    partner: Tells
    right: Tells
    own: Tells  # What the others know of this seat.
    unseen: list[int]  # Copies of each kind whose place is unknown.
    left_pair: list[float]  # For each kind, the chance that the next seat holds two of it,
    partner_pair: list[float]  # that the partner does,
    risk: list[float]  # and that the next seat could take the pile with it on top.


def guess_hands(sight: Sight, memory: Memory) -> Guess:
    left, partner, right, own = (Tells(_counts(), _shares(), _shares(), _shares(), _counts()) for _ in range(4))
    guess = Guess(left, partner, right, own, _counts(), _shares(), _shares(), _shares())
    guess_again(guess, sight, memory)
    return guess


def _counts() -> list[int]:
    return [0] * KINDS


def _shares() -> list[float]:
    return [0.0] * KINDS


def guess_again(guess: Guess, sight: Sight, memory: Memory) -> None:
    """Writes over an earlier guess, which spares training from making millions."""
    players, sides = sight.rules.players, sight.rules.sides
    _read_tells(guess.left, memory[(sight.seat + 1) % players])
    _read_tells(guess.right, memory[(sight.seat + players - 1) % players])
    _read_tells(guess.partner, memory[(sight.seat + sides) % players if players > sides else players])
    _read_tells(guess.own, memory[sight.seat])
    for kind in range(RED_THREE):
        unseen = sight.hidden[kind] + guess.own.known[kind]
        for seat in range(players):
            unseen -= memory[seat].known[kind]
        guess.unseen[kind] = max(0, unseen)
    _reckon_chances(guess, sight)


def _read_tells(tells: Tells, clues: Clues) -> None:
    for kind in range(KINDS):
        unopened = 0.4 * _freshness(clues, clues.unopened_at[kind])
        tells.known[kind] = clues.known[kind]
        tells.declined[kind] = max(_freshness(clues, clues.declined_at[kind]), unopened)
        tells.passed_up[kind] = tells.declined[kind] * min(clues.declined_pile[kind], BIG_PILE) / BIG_PILE
        tells.thrown[kind] = _freshness(clues, clues.thrown_at[kind])
        tells.throws[kind] = clues.throws[kind]


def _freshness(clues: Clues, time: int) -> float:
    return 1 / (1 + FADING * (clues.now - time)) if time else 0.0


def _reckon_chances(guess: Guess, sight: Sight) -> None:
    left, partner, unseen = guess.left, guess.partner, guess.unseen
    left_pair, partner_pair, risk = guess.left_pair, guess.partner_pair, guess.risk
    count = max(1, sum(unseen))
    left_share = min(0.95, max(0, sight.left - sum(left.known)) / count)
    partner_share = min(0.95, max(0, sight.partner - sum(partner.known)) / count)
    left_wild = _at_least(1 - left.known[TWO] - left.known[JOKER], unseen[TWO] + unseen[JOKER], left_share)
    frozen = frozen_for(sight, sight.them)
    for rank in range(NATURALS):
        doubt = (1 - 0.8 * left.declined[rank]) * (1 - 0.5 * left.thrown[rank])
        pair = _at_least(2 - left.known[rank], unseen[rank], left_share)
        left_pair[rank] = pair if left.known[rank] >= 2 else pair * doubt
        partner_pair[rank] = _at_least(2 - partner.known[rank], unseen[rank], partner_share)
        if frozen:
            risk[rank] = 0.0 if blocks(sight, sight.them, rank) else left_pair[rank]
        elif sight.them.sizes[rank]:
            risk[rank] = 1.0
        else:
            single = _at_least(1 - left.known[rank], unseen[rank], left_share) - pair
            risk[rank] = left_pair[rank] + 0.6 * single * left_wild * doubt


def _at_least(wanted: int, copies: int, share: float) -> float:
    """The chance that a hand with this share of the unseen cards holds one, or two, of the copies."""
    if wanted <= 0:
        return 1.0
    if copies < wanted:
        return 0.0
    none = (1 - share) ** copies
    return 1 - none if wanted == 1 else 1 - none - copies * share * none / (1 - share)
