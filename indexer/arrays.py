"""Array types, and operations on rows of unequal length kept as one flat array plus offsets."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Records = NDArray[np.void]


def offsets_of(lengths: ArrayLike) -> Ints:
    lengths = np.asarray(lengths, dtype=np.int64)
    offsets = np.zeros(len(lengths) + 1, dtype=np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def lengths_of(offsets: Ints) -> Ints:
    """`np.diff`, without the overhead that a single lookup would notice."""
    lengths: Ints = offsets[1:] - offsets[:-1]
    return lengths


def owners(offsets: Ints) -> Ints:
    """The row of every element."""
    rows: Ints = np.arange(len(offsets) - 1, dtype=np.int32).repeat(lengths_of(offsets))
    return rows


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The concatenation of `range(start, start + length)`."""
    offsets = offsets_of(lengths)
    places: Ints = (starts - offsets[:-1]).repeat(lengths) + np.arange(offsets[-1])
    return places


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each run of equal values begins."""
    begins = np.ones(len(values), dtype=bool)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins.nonzero()[0]


def run_lengths(starts: Ints, total: int) -> Ints:
    return lengths_of(np.concatenate([starts, [total]]))


def ranks_in_runs(values: Ints) -> Ints:
    """0, 1, 2... along each run of equal values."""
    starts = run_starts(values)
    return np.arange(len(values)) - starts.repeat(run_lengths(starts, len(values)))


def best_of_rows(rows: Ints, scores: Floats, limit: int) -> Ints:
    """The positions of each row's `limit` highest scores, by row and then best first. Ties keep their order."""
    bits = np.ascontiguousarray(scores, dtype=np.float32).view(np.uint32)
    # This bijection makes float bits sort in descending order, so one integer sort does for both keys.
    descending = np.where(bits >> 31, bits, bits ^ np.uint32(0x7FFFFFFF))
    index_bits = len(rows).bit_length()
    score_bits = min(32, 64 - index_bits - int(rows.max(initial=0)).bit_length())
    packed = rows.astype(np.uint64) << np.uint64(score_bits) | descending >> np.uint32(32 - score_bits)
    packed = packed << np.uint64(index_bits) | np.arange(len(rows), dtype=np.uint64)
    packed.sort()
    order = (packed & np.uint64((1 << index_bits) - 1)).astype(np.int64)
    return order[ranks_in_runs(rows[order]) < limit]


def positions_in(haystack: Ints, needles: Ints) -> tuple[Ints, Bools]:
    """Where each needle is in a sorted haystack, and whether it is there at all."""
    if not len(haystack):
        return np.zeros(needles.shape, dtype=np.int64), np.zeros(needles.shape, dtype=bool)
    places = np.minimum(haystack.searchsorted(needles), len(haystack) - 1)
    return places, haystack[places] == needles


def joined(parts: Sequence[Records]) -> Records:
    """`np.concatenate` for records of one type, which NumPy would copy field by field."""
    return np.frombuffer(
        bytearray().join([np.ascontiguousarray(part).view(np.uint8).data for part in parts]), parts[0].dtype
    )


def unit(vectors: NDArray[Any]) -> Floats:
    """Vectors scaled to length 1. Zero stays zero."""
    vectors = vectors.astype(np.float32, copy=False)
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths, 1e-9)[..., None]
    return scaled
