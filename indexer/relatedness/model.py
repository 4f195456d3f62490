"""Relatedness: a logistic curve over roots of a pair's measures, fitted to people's ratings.

No weight is negative, so more in common never scores less. All that it reads is in the stored edges, so an
article's neighbours are ranked without opening a fingerprint.
"""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, positions_in, spans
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
    "shortness": 1,
}
"""Each measure and the root that is taken of it: the first little that two articles share says the most."""
OWN_TIE = 0.5
"""An article counts among its own neighbours with this tie, so that two which list each other keep company."""

_STORED = [name for name in ROOTS if name in SHARED]
_STORED_COLUMNS = [SHARED.index(name) for name in _STORED]
_COSINE, _TITLE_SHARED, _SIZE = SHARED.index("cosine"), SIDED.index("title_shared"), SIDED.index("size")
_SHORTEST, _LONGEST = math.log(30), math.log(3000)


@dataclass(frozen=True, slots=True)
class Model:
    weights: dict[str, float]
    offset: float

    def __call__(self, measures: Measures) -> Floats:
        """From 0 to 1, in the shape that each of the measures has."""
        logits = np.full_like(measures["jaccard"], self.offset)
        for name, values in inputs(measures):
            logits += self.weights[name] * values
        return sigmoid(logits)

    def dumps(self) -> str:
        return json.dumps({"weights": self.weights, "offset": self.offset}, indent=2) + "\n"

    @classmethod
    def loads(cls, text: bytes) -> Self:
        return cls(**json.loads(text))


@cache
def shipped() -> Model:
    return Model.loads(files("indexer.relatedness").joinpath("model.json").read_bytes())


def inputs(measures: Measures) -> Iterator[tuple[str, Floats]]:
    for name, root in ROOTS.items():
        values = np.maximum(measures[name], 0)
        for _ in range(root // 2):
            np.sqrt(values, out=values)
        yield name, values


def shortness(sizes: Floats, other_sizes: Floats) -> Floats:
    """Long articles share more by chance, though people rate them no higher. This makes up for it."""
    short: Floats = _LONGEST - np.minimum(sizes, other_sizes).clip(_SHORTEST, _LONGEST)
    return short


def ties(lists: Records) -> tuple[Ints, Ints, Floats]:
    """Owners, their neighbours and how close each is, with every owner as its own neighbour too."""
    owners = np.unique(lists["owner"])
    closeness = np.sqrt(lists["shared"][:, _COSINE], dtype=np.float32)
    return (
        np.concatenate([lists["owner"], owners]),
        np.concatenate([lists["other"], owners]),
        np.concatenate([closeness, np.full(len(owners), OWN_TIE, dtype=np.float32)]),
    )


def _company(edges: Records, lists: Records) -> Floats:
    """For each edge, the sum over the neighbours that its ends share of the product of their ties."""
    owners, others, closeness = ties(lists)
    packed = owners.astype(np.int64) << 32 | others
    order = np.argsort(packed)
    packed, owners, others, closeness = packed[order], owners[order], others[order], closeness[order]
    starts = owners.searchsorted(edges["other"])
    lengths = owners.searchsorted(edges["other"], "right") - starts
    theirs, rows = spans(starts, lengths), np.arange(len(edges)).repeat(lengths)
    ours, shared = positions_in(packed, edges["owner"][rows].astype(np.int64) << 32 | others[theirs])
    return np.bincount(rows, closeness[ours] * closeness[theirs] * shared, len(edges)).astype(np.float32)


def edge_measures(edges: Records, lists: Records) -> Measures:
    """What the model reads. `lists` are the stored edges of both ends of every edge."""
    shared, sided = edges["shared"][:, _STORED_COLUMNS].T.astype(np.float32), edges["sided"].astype(np.float32)
    return dict(zip(_STORED, shared, strict=True)) | {
        "title_shared": (sided[:, 0, _TITLE_SHARED] + sided[:, 1, _TITLE_SHARED]) / 2,
        "company": _company(edges, lists),
        "shortness": shortness(sided[:, 0, _SIZE], sided[:, 1, _SIZE]),
    }
