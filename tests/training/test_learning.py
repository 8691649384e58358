"""The hand-written gradients, advantages and optimiser."""

import numpy as np
import pytest

from games.bots.insight import Insight, hunches, informed, read
from games.bots.network import Choices, Network, scores
from games.bots.sight import NATURALS
from training import learning
from training.compiler import blank
from training.optimiser import Optimiser
from training.self_play import advantages, coming_throws
from training.tables import News, Step, as_records, elder, starts, widths

COUNTS = np.array([2, 5, 3])
STEP = 1e-7


def assert_slopes(loss, layers, gradients, random):
    """Along a random direction in each layer, the loss changes as fast as its gradient says."""
    for layer, gradient in zip(layers, gradients, strict=True):
        direction = random.normal(size=layer.shape)
        layer += STEP * direction
        above = loss()
        layer -= 2 * STEP * direction
        below = loss()
        layer += STEP * direction
        assert (above - below) / (2 * STEP) == pytest.approx((gradient * direction).sum(), rel=1e-3)


def any_choices(random):
    width, options = widths(), COUNTS.sum()
    aims = np.column_stack([random.integers(NATURALS + 1, size=options), random.random((options, 2))])
    shapes = (len(COUNTS), width.situation), (len(COUNTS) * NATURALS, width.rank), (options, width.option)
    return Choices(COUNTS, *(random.normal(size=shape) for shape in shapes), aims)


def test_the_insights_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    insight = Insight(*(layer.astype(float) for layer in learning.first_mind(random).insight))
    _, situations, ranks, _, _ = any_choices(random)
    rewards, truths = random.normal(size=(3, 3)), random.integers(-1, 2, (len(ranks), learning.HUNCHES))

    def loss():
        chances = hunches(insight, read(insight, situations, ranks).each)
        surprise = -np.log(np.where(truths, chances, 1 - chances))[truths >= 0].sum() / len(ranks)
        return (
            (learning.outlook(insight, situations, ranks) - rewards) ** 2
        ).sum() / 6 + learning.HUNCH_WEIGHT * surprise

    assert_slopes(loss, insight, learning.insight_gradients(insight, situations, ranks, rewards, truths), random)


def test_the_policys_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(learning, "SMALL_SLOPE", 0)
    random = np.random.default_rng(0)
    mind = learning.first_mind(random)
    network = Network(*(random.normal(0, 0.1, layer.shape) for layer in mind.network))
    choices, picks, gains = informed(mind.insight, any_choices(random)), np.array([1, 3, 0]), random.normal(size=3)
    picked = starts(COUNTS) + picks

    def logs():
        return learning.log_chances(scores(network, choices), COUNTS)

    def loss():
        return (0.1 * np.exp(logs()) @ logs() - gains @ np.exp(logs()[picked] - old)) / 3

    old = logs()[picked]
    assert_slopes(loss, network, learning.policy_gradients(network, choices, picks, old, gains, 0.1, random), random)


def test_a_new_mind_judges_as_the_elder_does():
    random = np.random.default_rng(0)
    mind, choices = learning.first_mind(random), any_choices(random)
    assert np.allclose(scores(mind.network, informed(mind.insight, choices)), scores(elder(), choices))


def test_the_optimiser_fits_inputs_that_are_almost_alike():
    random = np.random.default_rng(0)
    inputs = (random.normal(size=(200, 1)) + 0.03 * random.normal(size=(200, 8))).astype(np.float32)
    wanted, weights = random.normal(size=(8, 2)).astype(np.float32), np.zeros((8, 2), np.float32)
    optimiser = Optimiser([weights])
    for step in range(2500):
        optimiser.descend([inputs.T @ (inputs @ (weights - wanted)) / 200], 0.05 * (1 - step / 2500))
    assert np.abs(weights - wanted).max() < 0.05


def step(seat, players, rewards=None, thrown=None):
    news = blank(News)
    news.seat, news.players, news.sides = seat, players, 3 if players == 3 else 2
    news.ended, news.rewards = bool(rewards), rewards or news.rewards
    news.thrown = [(thrown or {}).get(other, -1) for other in range(len(news.thrown))]
    return Step(as_records([news]), None, None, None)


def test_each_of_three_sides_is_credited_with_its_own_reward():
    # Side 1 moves, then side 2, and the hand ends with 10, 20 and 30 for sides 0, 1 and 2.
    values = np.array([[[0, 0, 0]], [[4, 5, 6]], [[9, 9, 9]]], np.float32)
    gains = advantages([step(1, 3), step(2, 3), step(0, 3, (10, 20, 30))], values, trace=0.5)
    assert gains[1, 0].tolist() == [30 - 4, 10 - 5, 20 - 6]
    assert gains[0, 0].tolist() == [6 + 14 / 2, 4 + 26 / 2, 5 + 5 / 2]


def test_a_hunch_about_the_next_throw_is_checked_against_the_seat_before_in_the_same_hand():
    steps = [
        step(0, 4),
        step(2, 4, thrown={0: 5, 1: 6}),
        step(0, 4, thrown={2: 7, 3: 8}),
        step(2, 4, (1, 1, 0), {3: 9}),
    ]
    assert coming_throws(steps)[:, 0].tolist() == [8, -1, -1]
