"""A small neural network that scores each direction of a pair: one hidden layer, stored as plain numbers."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from indexer.arrays import Floats
from indexer.matching.edge import Measures


@dataclass(frozen=True, slots=True)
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

    @property
    def swapped(self) -> list[int]:
        """The order of the inputs with source and target exchanged."""
        shared, sided = len(self.shared), len(self.sided)
        return [*range(shared), *range(shared + sided, shared + 2 * sided), *range(shared, shared + sided)]

    def places(self, sided: str) -> list[int]:
        """Of the source's and the target's value of a measure."""
        first = len(self.shared) + self.sided.index(sided)
        return [first, first + len(self.sided)]

    def matrix(self, measures: Measures) -> Floats:
        """Inputs × pairs, with the left side as the source."""
        rows = [measures[name] for name in self.shared]
        return np.stack(rows + [measures[name][side] for side in (0, 1) for name in self.sided], dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Network:
    inputs: Inputs
    weights: Floats
    """Hidden units × inputs."""
    biases: Floats
    outputs: Floats
    offset: float

    def logits(self, matrix: Floats) -> Floats:
        """Two rows: the log odds that left goes into right, and that right goes into left, each against no merge."""
        hidden = np.vstack([self.weights, self.weights[:, self.inputs.swapped]]) @ matrix
        hidden = hidden.reshape(2, len(self.biases), matrix.shape[1])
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
    combined: Floats = logits.max(axis=0) + np.log1p(np.exp(-np.abs(logits[0] - logits[1])))
    return combined


def sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = 1 / (1 + np.exp(-np.clip(logits, -60, 60)))
    return probabilities
