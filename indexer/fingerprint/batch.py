"""The fingerprints of many articles, as three arrays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Ints, Records, joined, lengths_of, offsets_of, spans
from indexer.fingerprint.centroids import CLUSTERS
from indexer.fingerprint.terms import TERM

MEAN_DIMENSIONS = 256
CENTROID_DIMENSIONS = 64
MEAN_SCALE, CENTROID_SCALE = 320, 200
"""Unit vectors are kept as bytes, multiplied by these."""

HEAD = np.dtype(
    [
        ("key", "<i4"),
        ("edition", "<u4"),  # a hash, or 0
        ("disambiguation", "<u4"),
        ("weights", "<f4", CLUSTERS),  # heaviest first; they sum to 1, and an empty cluster has 0
        ("centroids", "i1", (CLUSTERS, CENTROID_DIMENSIONS)),
        ("mean", "i1", MEAN_DIMENSIONS),
    ]
)


@dataclass(frozen=True, slots=True)
class Fingerprints:
    heads: Records
    terms: Records
    offsets: Ints

    def __len__(self) -> int:
        return len(self.heads)

    @property
    def keys(self) -> Ints:
        return self.heads["key"]

    def take(self, rows: Ints) -> Self:
        lengths = self.offsets[rows + 1] - self.offsets[rows]
        terms = self.terms.take(spans(self.offsets[rows], lengths))
        return type(self)(self.heads.take(rows), terms, offsets_of(lengths))

    def slice(self, start: int, stop: int) -> Self:
        offsets = self.offsets[start : stop + 1]
        return type(self)(self.heads[start:stop], self.terms[offsets[0] : offsets[-1]], offsets - offsets[0])

    @classmethod
    def join(cls, batches: Sequence[Self]) -> Self:
        if len(batches) == 1:
            return batches[0]
        return cls(
            joined([batch.heads for batch in batches]),
            joined([batch.terms for batch in batches]),
            offsets_of(np.concatenate([lengths_of(batch.offsets) for batch in batches])),
        )

    def encode(self) -> Iterator[bytes]:
        """For each article, its head and then its terms."""
        heads, terms = self.heads.tobytes(), self.terms.tobytes()
        bounds = (self.offsets * TERM.itemsize).tolist()
        for row in range(len(self)):
            yield heads[row * HEAD.itemsize : (row + 1) * HEAD.itemsize] + terms[bounds[row] : bounds[row + 1]]

    @classmethod
    def decode(cls, blobs: Iterable[bytes]) -> Self:
        heads, terms, ends = bytearray(), bytearray(), [0]
        for blob in (memoryview(each) for each in blobs):
            heads += blob[: HEAD.itemsize]
            terms += blob[HEAD.itemsize :]
            ends.append(len(terms) // TERM.itemsize)
        return cls(np.frombuffer(heads, dtype=HEAD), np.frombuffer(terms, dtype=TERM), np.array(ends, dtype=np.int64))
