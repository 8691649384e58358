"""SOAP (Vyas and others, 2024): Adam, along the axes on which a layer's gradients vary independently.

The bots' features overlap a great deal, which plain Adam is slow to untangle.
"""

from collections.abc import Sequence

import numpy as np

from games.bots.network import Floats

MOMENTUM = 0.9
MEMORY = 0.99
NEW_AXES_EVERY = 32  # Steps.


class _Layer:
    def __init__(self, weights: Floats) -> None:
        self.weights, self.mean, self.square = weights, np.zeros_like(weights), np.zeros_like(weights)
        self.spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self.axes = [np.eye(size, dtype=np.float32) for size in weights.shape]

    def descend(self, gradient: Floats, rate: float, new_axes: bool) -> None:
        gradient = gradient + 1e-12  # Keeps the averages of idle units out of the slow, subnormal range.
        for spread, rows in zip(self.spreads, (gradient, gradient.T), strict=True):
            spread += (1 - MEMORY) * (rows @ rows.T - spread)
        if new_axes:
            self._turn()
        left, right = self.axes
        turned = left.T @ gradient @ right
        self.mean += (1 - MOMENTUM) * (turned - self.mean)
        self.square += (1 - MEMORY) * (turned * turned - self.square)
        self.weights -= left @ (rate * self.mean / (np.sqrt(self.square) + 1e-7)) @ right.T

    def _turn(self) -> None:
        axes = [np.linalg.eigh(spread.astype(float))[1].astype(np.float32) for spread in self.spreads]
        left, right = (new.T @ old for new, old in zip(axes, self.axes, strict=True))
        self.mean, self.square = left @ self.mean @ right.T, left**2 @ self.square @ right.T**2
        self.axes = axes


class Optimiser:
    """Changes these weights in place."""

    def __init__(self, weights: Sequence[Floats]) -> None:
        self.layers = [_Layer(layer) for layer in weights]
        self.steps = 0

    def descend(self, gradients: Sequence[Floats], rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / NEW_AXES_EVERY) * (1 - MEMORY**self.steps) ** 0.5
        for layer, gradient in zip(self.layers, gradients, strict=True):
            layer.descend(gradient, rate, new_axes=self.steps % NEW_AXES_EVERY == 4)
