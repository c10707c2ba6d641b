"""A network's weights and their optimiser."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from games.bots.model.weights import WIDTH, Matrix, aligned

_STEPS_BETWEEN_BASES = 100


class Learner:
    def __init__(self, rng: np.random.Generator, layers: Sequence[int]) -> None:
        """`layers` gives the row at which each layer ends. The last layer starts out as 0."""
        self.weights, self.gradient = aligned(layers[-1]), aligned(layers[-1])
        self.weights[: layers[-2]] = rng.normal(0, 0.07, (layers[-2], WIDTH))
        self.weights[: layers[0]] *= 0.7
        self._layers = [
            _Layer(self.weights[start:end], self.gradient[start:end])
            for start, end in pairwise([0, *layers])
        ]

    def step(self, rate: float) -> None:
        for layer in self._layers:
            layer.step(rate)
        self.gradient[:] = 0


class _Layer:
    """Adam along the principal axes of the layer's gradients, a method known as SOAP.

    The inputs overlap heavily, so this needs far fewer games than Adam on the weights themselves.
    """

    def __init__(self, weights: Matrix, gradient: Matrix) -> None:
        self._weights, self._gradient = weights, gradient
        self._steps = 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._row_axes = np.eye(len(weights), dtype=np.float32)
        self._column_axes = np.eye(WIDTH, dtype=np.float32)
        self._rows, self._columns = self._row_axes.copy(), self._column_axes.copy()

    def step(self, rate: float) -> None:
        self._steps += 1
        gradient = self._gradient
        if self._steps % 4 == 0:
            self._rows += 0.02 * (gradient @ gradient.T - self._rows)
            self._columns += 0.02 * (gradient.T @ gradient - self._columns)
        if self._steps % _STEPS_BETWEEN_BASES == 20:
            self._turn_axes()
        # The tiny terms keep unused inputs from sinking into denormal numbers, which are slow.
        turned = self._row_axes.T @ gradient @ self._column_axes + 1e-9
        self._mean += 0.1 * (turned - self._mean)
        self._square += max(0.01, 1 / self._steps) * (turned**2 - self._square)
        change = self._mean / (np.sqrt(self._square) + 1e-3)
        self._weights *= 1 - 0.02 * rate
        self._weights += rate * (self._row_axes @ change @ self._column_axes.T)

    def _turn_axes(self) -> None:
        rows, columns = _principal_axes(self._rows), _principal_axes(self._columns)
        left, right = rows.T @ self._row_axes, self._column_axes.T @ columns
        self._mean = left @ self._mean @ right
        self._square[:] = (left**2 + 1e-12) @ self._square @ (right**2 + 1e-12)
        self._row_axes, self._column_axes = rows, columns


def _principal_axes(products: Matrix) -> Matrix:
    products += 1e-6
    return np.linalg.eigh(products)[1].astype(np.float32) + np.float32(1e-12)
