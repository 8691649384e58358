"""Practice tables: one match after another in the simulator, with a reward for each hand."""

import math
from dataclasses import dataclass
from typing import Annotated

from games.bots.endgame import by_the_score
from games.bots.habits import by_habit
from games.bots.manners import sensible_options
from games.bots.memory import Guess
from games.bots.options import options
from games.bots.sight import KINDS, NEVER, Option, Sight, no_options
from games.bots.styles import Style
from training.deal import MOST_SEATS, MOST_SIDES, Deal, clear, look, mover, total
from training.simulator import begin, play

# Who sits in a seat, where it is not a style from the pool.
LEARNER = -1
ELDER = -2  # The first release's expert, which had no manners.

SCORE_STEP = 500
SCORE_STEPS = 12
HANDS_WITH_MINIMUMS = 4


@dataclass(slots=True)
class Practice:
    deal: Deal
    sight: Sight
    guess: Guess
    minimums: Annotated[list[int], HANDS_WITH_MINIMUMS * SCORE_STEPS]  # By the hand, then the score from -SCORE_STEP.
    hand_limit: int
    pool_share: int  # The percentage of matches against a style from the pool,
    elder_share: int  # and against the elder.
    stranger_share: int  # The percentage of the first in which a partner is from the pool too, as on the site.
    shyness: float  # What never opening costs a side in reward. People do not enjoy a partner who hoards.
    dice: int
    players: Annotated[list[int], MOST_SEATS]
    first: int
    hand_number: int
    rewards: Annotated[list[float], MOST_SIDES]  # For the last hand.
    # Side 0's tally.
    hands: int
    lead: int
    unopened: int
    matches: int
    wins: int


def below(table: Practice, limit: int) -> int:
    table.dice = table.dice * 48271 % 2147483647
    return table.dice // 64 % limit


def new_match(table: Practice, styles: int) -> None:
    """Side 0 is the learner's. `styles` is the size of the pool."""
    rules = table.deal.rules
    draw = below(table, 100)
    pooled = draw < table.pool_share
    rival = below(table, styles) if pooled else ELDER if draw < table.pool_share + table.elder_share else LEARNER
    for seat in range(rules.players):
        table.players[seat] = rival if seat % rules.sides else LEARNER
        table.deal.sides[seat % rules.sides].score = 0
    if pooled and rules.players > rules.sides and below(table, 100) < table.stranger_share:
        table.players[rules.sides] = below(table, styles)
    table.hand_number = 0
    table.first = below(table, rules.players)


def new_hand(table: Practice) -> None:
    deal = table.deal
    clear(deal)
    deal.stock_size = 0
    for kind in range(KINDS):
        for _ in range(deal.off_table[kind]):
            place = below(table, deal.stock_size + 1)
            deal.stock[deal.stock_size] = deal.stock[place]
            deal.stock[place] = kind
            deal.stock_size += 1
    for side in range(deal.rules.sides):
        deal.sides[side].minimum = _minimum(table, deal.sides[side].score)
    deal.hands_left = table.hand_limit - table.hand_number - 1
    begin(deal, (table.first + table.hand_number) % deal.rules.players)


def _minimum(table: Practice, score: int) -> int:
    step = min(max(score // SCORE_STEP + 1, 0), SCORE_STEPS - 1)
    return table.minimums[min(table.hand_number, HANDS_WITH_MINIMUMS - 1) * SCORE_STEPS + step]


def _choice_at(table: Practice) -> list[Option]:
    """The options of the seat whose sight the table holds."""
    sight = table.sight
    return by_the_score(sight, options(sight)) if table.players[sight.seat] == ELDER else sensible_options(sight)


def advance(table: Practice, pool: list[Style]) -> list[Option]:
    """Plays on until a network has a choice, and returns it. It is empty when the hand is over."""
    deal, sight = table.deal, table.sight
    while not deal.over:
        player = table.players[mover(deal)]
        look(deal, sight)
        choice = _choice_at(table)
        if player < 0 and len(choice) > 1:
            return choice
        luck = below(table, 1_000_003)
        play(deal, sight, by_habit(sight, pool[player], choice, luck) if len(choice) > 1 else choice[0])
    return no_options()


def settle(table: Practice) -> bool:
    """Scores the hand, and says if the match is over. A reward is part points, and part the gain in chance to win."""
    deal, sides = table.deal, table.deal.rules.sides
    before = _chances(table)
    totals = [total(deal, side) for side in range(sides)]
    for side in range(sides):
        deal.sides[side].score += totals[side]
    table.hand_number += 1
    after = _chances(table)
    shy = [int(not deal.sides[side].opened and not deal.specials[side]) for side in range(sides)]
    for side in range(sides):
        lead = (sides * totals[side] - sum(totals)) / (sides - 1) / (4000 * _scale(deal))
        shyer = (sides * shy[side] - sum(shy)) / (sides - 1)
        table.rewards[side] = lead + 2.4 * (after[side] - before[side]) - table.shyness * shyer
    table.hands += 1
    table.lead += (sides * totals[0] - sum(totals)) // (sides - 1)
    table.unopened += not deal.sides[0].opened
    over = _to_go(table) <= 0
    table.matches += over
    table.wins += over and after[0] > 0.5
    return over


def _scale(deal: Deal) -> float:
    """How much bigger the scores run than in Classic."""
    return 1.5 if deal.rules.american or deal.rules.has_feet else 1.0


def _to_go(table: Practice) -> int:
    """Roughly how many points the leader has still to make."""
    deal = table.deal
    scores = [deal.sides[side].score for side in range(deal.rules.sides)]
    if deal.target == NEVER:
        return 2000 * (table.hand_limit - table.hand_number)
    return 0 if min(scores) < -2 * deal.target else deal.target - max(scores)


def _chances(table: Practice) -> list[float]:
    """Each side's chance to win the match. A higher opening minimum counts as points given up."""
    deal, to_go = table.deal, _to_go(table)
    scores = [deal.sides[side].score for side in range(deal.rules.sides)]
    if to_go <= 0:
        weights = [1.0 if score == max(scores) else 0.0 for score in scores]
    else:
        spread = 650 * _scale(deal) + 0.2 * to_go
        weights = [math.exp((score - max(scores) - 4 * _minimum(table, score)) / spread) for score in scores]
    return [weight / sum(weights) for weight in weights]
