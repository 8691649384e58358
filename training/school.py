"""Practice tables: matches in the simulator, and what a learner is shown there. Portable: see docs/bots.md."""

from dataclasses import dataclass

from games.bots.habits import Style, by_habit
from games.bots.options import options
from games.bots.sight import CANASTA, COPIES, DRAWING, KINDS, NATURALS, THREE, Option, Sight
from games.bots.situation import holding_features
from games.rules.rulesets import CLASSIC, STANDARD, TWO_PLAYER, Ruleset
from training.simulator import TARGET, Deal, new_deal

ALL_RULES = (STANDARD, CLASSIC, TWO_PLAYER)
LEARNER = -1


@dataclass(slots=True)
class Dice:
    state: int

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state // 64 % limit


@dataclass(slots=True)
class Practice:
    """One match after another. Each seat is the learner's, or plays a style from the pool."""

    dice: Dice
    rules: Ruleset
    pool: list[Style]
    pool_share: int  # The percentage of matches in which the odd seats come from the pool.
    players: list[int]
    scores: list[int]
    first: int
    hands: int
    lead: int  # The even seats', in points.

    def deal(self) -> Deal:
        stock: list[int] = []
        for kind in range(KINDS):
            stock.extend([kind] * COPIES[kind])
        for place in range(1, len(stock)):
            other = self.dice.below(place + 1)
            card = stock[place]
            stock[place] = stock[other]
            stock[other] = card
        self.first = (self.first + 1) % self.rules.players
        return new_deal(self.rules, stock, self.scores, self.first)

    def seat_players(self) -> None:
        pooled = self.dice.below(100) < self.pool_share
        self.players[1] = self.dice.below(len(self.pool)) if pooled else LEARNER
        self.players[3] = self.players[1]
        # Now and then the partner is a stranger too, as it is on the site.
        stranger = pooled and self.pool_share < 100 and self.dice.below(6) == 0
        self.players[2] = self.dice.below(len(self.pool)) if stranger else LEARNER

    def advance(self, deal: Deal) -> list[Option]:
        """Plays on until the learner has a choice, and returns it. It is empty when the hand is over."""
        while not deal.over:
            sight = deal.sight(deal.mover())
            if self.players[sight.seat] != LEARNER:
                deal.play(by_habit(sight, self.pool[self.players[sight.seat]], self.dice.below(1000003)))
                continue
            choice = options(sight)
            if len(choice) > 1:
                return choice
            deal.play(choice[0])
        return []

    def settle(self, deal: Deal) -> float:
        """Scores the hand. The even seats' reward is part points, and part the change in their chance to win."""
        before = _standing(self.rules, self.scores[0], self.scores[1])
        lead = deal.total(0) - deal.total(1)
        self.scores[0] += deal.total(0)
        self.scores[1] += deal.total(1)
        reward = lead / 4000 + 1.2 * (_standing(self.rules, self.scores[0], self.scores[1]) - before)
        self.hands += 1
        self.lead += lead
        if max(self.scores) >= TARGET or min(self.scores) < -TARGET:
            self.scores[0] = 0
            self.scores[1] = 0
        return reward


def _standing(rules: Ruleset, ours: int, theirs: int) -> float:
    """From -1, a match lost, to 1, a match won. A higher opening minimum counts as points given up."""
    to_go = TARGET - max(ours, theirs)
    if to_go <= 0:
        return 1.0 if ours > theirs else -1.0
    lead = (ours - theirs - 4 * (rules.minimum(ours) - rules.minimum(theirs))) / (1300 + 0.4 * to_go)
    return lead * (27 + lead * lead) / (27 + 9 * lead * lead) if abs(lead) < 3 else lead / abs(lead)  # About tanh.


def open_hands(practice: Practice, deal: Deal, sight: Sight) -> list[float]:
    """What only the critic sees: everybody's cards. It judges moves afterwards, and is not shipped."""
    seen = [float(practice.players[(sight.seat + offset) % 4] != LEARNER) for offset in range(1, 4)]
    players = deal.rules.players
    for offset in range(4):
        seat = (sight.seat + offset) % players
        held = holding_features(sight, deal.hands[seat], deal.sides[seat % 2])
        if offset:
            seen.extend(held if offset < players else [0.0] * len(held))
        seen.extend(_pile_chances(deal, sight, seat) if offset < players else [0.0] * 3)
    seen.extend(_canasta_chances(deal, sight.seat % 2))
    seen.extend(_canasta_chances(deal, 1 - sight.seat % 2))
    takes = sight.phase == DRAWING and deal.top < NATURALS and _can_take(deal, sight, sight.seat, deal.top)
    seen.extend([float(takes), takes * min(sight.pile_size, 40) / 12])
    return seen


def _can_take(deal: Deal, sight: Sight, seat: int, rank: int) -> bool:
    side = deal.sides[seat % 2]
    return deal.hands[seat][rank] >= 2 or (side.sizes[rank] > 0 and not sight.frozen_for(side))


def _pile_chances(deal: Deal, sight: Sight, seat: int) -> list[float]:
    """How many of the seat's cards the next seat could take, and how many it could not."""
    hand = deal.hands[seat]
    after = (seat + 1) % deal.rules.players
    unsafe = sum([hand[rank] for rank in range(NATURALS) if _can_take(deal, sight, after, rank)])
    safe = sum([hand[kind] for kind in range(THREE + 1)]) - unsafe
    share = unsafe / max(1, safe + unsafe)
    return [share, min(safe, 6) / 3, share * min(sight.pile_size, 40) / 12]


def _canasta_chances(deal: Deal, side: int) -> list[float]:
    """The side's ranks by their length, counting both hands: first those still natural, then with the pile."""
    melds = deal.sides[side]
    counts = [0.0] * 8
    for rank in range(NATURALS):
        length = melds.sizes[rank] + deal.hands[side][rank] + (deal.hands[side + 2][rank] if len(deal.hands) > 2 else 0)
        if melds.sizes[rank] < CANASTA:
            if length >= 5:
                counts[min(length, CANASTA) - 5 + 3 * (melds.wilds[rank] > 0)] += 0.5
            counts[6] += 0.5 * (length < CANASTA and length + deal.pile[rank] >= CANASTA)
            counts[7] += 0.5 * (length < 5 and length + deal.pile[rank] >= 5)
    return counts
