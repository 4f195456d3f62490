"""The first stage of the merge model, which sees one pair at a time."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from indexer.arrays import Floats
from indexer.matching.edge import Measures
from indexer.matching.network import Inputs, Network, rounded, sigmoid

_MIDDLING_SIZE = 2.4
"""The root of the measure `size` for about 300 content words."""


def rooted(matrix: Floats) -> Floats:
    """Most measures are small for nearly all pairs, and their roots tell those pairs apart."""
    return np.copysign(np.sqrt(np.abs(matrix)), matrix)


def length_of(sizes: Floats) -> Floats:
    """From -0.5 for a stub to 0.5 for a long page."""
    return sigmoid(8 * (sizes - _MIDDLING_SIZE)) - np.float32(0.5)


def belonging(inputs: Inputs, weights: Floats, offsets: Floats, matrix: Floats) -> Floats:
    rows = (inputs.both_ways(weights) @ matrix).reshape(2, 2, -1) + offsets[:, None]
    logits: Floats = rows[:, 0] + length_of(matrix[inputs.places("size")]) * rows[:, 1]
    return logits


@dataclass(frozen=True, slots=True)
class Affinity:
    sameness: Network
    """Are the two about the same thing?"""
    belonging: Floats
    """Would editors fold the source, or a section of it, into the target? Two rows of weights on the same inputs.

    Such labels are few, so this is linear. A stub goes into a broader page whereas a long page gives up a section to a
    narrower one, so the second row counts in proportion to the source's length.
    """
    offsets: Floats

    def __call__(self, measures: Measures) -> Measures:
        return self.of(rooted(self.sameness.inputs.matrix(measures)))

    def of(self, matrix: Floats) -> Measures:
        """Both log odds, in both directions, from rooted inputs."""
        return {
            "sameness": self.sameness.logits(matrix),
            "belonging": belonging(self.sameness.inputs, self.belonging, self.offsets, matrix),
        }

    def to_json(self) -> dict[str, Any]:
        belonging = dict(zip(self.sameness.inputs.names, map(rounded, self.belonging.T), strict=True))
        return {"sameness": self.sameness.to_json(), "belonging": belonging, "offsets": rounded(self.offsets)}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        sameness = Network.from_json(stored["sameness"])
        belonging = np.array([stored["belonging"][name] for name in sameness.inputs.names], dtype=np.float32)
        return cls(sameness, belonging.T.copy(), np.array(stored["offsets"], dtype=np.float32))
