"""The expert's reading of the table: a neural network that has learned from open hands what the clues mean.

For each rank it has hunches, such as whether the next seat could take it, and for the whole position an outlook.
"""

from typing import NamedTuple

import numpy as np

from games.bots.network import Choices, Floats, dense
from games.bots.sight import NATURALS

POOLING = np.full(NATURALS, 0.25, np.float32)


class Insight(NamedTuple):
    """Every rank goes through the same layers. Where a layer has a bias, it is the last row."""

    setting: Floats
    cue: Floats
    rank: Floats
    each: Floats
    whole: Floats
    hunches: Floats
    outlook: Floats


class Reading(NamedTuple):
    """The layers' outputs. `rank` and `each` have a row for each rank."""

    setting: Floats
    rank: Floats
    each: Floats
    gathered: Floats
    whole: Floats


def read(insight: Insight, situations: Floats, ranks: Floats) -> Reading:
    count = len(situations)
    setting = dense(situations, insight.setting)
    rank = ranks @ insight.rank
    rank.reshape(count, NATURALS, -1)[...] += (setting @ insight.cue)[:, None]
    np.maximum(rank, 0, out=rank)
    each = dense(rank, insight.each)
    gathered = np.hstack([setting, POOLING @ each.reshape(count, NATURALS, -1)])
    return Reading(setting, rank, each, gathered, dense(gathered, insight.whole))


def hunches(insight: Insight, each: Floats) -> Floats:
    """As chances."""
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * (each @ insight.hunches[:-1] + insight.hunches[-1]))
    return chances


def informed(insight: Insight, choices: Choices) -> Choices:
    """Adds the reading of the whole to each situation, and to each option the reading of its rank."""
    reading = read(insight, choices.situations, choices.ranks)
    ranks, thrown, stakes = choices.aims[:, :1], choices.aims[:, 1:2], choices.aims[:, 2:]
    natural = ranks < NATURALS
    first_rows = np.arange(0, len(reading.each), NATURALS).repeat(choices.counts)
    each = reading.each.take(first_rows + ranks[:, 0].astype(np.int64) % NATURALS, axis=0)
    each *= natural
    chances = hunches(insight, each) * natural
    return choices._replace(
        situations=np.hstack([choices.situations, reading.whole]),
        options=np.hstack([choices.options, each, chances, chances * thrown, chances * stakes]),
    )
