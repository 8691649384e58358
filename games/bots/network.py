"""The expert's judgement: a small neural network that gives each option a score."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


class Choices(NamedTuple):
    """Any number of positions, in numbers. The rows of each position follow those of the one before."""

    counts: Integers  # Of each one's options.
    situations: Floats
    ranks: Floats
    options: Floats
    aims: Floats  # Of the options.


class Network(NamedTuple):
    """The weights of five layers. Where a layer has a bias, it is the last row."""

    situation: Floats
    context: Floats
    option: Floats
    judgement: Floats
    score: Floats


def dense(inputs: Floats, weights: Floats) -> Floats:
    outputs = inputs @ weights[:-1]
    outputs += weights[-1]
    np.maximum(outputs, 0, out=outputs)
    return outputs


def activations(network: Network, choices: Choices) -> tuple[Floats, Floats, Floats, Floats]:
    """Every layer's output, the scores last."""
    summary = dense(choices.situations, network.situation)
    weighed = choices.options @ network.option
    weighed += (summary @ network.context).repeat(choices.counts, axis=0)
    np.maximum(weighed, 0, out=weighed)
    judged = dense(weighed, network.judgement)
    return summary, weighed, judged, judged @ network.score[:, 0]


def scores(network: Network, choices: Choices) -> Floats:
    return activations(network, choices)[-1]
