"""A seat view boiled down to counts, and the moves a bot weighs. Portable: see docs/bots.md."""

from dataclasses import dataclass

from games.rules.rulesets import Ruleset

# Suits never matter, so a card is a kind: 0 to 10 are the fours to the aces, and these follow.
NATURALS = 11
THREE = 11
TWO = 12
JOKER = 13
RED_THREE = 14
KINDS = 15
POINTS = (5, 5, 5, 5, 10, 10, 10, 10, 10, 10, 20, 5, 20, 50, 0)
COPIES = (8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 4, 8, 4, 4)
CANASTA = 7

# What an option does. OUT is a whole way out, from the question to the last card.
DRAW = 0
PASS = 1
TAKE = 2
TAKE_TOP = 3
MELD = 4
DISCARD = 5
OUT = 6
YES = 7
NO = 8
ACTIONS = 9

# What the seat is asked to do.
DRAWING = 0
PLAYING = 1
ANSWERING = 2


@dataclass(slots=True)
class Lay:
    """Cards from the hand for the meld of one rank. Jokers go down before twos."""

    rank: int
    naturals: int
    wilds: int


@dataclass(slots=True)
class Option:
    action: int
    card: int  # The kind discarded or taken, otherwise -1.
    lays: list[Lay]

    def cards(self) -> int:
        return sum([lay.naturals + lay.wilds for lay in self.lays])

    def wilds(self) -> int:
        return sum([lay.wilds for lay in self.lays])


@dataclass(slots=True)
class Side:
    sizes: list[int]  # The length of the meld of each kind.
    wilds: list[int]  # The wild cards in it.
    jokers: int
    canastas: int
    opened: bool
    red_threes: int
    score: int
    minimum: int

    def add(self, rank: int, naturals: int, wilds: int, jokers: int) -> None:
        if self.sizes[rank] < CANASTA and self.sizes[rank] + naturals + wilds >= CANASTA:
            self.canastas += 1
        self.sizes[rank] += naturals + wilds
        self.wilds[rank] += wilds
        self.jokers += jokers
        self.opened = True

    def nearly_canastas(self) -> int:
        return len([size for size in self.sizes if size == 5 or size == 6])

    def on_table(self, rules: Ruleset) -> int:
        """What the side would score now, before the cards in its hands."""
        total = 30 * self.jokers
        for rank in range(THREE + 1):
            total += POINTS[rank] * (self.sizes[rank] - self.wilds[rank]) + 20 * self.wilds[rank]
            if self.sizes[rank] >= CANASTA:
                total += 300 if self.wilds[rank] else 500
        threes = 800 if self.red_threes == 4 else 100 * self.red_threes
        earned = self.canastas > 0 if rules.red_threes_need_canasta else self.opened
        return total + threes if earned else total - threes


@dataclass(slots=True)
class Sight:
    rules: Ruleset
    seat: int
    phase: int
    refused: bool  # The partner said no this turn.
    hand: list[int]
    held: int
    left: int  # Cards held by the next seat,
    partner: int  # by the partner, or 0 with two players,
    right: int  # and by the seat before, or 0 with two players.
    us: Side
    them: Side
    pile: list[int]
    pile_size: int
    top: int
    stock: int
    target: int
    hands_left: int  # After this one.

    def wilds(self) -> int:
        return self.hand[TWO] + self.hand[JOKER]

    def wild_points(self, wilds: int) -> int:
        return 20 * wilds + 30 * min(wilds, self.hand[JOKER])

    def hand_points(self) -> int:
        return sum([POINTS[kind] * self.hand[kind] for kind in range(RED_THREE)])

    def frozen(self) -> bool:
        return self.pile[TWO] + self.pile[JOKER] + self.pile[RED_THREE] > 0

    def frozen_for(self, side: Side) -> bool:
        return self.frozen() or (self.rules.frozen_until_opened and not side.opened)

    def pile_gain(self) -> int:
        """How many cards a take adds to the hand."""
        return self.pile_size - 1 - self.pile[RED_THREE]

    def turns_left(self) -> int:
        """How many more draws this seat can expect."""
        return self.stock // (self.rules.players * self.rules.cards_drawn)

    def lay_down(self, option: Option) -> None:
        for lay in option.lays:
            jokers = min(lay.wilds, self.hand[JOKER])
            self.hand[lay.rank] -= lay.naturals
            self.hand[JOKER] -= jokers
            self.hand[TWO] -= lay.wilds - jokers
            self.held -= lay.naturals + lay.wilds
            self.us.add(lay.rank, lay.naturals, lay.wilds, jokers)
