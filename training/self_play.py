"""Teaches the expert by proximal policy optimisation, against itself, the elder and a pool of styles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.insight import Insight, informed
from games.bots.mind import Mind
from games.bots.network import Choices, Floats, Integers, scores
from games.bots.sight import NATURALS
from games.bots.styles import Style
from games.rules.rulesets import Ruleset
from training.deal import MOST_SIDES
from training.learning import insight_gradients, log_chances, outlook, policy_gradients
from training.open_hands import TRUTHS
from training.optimiser import Optimiser
from training.tables import Company, Step, Tables, best_options, starts, widths, with_house_rules

STEPS = 64  # The choices at each table in a round,
BATCH = 4  # and in one change of the weights.
HOUSE_SHARE = 8  # One table in so many plays under house rules.
# The lambda of generalised advantage estimation. The critic sees every hand, so a choice is judged mostly by the next
# position, and little by the luck that follows.
TRACE = 0.3
CRITIC_TRACE = 0.8
WILD_COST = 0.01  # About 15 points. Partners dislike seeing a wild card thrown, so it has to gain more than this.


@dataclass(frozen=True, slots=True)
class Stage:
    """A stretch of training. The pairs go evenly from the first number to the second."""

    rounds: int
    rate: tuple[float, float]  # Of the judgement,
    insight_rate: tuple[float, float]  # and of the insight and the critic.
    curiosity: tuple[float, float]
    company: Company
    tables: int = 384


class Decisions(NamedTuple):
    """What the learner chose in one step."""

    choices: Choices
    picks: Integers
    logs: Floats
    throws_wild: NDArray[np.bool_]


class Lesson:
    """One stage under way. It holds all its state, so a pickled copy goes on exactly as it would have."""

    def __init__(
        self,
        ruleset: Ruleset,
        stage: Stage,
        mind: Mind,
        critic: Insight,
        pool: Sequence[Style],
        random: np.random.Generator,
    ) -> None:
        self.stage, self.mind, self.critic, self.random = stage, mind, critic, random
        rulesets = [ruleset if at % HOUSE_SHARE else with_house_rules(ruleset, random) for at in range(stage.tables)]
        self.tables = Tables(rulesets, stage.company, pool, random)
        self.player, self.reader, self.judge = Optimiser(mind.network), Optimiser(mind.insight), Optimiser(critic)
        self.last = self.tables.step(np.full(stage.tables, -1))
        self.rounds_done = 0

    def play_round(self) -> None:
        """Changes the mind and the critic in place."""
        stage, progress = self.stage, self.rounds_done / self.stage.rounds
        pairs = stage.rate, stage.insight_rate, stage.curiosity
        rate, insight_rate, curiosity = (first + (last - first) * progress for first, last in pairs)
        steps, decided, outlooks = [self.last], [], [self._outlook()]
        for _ in range(STEPS):
            decided.append(self._choose())
            self.last = self.tables.step(decided[-1].picks)
            steps.append(self.last)
            outlooks.append(self._outlook())
        values = np.array(outlooks)
        rewards, throws = values[:-1] + advantages(steps, values, CRITIC_TRACE), coming_throws(steps)
        gains = advantages(steps, values, TRACE)[:, :, 0] - WILD_COST * np.array([each.throws_wild for each in decided])
        scaled = (gains / gains.std()).astype(np.float32)
        for batch in self.random.permutation(STEPS).reshape(-1, BATCH):
            self.judge.descend(_mean(self._correct_critic(steps[at], rewards[at]) for at in batch), insight_rate)
            some = batch[: BATCH // 2]  # The hunches have a truth for every rank, so they need fewer positions.
            self.reader.descend(
                _mean(self._correct_insight(steps[at], rewards[at], throws[at]) for at in some), insight_rate
            )
            if rate:
                self.player.descend(_mean(self._reinforce(decided[at], scaled[at], curiosity) for at in batch), rate)
        self.rounds_done += 1

    def _outlook(self) -> Floats:
        return outlook(self.critic, self.last.open_hands, self.last.open_ranks)

    def _choose(self) -> Decisions:
        """The picks are drawn by their odds."""
        choices = informed(self.mind.insight, self.last.choices)
        logs = log_chances(scores(self.mind.network, choices), choices.counts)
        noise = np.log(self.random.standard_exponential(len(logs), np.float32) + 1e-20)
        picks = best_options(logs - noise, choices.counts)
        return Decisions(choices, picks, logs[starts(choices.counts) + picks], self.tables.throws_wild(picks))

    def _correct_critic(self, step: Step, rewards: Floats) -> list[Floats]:
        return insight_gradients(self.critic, step.open_hands, step.open_ranks, rewards)

    def _correct_insight(self, step: Step, rewards: Floats, throws: Integers) -> list[Floats]:
        thrown = np.where(throws[:, None] < 0, -1, throws[:, None] == np.arange(NATURALS)).reshape(-1, 1)
        truths = np.hstack([step.open_ranks[:, widths().rank :][:, :TRUTHS], thrown], dtype=np.float32)
        return insight_gradients(self.mind.insight, step.choices.situations, step.choices.ranks, rewards, truths)

    def _reinforce(self, decisions: Decisions, gains: Floats, curiosity: float) -> list[Floats]:
        choices, picks, logs, _ = decisions
        return policy_gradients(self.mind.network, choices, picks, logs, gains, curiosity, self.random)


def _mean(gradients: Iterable[list[Floats]]) -> list[Floats]:
    return [sum(layers[1:], layers[0]) / len(layers) for layers in zip(*gradients, strict=True)]


def advantages(steps: Sequence[Step], values: Floats, trace: float) -> Floats:
    """How much better each choice turned out than the critic expected, for each side in the order of its values."""
    gains = np.zeros_like(values)
    tables = np.arange(values.shape[1])[:, None]
    for at in reversed(range(len(steps) - 1)):
        now, after = steps[at].news, steps[at + 1].news
        count = now["sides"][:, None]
        sides = (now["seat"][:, None] + np.arange(MOST_SIDES)) % count
        expected = (values[at + 1] + trace * gains[at + 1])[tables, (sides - after["seat"][:, None]) % count]
        gains[at] = np.where(after["ended"][:, None], after["rewards"][tables, sides], expected) - values[at]
    return gains[:-1]


def coming_throws(steps: Sequence[Step]) -> Integers:
    """For each choice, the next discard of the seat before the mover, or -1 if the hand or the round ends first."""
    coming = np.full(steps[0].news["thrown"].shape, -1)
    throws = np.empty((len(steps) - 1, len(coming)), np.int64)
    for at in reversed(range(len(throws))):
        now, after = steps[at].news, steps[at + 1].news
        coming = np.where(after["ended"][:, None], -1, np.where(after["thrown"] < 0, coming, after["thrown"]))
        throws[at] = coming[np.arange(len(coming)), (now["seat"] - 1) % now["players"]]
    return throws
