"""Tunes the normal level's style for each ruleset, by an evolution strategy against a varied pool."""

from dataclasses import astuple, fields

import numpy as np
from numpy.typing import NDArray

from games.bots.habits import Style
from games.bots.styles import HASTY, TEXTBOOK
from training.native import duel

PAIRS = 24
HANDS = 250
SPREAD = 0.35
TUNED = np.array([field.name not in ("overlook", "whim") for field in fields(Style)])


def tune_style(rules: int, generations: int, random: np.random.Generator) -> Style:
    """Each pair of opposite nudges plays the same deals against the same opponent, and the mean follows the winner."""
    mean = np.array(astuple(TEXTBOOK))
    pool: list[NDArray[np.float64]] = [mean.copy(), mean.copy(), np.array(astuple(HASTY))]
    for generation in range(generations):
        nudges = random.normal(size=(PAIRS, len(mean))) * TUNED
        gains = np.empty(PAIRS)
        for pair, nudge in enumerate(nudges):
            seeds = random.integers(2**31, size=HANDS)
            rival = pool[random.integers(len(pool))] + 0.2 * random.normal(size=len(mean)) * TUNED
            gains[pair] = duel(rules, mean + SPREAD * nudge, rival, seeds) - duel(
                rules, mean - SPREAD * nudge, rival, seeds
            )
        rate = 0.5 * (1.1 - generation / generations)
        mean = mean + rate * (gains / gains.std()) @ nudges / PAIRS
        if generation % 10 == 9:
            pool.append(mean)
    return Style(*(round(float(value), 2) for value in mean))


def varied_pool(tuned: list[Style], random: np.random.Generator) -> list[Style]:
    """Opponents for the expert: the tuned and the plain styles, and many cousins of each."""
    founders = [*tuned, TEXTBOOK, HASTY]
    cousins = [np.array(astuple(style)) + 0.6 * random.normal(size=len(TUNED)) * TUNED for style in founders * 30]
    return founders * 10 + [Style(*cousin) for cousin in cousins]
