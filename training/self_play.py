"""Teaches the expert's network by self-play, with some matches against the pool of styles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from games.bots.habits import Style
from games.bots.network import Floats, Network, activations
from training.learning import (
    Adam,
    best_options,
    critic_gradients,
    critic_values,
    log_chances,
    policy_gradients,
    starts,
)
from training.native import Integers, Step, Tables

TABLES = 512
STEPS = 40
RULES_MIX = (0, 0, 0, 0, 1, 1, 2, 2)  # Indexes into ALL_RULES.
POOL_SHARE = 40


@dataclass(frozen=True, slots=True)
class Stage:
    """A stretch of training. The pairs go evenly from the first number to the second."""

    rounds: int
    rate: tuple[float, float]
    curiosity: tuple[float, float]
    trace: float  # The lambda of generalised advantage estimation, for each choice.


def practise(
    network: Network, critic: list[Floats], pool: Sequence[Style], stage: Stage, random: np.random.Generator
) -> Iterator[int]:
    """Changes both networks in place, and yields the number of hands played after each round."""
    tables = Tables(np.resize(RULES_MIX, TABLES), pool, POOL_SHARE, random)
    player, judge = Adam(network), Adam(critic)
    steps = [tables.step(np.zeros(TABLES, np.int64))]
    for done in range(stage.rounds):
        rate, curiosity = (a + (b - a) * done / stage.rounds for a, b in (stage.rate, stage.curiosity))
        steps, choices = steps[-1:], []
        for _ in range(STEPS):
            choices.append(_sample(network, steps[-1], random))
            steps.append(tables.step(choices[-1][0]))
        values = np.array([critic_values(critic, step.judged) for step in steps])
        advantages = _advantages(steps, values, stage.trace)
        scaled = advantages / advantages.std()
        for at in random.permutation(STEPS):
            picks, logs = choices[at]
            player.descend(policy_gradients(network, steps[at], picks, logs, scaled[at], curiosity, random), rate)
            judge.descend(critic_gradients(critic, steps[at].judged, values[at] + advantages[at]), rate)
        yield int(tables.tally()[:, 0].sum())


def _sample(network: Network, step: Step, random: np.random.Generator) -> tuple[Integers, Floats]:
    logs = log_chances(activations(network, step.situations, step.options, step.counts)[-1], step.counts)
    picks = best_options(logs - np.log(random.standard_exponential(len(logs), np.float32) + 1e-20), step.counts)
    return picks, logs[starts(step.counts) + picks]


def _advantages(steps: Sequence[Step], values: Floats, trace: float) -> Floats:
    """How much better each choice turned out than the critic expected, for the side that made it."""
    advantages = np.empty((STEPS, TABLES), np.float32)
    later = np.zeros(TABLES, np.float32)
    for at in reversed(range(STEPS)):
        now, after = steps[at], steps[at + 1]
        goes_on = 1 - after.ended
        later = after.rewards + goes_on * (after.signs * values[at + 1] + trace * later) - now.signs * values[at]
        advantages[at] = now.signs * later
    return advantages


def trial(network: Network, rules: int, rival: Style, steps: int) -> float:
    """The network's lead in points a hand against one style. A guide while training."""
    tables = Tables(np.full(256, rules), [rival], 100, np.random.default_rng(0))
    picks = np.zeros(256, np.int64)
    for _ in range(steps):
        step = tables.step(picks)
        picks = best_options(activations(network, step.situations, step.options, step.counts)[-1], step.counts)
    hands, lead = tables.tally().sum(axis=0)
    return float(lead / hands)
