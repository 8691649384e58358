"""Sets up practice tables for a ruleset, and steps many of them at once."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.features import option_aim, option_features
from games.bots.from_view import terms_of
from games.bots.network import Choices, Floats, Integers, Network, scores
from games.bots.ranks import rank_features
from games.bots.sight import DISCARD, JOKER, KINDS, NATURALS, NEVER, TWO
from games.bots.situation import situation_features
from games.bots.styles import TEXTBOOK, Style
from games.rules.rulesets import STANDARD, Ruleset, ruleset_for
from games.rules.scoring import MOST_HANDS
from training.compiler import blank, compiled, layout
from training.deal import MOST_SEATS, MOST_SIDES
from training.kernels import Sheets
from training.open_hands import open_hands, open_rank
from training.practice import HANDS_WITH_MINIMUMS, SCORE_STEP, SCORE_STEPS, Practice, advance, new_hand, new_match

Records = NDArray[np.void]

MOST_OPTIONS = 80
ELDER_FILE = Path(__file__).parent / "elder.npz"


class Company(NamedTuple):
    """The fields of these names in Practice."""

    pool_share: int = 0
    elder_share: int = 0
    stranger_share: int = 0
    shyness: float = 0.0


@dataclass(slots=True)
class News:
    """Who is to choose at a table, and what the moves before it brought."""

    rewards: Annotated[list[float], MOST_SIDES]
    ended: bool
    thrown: Annotated[list[int], MOST_SEATS]  # Each seat's discard, or -1.
    seat: int
    players: int
    sides: int
    elder: bool
    options: int


class Step(NamedTuple):
    news: Records
    choices: Choices
    open_hands: Floats  # The situations and
    open_ranks: Floats  # the ranks as the critic sees them.


class Widths(NamedTuple):
    """How many numbers describe each thing."""

    situation: int
    rank: int
    option: int
    aim: int
    open_hands: int
    open_rank: int


def new_table(ruleset: Ruleset, company: Company, seed: int) -> Practice:
    table: Practice = blank(Practice)
    deal = table.deal
    deal.rules, deal.cards_dealt, deal.target = terms_of(ruleset), ruleset.cards_dealt, ruleset.target or NEVER
    deal.covers_upcard, deal.plays_on_without_stock = ruleset.covers_upcard, ruleset.plays_on_without_stock
    table.minimums = [
        ruleset.minimum(SCORE_STEP * (step - 1), hand)
        for hand in range(HANDS_WITH_MINIMUMS)
        for step in range(SCORE_STEPS)
    ]
    table.hand_limit, table.dice = ruleset.hand_limit or MOST_HANDS, seed
    table.pool_share, table.elder_share, table.stranger_share, table.shyness = company
    return table


def with_house_rules(ruleset: Ruleset, random: np.random.Generator) -> Ruleset:
    """Each house rule is drawn anew one time in two."""
    drawn = [(rule, values) for rule, values in ruleset.adjustable if random.random() < 0.5]
    return ruleset_for(ruleset.name, {rule: values[random.integers(len(values))] for rule, values in drawn})


def as_records(items: Sequence[Any]) -> Records:
    return np.array([astuple(item) for item in items], layout(type(items[0])))


def seeds(random: np.random.Generator, count: int) -> Integers:
    return random.integers(1, 2**31 - 1, count)


@cache
def widths() -> Widths:
    table = new_table(STANDARD, Company(), 1)
    new_match(table, 1)
    new_hand(table)
    option, sight, guess = advance(table, [TEXTBOOK])[0], table.sight, table.guess
    situation, rank = situation_features(sight, guess), rank_features(sight, guess, 0)
    described = situation, rank, option_features(sight, guess, option), option_aim(sight, option)
    return Widths(*map(len, (*described, situation + open_hands(table), rank + open_rank(table.deal, sight, 0))))


@cache
def elder() -> Network:
    """The expert of release 1.0, which had no insight."""
    with np.load(ELDER_FILE) as layers:
        return Network(*(layers[name].astype(np.float32) for name in Network._fields))


def starts(counts: Integers) -> Integers:
    return np.cumsum(counts) - counts


def best_options(scores: Floats, counts: Integers) -> Integers:
    first = starts(counts)
    tops = np.flatnonzero(scores == np.maximum.reduceat(scores, first).repeat(counts))
    return tops[np.searchsorted(tops, first)] - first


class Tables:
    """Practice tables that move in step, from one choice of the learner's to the next. The first picks are all -1."""

    def __init__(
        self, rulesets: Sequence[Ruleset], company: Company, pool: Sequence[Style], random: np.random.Generator
    ) -> None:
        kinds = list(dict.fromkeys(rulesets))
        records = as_records([new_table(ruleset, company, 1) for ruleset in kinds])
        self.records = records[[kinds.index(ruleset) for ruleset in rulesets]]
        self.records["dice"] = seeds(random, len(rulesets))
        self.pool = as_records(pool)
        self.plans = np.zeros((len(rulesets), MOST_OPTIONS, KINDS + 1, 3), np.int8)

    def step(self, picks: Integers, numbers: Integers | None = None) -> Step:
        """At the tables of these numbers, or at all."""
        count, width = len(self.records), widths()
        numbers = np.arange(count) if numbers is None else numbers
        situations = np.empty((count, width.open_hands), np.float32)
        ranks = np.empty((count, NATURALS, width.open_rank), np.float32)
        options = _scratch(count, MOST_OPTIONS, width.option + width.aim)
        sheets = Sheets(np.zeros(count, _NEWS), situations, ranks, options, self.plans)
        thrown = self.records["deal"]["seats"]["thrown"]
        thrown[...] = -1
        moving = numbers
        while len(moving):
            compiled().step(self.records, self.pool, moving, picks, sheets)
            moving = moving[sheets.news["elder"][moving]]
            if len(moving):
                choices = _choices(sheets, moving, situations[moving], ranks[:0])
                picks = best_options(scores(elder(), choices), choices.counts)
        sheets.news["thrown"] = thrown
        if len(numbers) < count:
            situations, ranks = situations[numbers], ranks[numbers]
        choices = _choices(sheets, numbers, situations, ranks)
        return Step(sheets.news[numbers], choices, situations, ranks.reshape(-1, width.open_rank))

    def throws_wild(self, picks: Integers) -> NDArray[np.bool_]:
        actions, cards, _ = self.plans[np.arange(len(picks)), picks, 0].T
        throws: NDArray[np.bool_] = (actions == DISCARD) & (cards >= TWO) & (cards <= JOKER)
        return throws


def _choices(sheets: Sheets, numbers: Integers, situations: Floats, ranks: Floats) -> Choices:
    """With the open hands cut off."""
    width, counts = widths(), sheets.news["options"][numbers]
    rows = np.arange(counts.sum()) + (numbers * MOST_OPTIONS - starts(counts)).repeat(counts)
    options, aims = np.hsplit(sheets.options.reshape(-1, width.option + width.aim).take(rows, axis=0), [width.option])
    seen = ranks.reshape(-1, width.open_rank)[:, : width.rank]
    return Choices(counts, situations[:, : width.situation], seen, options, aims)


_NEWS = layout(News)


@lru_cache(maxsize=1)
def _scratch(*shape: int) -> Floats:
    return np.empty(shape, np.float32)
