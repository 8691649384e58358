"""What an attentive player remembers of a hand, and what follows from it. Portable: see docs/bots.md."""

from dataclasses import dataclass

from games.bots.sight import COPIES, JOKER, KINDS, NATURALS, RED_THREE, TWO, Sight

FADING = 0.12  # How fast a clue about a hand goes stale, for each card drawn since.


@dataclass(slots=True)
class Clues:
    """About one seat. The times count that seat's draws from 1, and 0 is never."""

    known: list[int]  # Cards picked up with the pile and not played since.
    declined_at: list[int]  # When it left a pile with this rank on top, although its side had opened,
    unopened_at: list[int]  # when it did so before opening, which says less,
    thrown_at: list[int]  # and when it discarded the rank.
    now: int

    def freshness(self, time: int) -> float:
        return 1 / (1 + FADING * (self.now - time)) if time else 0.0

    def declined(self, rank: int) -> float:
        return max(self.freshness(self.declined_at[rank]), 0.4 * self.freshness(self.unopened_at[rank]))

    def thrown(self, rank: int) -> float:
        return self.freshness(self.thrown_at[rank])


@dataclass(slots=True)
class Memory:
    seats: list[Clues]

    def drew(self, seat: int, top: int, opened: bool) -> None:
        clues = self.seats[seat]
        if top < NATURALS:
            times = clues.declined_at if opened else clues.unopened_at
            times[top] = clues.now
        clues.now += 1

    def played(self, seat: int, kind: int, count: int) -> None:
        known = self.seats[seat].known
        known[kind] = max(0, known[kind] - count)

    def discarded(self, seat: int, kind: int) -> None:
        self.played(seat, kind, 1)
        self.seats[seat].thrown_at[kind] = self.seats[seat].now

    def picked_up(self, seat: int, kind: int, count: int) -> None:
        if kind != RED_THREE:
            self.seats[seat].known[kind] += count


def blank_clues() -> Clues:
    return Clues([0] * KINDS, [0] * KINDS, [0] * KINDS, [0] * KINDS, 1)


def blank_memory() -> Memory:
    return Memory([blank_clues() for _ in range(4)])


@dataclass(slots=True)
class Guess:
    """What the other hands probably hold. With two players the opponent is both `left` and `right`."""

    left: Clues
    partner: Clues
    right: Clues
    unseen: list[int]  # Copies of each kind whose place is unknown.
    unseen_count: int
    left_pair: list[float]  # For each kind, the chance that the next seat holds two of it,
    partner_pair: list[float]  # that the partner does,
    risk: list[float]  # and that the next seat could take the pile with it on top.


def guess_hands(sight: Sight, memory: Memory) -> Guess:
    players = sight.rules.players
    left = memory.seats[(sight.seat + 1) % players]
    right = memory.seats[(sight.seat + players - 1) % players]
    partner = memory.seats[(sight.seat + 2) % 4]
    unseen = [
        max(0, _out_of_sight(sight, kind) - left.known[kind] - partner.known[kind] - right.known[kind] * (players > 2))
        for kind in range(RED_THREE)
    ]
    count = max(1, sum(unseen))
    guess = Guess(left, partner, right, unseen, count, [0.0] * KINDS, [0.0] * KINDS, [0.0] * KINDS)
    left_share = min(0.95, max(0, sight.left - sum(left.known)) / count)
    partner_share = min(0.95, max(0, sight.partner - sum(partner.known)) / count)
    left_wild = _at_least(1 - left.known[TWO] - left.known[JOKER], unseen[TWO] + unseen[JOKER], left_share)
    frozen = sight.frozen_for(sight.them)
    for rank in range(NATURALS):
        doubt = (1 - 0.8 * left.declined(rank)) * (1 - 0.5 * left.thrown(rank))
        pair = _at_least(2 - left.known[rank], unseen[rank], left_share)
        guess.left_pair[rank] = pair if left.known[rank] >= 2 else pair * doubt
        guess.partner_pair[rank] = _at_least(2 - partner.known[rank], unseen[rank], partner_share)
        if frozen:
            guess.risk[rank] = guess.left_pair[rank]
        elif sight.them.sizes[rank]:
            guess.risk[rank] = 1.0
        else:
            single = _at_least(1 - left.known[rank], unseen[rank], left_share) - pair
            guess.risk[rank] = guess.left_pair[rank] + 0.6 * single * left_wild * doubt
    return guess


def _out_of_sight(sight: Sight, kind: int) -> int:
    us = sight.us
    them = sight.them
    melded = us.sizes[kind] - us.wilds[kind] + them.sizes[kind] - them.wilds[kind]
    if kind == JOKER:
        melded = us.jokers + them.jokers
    elif kind == TWO:
        melded = sum(us.wilds) + sum(them.wilds) - us.jokers - them.jokers
    return COPIES[kind] - melded - sight.hand[kind] - sight.pile[kind]


def _at_least(wanted: int, copies: int, share: float) -> float:
    """The chance that a hand with this share of the unseen cards holds one, or two, of the copies."""
    if wanted <= 0:
        return 1.0
    none = 1.0
    for _ in range(copies):
        none *= 1 - share
    return 1 - none if wanted == 1 else 1 - none - copies * share * none / (1 - share)
