"""Pairs that are worded alike, as the members of a series are."""

import math

import numpy as np

from indexer.arrays import Bools, Records
from indexer.matching.edge import SHARED, SIDED

_ALIKE, _ALIKE_STUBS = 0.4, 0.3
"""The share of their distinct words that two members have in common. Long pages share many by chance."""
_STUB_SIZE = math.log(150)
_JACCARD, _SIZE = SHARED.index("jaccard"), SIDED.index("size")


def worded_alike(edges: Records) -> Bools:
    sizes = edges["sided"][..., _SIZE].astype(np.float32)
    are_stubs = np.maximum(sizes[:, 0], sizes[:, 1]) < _STUB_SIZE
    alike: Bools = edges["shared"][:, _JACCARD] >= np.where(are_stubs, _ALIKE_STUBS, _ALIKE)
    return alike
