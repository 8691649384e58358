"""The first weights and the gradients of the expert's two networks, and of the critic that coaches it."""

import numpy as np

from games.bots.insight import POOLING, Insight, hunches, read
from games.bots.mind import Mind
from games.bots.network import Choices, Floats, Integers, Network, activations
from games.bots.sight import NATURALS
from training.deal import MOST_SIDES
from training.open_hands import TRUTHS
from training.tables import elder, starts, widths

CLIP = 0.2
SMALL_SLOPE = 0.04
HUNCHES = TRUTHS + 1  # The last is that the seat before will throw the rank next.
HUNCH_WEIGHT = 0.3  # Beside the outlook.


def _weights(random: np.random.Generator, inputs: int, outputs: int, *, bias: bool, gain: float = 1.0) -> Floats:
    weights = random.normal(0, gain * (2 / inputs) ** 0.5, (inputs, outputs))
    return np.vstack([weights, np.zeros((int(bias), outputs))]).astype(np.float32)


def _new_insight(random: np.random.Generator, situation: int, rank: int, setting: int, each: int) -> Insight:
    return Insight(
        setting=_weights(random, situation, setting, bias=True),
        cue=_weights(random, setting, 48, bias=False, gain=0.5),
        rank=_weights(random, rank, 48, bias=False),
        each=_weights(random, 48, each, bias=True),
        whole=_weights(random, setting + each, 48, bias=True, gain=0.7),
        hunches=_weights(random, each, HUNCHES, bias=True, gain=0.1),
        outlook=_weights(random, 48, MOST_SIDES, bias=False, gain=0.05),
    )


def new_critic(random: np.random.Generator) -> Insight:
    """It is built as the expert's insight is, and reads open hands. Only its outlook counts."""
    return _new_insight(random, widths().open_hands, widths().open_rank, 96, 32)


def first_mind(random: np.random.Generator) -> Mind:
    """It judges as the elder does, and pays no heed yet to its insight."""
    insight = _new_insight(random, widths().situation, widths().rank, 64, 32)
    network = Network(*(layer.copy() for layer in elder()))
    situation = np.insert(network.situation, [-1] * insight.whole.shape[1], 0, axis=0)
    option = np.pad(network.option, ((0, insight.each.shape[1] + 3 * HUNCHES), (0, 0)))
    return Mind(insight, network._replace(situation=situation, option=option))


def log_chances(scores: Floats, counts: Integers) -> Floats:
    """The log-softmax of each table's scores."""
    first = starts(counts)
    shifted: Floats = scores - np.maximum.reduceat(scores, first).repeat(counts)
    return shifted - np.log(np.add.reduceat(np.exp(shifted), first)).repeat(counts)


def outlook(insight: Insight, situations: Floats, ranks: Floats) -> Floats:
    """The reward that each side can expect: the mover's first, and the others' in playing order."""
    return read(insight, situations, ranks).whole @ insight.outlook


def _layer_gradient(inputs: Floats, slopes: Floats) -> Floats:
    return np.vstack([inputs.T @ slopes, np.ones(len(slopes), np.float32) @ slopes])


def insight_gradients(
    insight: Insight, situations: Floats, ranks: Floats, rewards: Floats, truths: Floats | None = None
) -> list[Floats]:
    """Of half the outlook's squared error, and the hunches' cross-entropy where their truth is not negative."""
    count = len(situations)
    setting, rank, each, gathered, whole = read(insight, situations, ranks)
    at_outlook = whole @ insight.outlook
    at_outlook -= rewards
    at_outlook /= count
    at_whole = at_outlook @ insight.outlook.T * (whole > 0)
    at_setting, at_pool = np.hsplit(at_whole @ insight.whole[:-1].T, [setting.shape[1]])
    at_each = (POOLING[0] * at_pool).repeat(NATURALS, axis=0)
    of_hunches = np.zeros_like(insight.hunches)
    if truths is not None:
        at_hunches: Floats = (hunches(insight, each) - truths) * (truths >= 0) * np.float32(HUNCH_WEIGHT / len(each))
        at_each += at_hunches @ insight.hunches[:-1].T
        of_hunches = _layer_gradient(each, at_hunches)
    at_each *= each > 0
    at_rank = at_each @ insight.each[:-1].T
    at_rank *= rank > 0
    at_cue = np.ones(NATURALS, np.float32) @ at_rank.reshape(count, NATURALS, -1)
    at_setting = (at_setting + at_cue @ insight.cue.T) * (setting > 0)
    return [
        _layer_gradient(situations, at_setting),
        setting.T @ at_cue,
        ranks.T @ at_rank,
        _layer_gradient(rank, at_each),
        _layer_gradient(gathered, at_whole),
        of_hunches,
        whole.T @ at_outlook,
    ]


def policy_gradients(
    network: Network,
    choices: Choices,
    picks: Integers,
    old_logs: Floats,
    advantages: Floats,
    curiosity: float,
    random: np.random.Generator,
) -> list[Floats]:
    """Of the clipped objective of proximal policy optimisation, with `curiosity` times the entropy."""
    counts, first = choices.counts, starts(choices.counts)
    summary, weighed, judged, scores = activations(network, choices)
    logs = log_chances(scores, counts)
    chances = np.exp(logs)
    ratios = np.exp(logs[first + picks] - old_logs)
    pull = advantages * ratios * np.where(advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    entropy = -np.add.reduceat(chances * logs, first)
    slopes = chances * (pull.repeat(counts) + curiosity * (logs + entropy.repeat(counts)))
    slopes[first + picks] -= pull
    slopes = _thinned(slopes, random)
    slopes[first + picks] -= np.add.reduceat(slopes, first)  # Scores only count against each other.
    rows = np.flatnonzero(slopes)
    at_score: Floats = slopes[rows, None] / np.float32(len(counts))
    weighed, judged = weighed[rows], judged[rows]
    at_judged = at_score * network.score.T * (judged > 0)
    at_weighed = at_judged @ network.judgement[:-1].T
    at_weighed *= weighed > 0
    at_context = _sum_by_table(at_weighed, np.arange(len(counts)).repeat(counts)[rows], len(counts))
    at_summary = at_context @ network.context.T
    at_summary *= summary > 0
    return [
        _layer_gradient(choices.situations, at_summary),
        summary.T @ at_context,
        choices.options[rows].T @ at_weighed,
        _layer_gradient(weighed, at_judged),
        judged.T @ at_score,
    ]


def _thinned(slopes: Floats, random: np.random.Generator) -> Floats:
    """Most slopes are tiny and are most of the work. A fair sample of them, scaled up, stands in for the rest."""
    sizes = np.abs(slopes)
    kept = sizes > SMALL_SLOPE * random.random(len(slopes), np.float32)
    return np.copysign(np.maximum(sizes, SMALL_SLOPE), slopes) * kept


def _sum_by_table(rows: Floats, tables: Integers, count: int) -> Floats:
    """Adds every table's first row, then every second one, and so on: several times faster than `reduceat`."""
    sums = np.zeros((count, rows.shape[1]), np.float32)
    places = np.arange(len(tables)) - np.searchsorted(tables, tables)
    for place in range(places.max(initial=-1) + 1):
        chosen = np.flatnonzero(places == place)
        sums[tables[chosen]] += rows[chosen]
    return sums
