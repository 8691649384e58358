"""A hand of Canasta in counts, which trusts its players to move legally. Portable: see docs/bots.md.

A test plays it beside the real rules and compares every position and score.
"""

from dataclasses import dataclass

from games.bots.going_out import asks_first, way_out
from games.bots.memory import Memory, blank_memory
from games.bots.sight import (
    ANSWERING,
    DISCARD,
    DRAW,
    DRAWING,
    JOKER,
    KINDS,
    MELD,
    NO,
    OUT,
    PASS,
    PLAYING,
    POINTS,
    RED_THREE,
    TAKE,
    TWO,
    YES,
    Option,
    Side,
    Sight,
)
from games.rules.rulesets import Ruleset

TARGET = 5000


@dataclass(slots=True)
class Deal:
    rules: Ruleset
    stock: list[int]  # The top card is the last.
    hands: list[list[int]]
    sides: list[Side]
    pile: list[int]
    top: int
    discarded: bool  # The log does not show the card turned up, so nobody remembers it being declined.
    memory: Memory
    turn: int
    phase: int
    refused: bool
    melded: list[bool]  # The seats that melded in an earlier turn.
    before: list[int]  # The side's melds as the turn began,
    canastas_before: int  # and its canastas.
    bonuses: list[int]
    over: bool

    def mover(self) -> int:
        return (self.turn + 2) % 4 if self.phase == ANSWERING else self.turn

    def sight(self, seat: int) -> Sight:
        four = self.rules.players == 4
        return Sight(
            self.rules,
            seat,
            self.phase,
            self.refused,
            self.hands[seat],
            sum(self.hands[seat]),
            sum(self.hands[(seat + 1) % self.rules.players]),
            sum(self.hands[(seat + 2) % 4]) if four else 0,
            sum(self.hands[(seat + 3) % 4]) if four else 0,
            self.sides[seat % 2],
            self.sides[1 - seat % 2],
            self.pile,
            sum(self.pile),
            self.top,
            len(self.stock),
            TARGET,
            99,
        )

    def total(self, side: int) -> int:
        total = self.sides[side].on_table(self.rules) + self.bonuses[side]
        for seat in range(self.rules.players):
            if seat % 2 == side:
                total -= sum([POINTS[kind] * self.hands[seat][kind] for kind in range(RED_THREE)])
        return total

    def play(self, option: Option) -> None:
        action = option.action
        if action == DRAW:
            self.memory.drew(self.turn, self.top if self.discarded else RED_THREE, self.sides[self.turn % 2].opened)
            self.over = not self.draw(self.turn, self.rules.cards_drawn)
            self.phase = PLAYING
        elif action == PASS:
            self.over = True
        elif action == MELD:
            self.lay(option)
        elif action == DISCARD:
            self.discard(option.card)
        elif action == OUT and asks_first(self.sight(self.turn), False):
            self.phase = ANSWERING
        elif action == NO:
            self.phase = PLAYING
            self.refused = True
        elif action == OUT or action == YES:  # noqa: SIM109
            self.go_out()
        else:
            self.take(option)

    def draw(self, seat: int, count: int) -> int:
        drawn = 0
        while drawn < count and self.stock:
            kind = self.stock.pop()
            if kind == RED_THREE:
                self.sides[seat % 2].red_threes += 1
            else:
                self.hands[seat][kind] += 1
                drawn += 1
        return drawn

    def lay(self, option: Option) -> None:
        hand = self.hands[self.turn]
        for lay in option.lays:
            jokers = min(lay.wilds, hand[JOKER])
            self.give_up(lay.rank, lay.naturals)
            self.give_up(JOKER, jokers)
            self.give_up(TWO, lay.wilds - jokers)
            self.sides[self.turn % 2].add(lay.rank, lay.naturals, lay.wilds, jokers)

    def give_up(self, kind: int, count: int) -> None:
        self.hands[self.turn][kind] -= count
        self.memory.played(self.turn, kind, count)

    def take(self, option: Option) -> None:
        side = self.sides[self.turn % 2]
        self.lay(option)
        side.add(self.top, 1, 0, 0)
        self.pile[self.top] -= 1
        self.top = RED_THREE
        self.phase = PLAYING
        if option.action == TAKE:
            side.red_threes += self.pile[RED_THREE]
            self.pile[RED_THREE] = 0
            for kind in range(RED_THREE):
                self.hands[self.turn][kind] += self.pile[kind]
                self.memory.picked_up(self.turn, kind, self.pile[kind])
                self.pile[kind] = 0

    def discard(self, kind: int) -> None:
        self.hands[self.turn][kind] -= 1
        self.memory.discarded(self.turn, kind)
        self.pile[kind] += 1
        self.top = kind
        self.discarded = True
        if sum(self.sides[self.turn % 2].sizes) > sum(self.before):
            self.melded[self.turn] = True
        self.over = not self.stock and not self.rules.plays_on_without_stock
        self.turn = (self.turn + 1) % self.rules.players
        self.phase = DRAWING
        self.refused = False
        side = self.sides[self.turn % 2]
        self.canastas_before = side.canastas
        for rank in range(KINDS):
            self.before[rank] = side.sizes[rank]

    def go_out(self) -> None:
        plan = way_out(self.sight(self.turn))
        if plan is not None:
            self.lay(plan)
        for kind in range(KINDS):
            self.hands[self.turn][kind] = 0
        side = self.sides[self.turn % 2]
        added = sum([side.sizes[rank] - self.before[rank] for rank in range(KINDS) if self.before[rank]])
        new_canastas = side.canastas - self.canastas_before
        concealed = not self.melded[self.turn] and not added and new_canastas >= self.rules.canastas_to_go_out
        self.bonuses[self.turn % 2] = 100 + self.rules.concealed_bonus * concealed
        self.over = True


def new_deal(rules: Ruleset, stock: list[int], scores: list[int], first: int) -> Deal:
    hands = [[0] * KINDS for _ in range(rules.players)]
    sides = [Side([0] * KINDS, [0] * KINDS, 0, 0, False, 0, score, rules.minimum(score)) for score in scores]
    for dealt in range(rules.cards_dealt * rules.players):
        hands[(first + dealt) % rules.players][stock.pop()] += 1
    pile = [0] * KINDS
    top = stock.pop()
    pile[top] += 1
    while top >= TWO and rules.covers_upcard:
        top = stock.pop()
        pile[top] += 1
    deal = Deal(
        rules, stock, hands, sides, pile, top, False, blank_memory(), first, DRAWING, False,
        [False] * 4, [0] * KINDS, 0, [0, 0], False,
    )  # fmt: skip
    for offset in range(rules.players):
        seat = (first + offset) % rules.players
        sides[seat % 2].red_threes += hands[seat][RED_THREE]
        deal.draw(seat, hands[seat][RED_THREE])
        hands[seat][RED_THREE] = 0
    return deal
