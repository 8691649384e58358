"""The hand-written gradients, and the translation to C++."""

import shutil

import numpy as np
import pytest

from games.bots.features import option_features
from games.bots.memory import guess_hands
from games.bots.network import Network, activations
from games.bots.situation import situation_features
from games.bots.styles import HASTY, TEXTBOOK
from training import learning, native, school

COUNTS = np.array([2, 5, 3])


def slope(loss, layer, random):
    """A random direction, and how fast the loss changes along it."""
    direction = random.normal(size=layer.shape)
    layer += 1e-6 * direction
    above = loss()
    layer -= 2e-6 * direction
    return direction, (above - loss()) / 2e-6


def test_the_critics_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    critic = [layer.astype(float) for layer in learning.new_critic(random)]
    judged, targets = random.normal(size=(3, native.widths()[2])), random.normal(size=3)
    for layer, gradient in zip(critic, learning.critic_gradients(critic, judged, targets), strict=True):
        direction, found = slope(
            lambda: ((learning.critic_values(critic, judged) - targets) ** 2).mean() / 2, layer, random
        )
        assert found == pytest.approx((gradient * direction).sum(), rel=1e-3)


def test_the_policys_gradients_match_finite_differences(monkeypatch):
    monkeypatch.setattr(learning, "SMALL_SLOPE", 0)
    random = np.random.default_rng(0)
    network = Network(*(layer.astype(float) for layer in learning.new_network(random)))
    situations, options = random.normal(size=(3, native.widths()[0])), random.normal(size=(10, native.widths()[1]))
    step = native.Step(None, None, None, COUNTS, situations, options, None)
    picks, advantages = np.array([1, 3, 0]), random.normal(size=3)
    picked = learning.starts(COUNTS) + picks

    def logs():
        return learning.log_chances(activations(network, situations, options, COUNTS)[-1], COUNTS)

    def loss():
        return (0.1 * np.exp(logs()) @ logs() - advantages @ np.exp(logs()[picked] - old)) / 3

    old = logs()[picked]
    gradients = learning.policy_gradients(network, step, picks, old, advantages, 0.1, random)
    for layer, gradient in zip(network, gradients, strict=True):
        direction, found = slope(loss, layer, random)
        assert found == pytest.approx((gradient * direction).sum(), rel=1e-3)


@pytest.mark.skipif(not shutil.which("g++"), reason="Training needs g++.")
@pytest.mark.parametrize("rules", range(3))
def test_the_native_tables_play_as_the_python_does(rules):
    pool = [TEXTBOOK, HASTY]
    tables = native.Tables(np.array([rules]), pool, 100, np.random.default_rng(5))
    dice = school.Dice(1 + int(np.random.default_rng(5).integers(2**31, size=1)[0]))
    practice = school.Practice(dice, school.ALL_RULES[rules], pool, 100, [school.LEARNER] * 4, [0, 0], 0, 0, 0)
    practice.seat_players()
    deal, pick = practice.deal(), 0
    while practice.hands < 2:
        step, reward = tables.step(np.array([pick])), 0
        while not (choice := practice.advance(deal)):
            reward = practice.settle(deal)
            if practice.scores == [0, 0]:
                practice.seat_players()
            deal = practice.deal()
        sight = deal.sight(deal.mover())
        guess = guess_hands(sight, deal.memory)
        judged = situation_features(sight, guess) + school.open_hands(practice, deal, sight)
        assert step.rewards[0] == pytest.approx(reward, abs=1e-5)
        assert np.allclose(step.judged[0], judged, atol=1e-6)
        assert np.allclose(step.options, [option_features(sight, guess, option) for option in choice], atol=1e-6)
        pick = sight.stock % len(choice)
        deal.play(choice[pick])
