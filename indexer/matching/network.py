"""A small neural network that scores each direction of a pair: one hidden layer, stored as plain numbers."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from indexer.arrays import Floats, Ints
from indexer.matching.edge import Measures


@dataclass(frozen=True)
class Inputs:
    """Which measures a network reads: those of the pair, then the source's, then the target's."""

    shared: tuple[str, ...]
    sided: tuple[str, ...]

    @classmethod
    def of(cls, measures: Measures, without: frozenset[str] = frozenset()) -> Self:
        names = [name for name in measures if name not in without]
        return cls(*(tuple(name for name in names if measures[name].ndim == rank) for rank in (1, 2)))

    @property
    def names(self) -> list[str]:
        return [*self.shared, *(f"{side} {name}" for side in ("source", "target") for name in self.sided)]

    @cached_property
    def swapped(self) -> Ints:
        """The order of the inputs with source and target exchanged."""
        shared, sided = len(self.shared), len(self.sided)
        return np.array([*range(shared), *range(shared + sided, shared + 2 * sided), *range(shared, shared + sided)])

    def places(self, sided: str) -> list[int]:
        """Of the source's and the target's value of a measure."""
        first = len(self.shared) + self.sided.index(sided)
        return [first, first + len(self.sided)]

    def matrix(self, measures: Measures) -> Floats:
        """Inputs × pairs, with the left side as the source."""
        shared, sided = (np.array([measures[name] for name in names]) for names in (self.shared, self.sided))
        return np.concatenate([shared, sided[:, 0], sided[:, 1]], dtype=np.float32)

    def both_ways(self, weights: Floats) -> Floats:
        """The rows of weights, and under them those that read the right side as the source."""
        return np.concatenate([weights, weights[:, self.swapped]])


@dataclass(frozen=True)
class Network:
    inputs: Inputs
    weights: Floats
    """Hidden units × inputs."""
    biases: Floats
    outputs: Floats
    offset: float

    @cached_property
    def _both_ways(self) -> Floats:
        return self.inputs.both_ways(self.weights)

    def logits(self, matrix: Floats) -> Floats:
        """Two rows: the log odds that left goes into right, and that right goes into left, each against no merge."""
        hidden = (self._both_ways @ matrix).reshape(2, len(self.biases), matrix.shape[1])
        # max(x + b, 0) is max(x, -b) + b, which saves a pass over the largest array.
        np.maximum(hidden, -self.biases[:, None], out=hidden)
        logits: Floats = self.outputs @ hidden + np.float32(self.offset + self.outputs @ self.biases)
        return logits

    def __call__(self, measures: Measures) -> Floats:
        return self.logits(self.inputs.matrix(measures))

    def to_json(self) -> dict[str, Any]:
        return {
            "shared": self.inputs.shared,
            "sided": self.inputs.sided,
            "weights": {name: rounded(column) for name, column in zip(self.inputs.names, self.weights.T, strict=True)},
            "biases": rounded(self.biases),
            "outputs": rounded(self.outputs),
            "offset": round(self.offset, 5),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        inputs = Inputs(tuple(stored["shared"]), tuple(stored["sided"]))
        weights = np.array([stored["weights"][name] for name in inputs.names], dtype=np.float32).T.copy()
        biases, outputs = (np.array(stored[name], dtype=np.float32) for name in ("biases", "outputs"))
        return cls(inputs, weights, biases, outputs, stored["offset"])


def rounded(values: Floats) -> list[float]:
    return [float(f"{value:.5g}") for value in values]


def either_way(logits: Floats) -> Floats:
    """The log odds of a merge in one direction or the other."""
    combined: Floats = np.maximum(*logits) + np.log1p(np.exp(-np.abs(logits[0] - logits[1])))
    return combined


def sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-np.maximum(logits, -60)))
    return probabilities
