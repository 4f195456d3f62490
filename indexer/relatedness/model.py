"""Relatedness: a logistic curve over roots of a pair's measures, fitted to people's ratings.

No measure's weight is negative, so more in common never scores less. All that it reads is in the stored edges, so an
article's neighbours are ranked without opening a fingerprint.
"""

import json
import math
from dataclasses import asdict, dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, run_starts
from indexer.matching.edge import SHARED, SIDED, Measures
from indexer.matching.network import sigmoid

ROOTS = {
    "mean_cosine": 2,
    "similarity_index": 4,
    "jaccard": 4,
    "cosine": 4,
    "title_cosine": 2,
    "title_shared": 1,
    "company": 4,
}
"""Each measure and the root that is taken of it: the first little that two articles share says the most."""
INPUTS = (*ROOTS, "offset")
_SQUARE_ROOTS = [np.array([*ROOTS.values(), 1])[:, None] >= root for root in (2, 4)]
OWN_TIE = 0.5
"""An article counts among its own neighbours with this tie, so that two which list each other keep company."""

_STORED = [name for name in ROOTS if name in SHARED]
_STORED_COLUMNS = [SHARED.index(name) for name in _STORED]
_COSINE, _TITLE_SHARED, _SIZE = SHARED.index("cosine"), SIDED.index("title_shared"), SIDED.index("size")
_SHORTEST, _LONGEST = math.log(30), math.log(3000)


@dataclass(frozen=True)
class Model:
    """Weights for a pair with a very short side, and for a pair of long articles. Other pairs lie between.

    Long articles share more by chance, though people rate them no higher, and stubs have few words to go by.
    """

    short: dict[str, float]
    long: dict[str, float]

    @cached_property
    def _weights(self) -> Floats:
        return np.array([[side[name] for name in INPUTS] for side in (self.short, self.long)], dtype=np.float32)

    def __call__(self, measures: Measures) -> Floats:
        """From 0 to 1, in the shape that each of the measures has."""
        terms = inputs(measures)
        short, long = (self._weights @ terms.reshape(len(terms), -1)).reshape(2, *terms.shape[1:])
        return sigmoid(long + measures["shortness"] * (short - long))

    def dumps(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    @classmethod
    def loads(cls, text: bytes) -> Self:
        return cls(**json.loads(text))


@cache
def shipped() -> Model:
    return Model.loads(files("indexer.relatedness").joinpath("model.json").read_bytes())


def inputs(measures: Measures) -> Floats:
    """The values that the weights multiply, in the order of `INPUTS`."""
    terms = np.array([measures[name] for name in (*ROOTS, "jaccard")], dtype=np.float32)
    terms[-1] = 1
    rows = terms.reshape(len(terms), -1)
    np.maximum(rows, 0, out=rows)
    for is_due in _SQUARE_ROOTS:
        np.sqrt(rows, out=rows, where=is_due)
    return terms


def shortness(sizes: Floats, other_sizes: Floats) -> Floats:
    """Of the shorter side: 1 up to 30 content words, and 0 from 3,000."""
    shorter = np.maximum(np.minimum(sizes, other_sizes), _SHORTEST)
    return np.maximum((_LONGEST - shorter) / (_LONGEST - _SHORTEST), 0, dtype=np.float32)


def ties(lists: Records) -> tuple[Ints, Ints, Floats]:
    """Owners, their neighbours and how close each is, with every owner as its own neighbour too."""
    owners = lists["owner"][run_starts(lists["owner"])]
    closeness = np.sqrt(lists["shared"][:, _COSINE], dtype=np.float32)
    return (
        np.concatenate([lists["owner"], owners]),
        np.concatenate([lists["other"], owners]),
        np.concatenate([closeness, np.full(len(owners), OWN_TIE, dtype=np.float32)]),
    )


def _company(edges: Records, lists: Records) -> Floats:
    """For each edge, the sum over the neighbours that its ends share of the product of their ties."""
    owners, others, closeness = ties(lists)
    is_own = owners == edges["owner"][0] if len(edges) else owners < 0
    ours, theirs = (others[is_own][:, None] == others).nonzero()
    company: Floats = (edges["other"][:, None] == owners[theirs]) @ (closeness[is_own][ours] * closeness[theirs])
    return company


def edge_measures(edges: Records, lists: Records) -> Measures:
    """What the model reads of some edges of one owner. `lists` are the stored lists of it and of the other ends."""
    shared, sided = edges["shared"][:, _STORED_COLUMNS].T.astype(np.float32), edges["sided"].astype(np.float32)
    return dict(zip(_STORED, shared, strict=True)) | {
        "title_shared": (sided[:, 0, _TITLE_SHARED] + sided[:, 1, _TITLE_SHARED]) / 2,
        "company": _company(edges, lists),
        "shortness": shortness(sided[:, 0, _SIZE], sided[:, 1, _SIZE]),
    }
