"""The numbers that describe one rank to the expert. Train again after changing them."""

from games.bots.american import is_costly
from games.bots.memory import Guess, Tells
from games.bots.sight import CANASTA, POINTS, Side, Sight
from games.bots.situation import Numbers


def rank_features(sight: Sight, guess: Guess, rank: int) -> Numbers:
    return (
        _place_features(sight, guess, rank)
        + _meld_features(sight.us, rank)
        + _meld_features(sight.them, rank)
        + _tell_features(guess.left, rank)
        + _tell_features(guess.partner, rank)
        + _tell_features(guess.right, rank)
        + _tell_features(guess.own, rank)
    )


def _place_features(sight: Sight, guess: Guess, rank: int) -> Numbers:
    """Where the rank's cards are, or may be."""
    held, unseen = sight.hand[rank], guess.unseen[rank]
    return (
        held >= 1,
        held >= 2,
        held >= 3,
        min(held, 8) / 4,
        POINTS[rank] / 20,
        is_costly(sight, rank),
        min(sight.pile[rank], 6) / 3,
        rank == sight.top,
        unseen / (2 * sight.rules.packs),
        unseen >= 1,
        unseen >= 2,
        guess.left_pair[rank],
        guess.partner_pair[rank],
        guess.risk[rank],
        sight.rules.sides > 2 and sight.others.sizes[rank] > 0,
        sight.us.sizes[rank] < CANASTA <= sight.us.sizes[rank] + held + guess.partner.known[rank],
    )


def _meld_features(side: Side, rank: int) -> Numbers:
    size = side.sizes[rank]
    return (
        size > 0,
        min(size, CANASTA) / CANASTA,
        size >= CANASTA - 1,
        size >= CANASTA,
        side.wilds[rank] > 0,
        side.books[rank] > 0,
    )


def _tell_features(tells: Tells, rank: int) -> Numbers:
    known = tells.known[rank]
    return (
        known >= 1,
        known >= 2,
        min(known, 8) / 4,
        tells.declined[rank],
        tells.passed_up[rank],
        tells.thrown[rank],
        min(tells.throws[rank], 4) / 2,
    )
