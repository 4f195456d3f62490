"""The centroids in FAISS. An index is never changed once built, since FAISS crashes on a search during an add."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import faiss
import numpy as np

from indexer.arrays import Bools, Floats, Ints, Records, unit
from indexer.fingerprint.batch import CENTROID_DIMENSIONS, CENTROID_SCALE
from indexer.fingerprint.centroids import CLUSTERS

_EXACT_UP_TO = 20_000
_CHUNK = 8192
_LONGEST_SHORTLIST = 8
"""As a multiple of the results wanted."""


def _filled(heads: Records, first_row: int = 0) -> tuple[Floats, Ints]:
    """The centroids of clusters that have words, and each one's place among all articles' clusters."""
    filled = heads["weights"] > 0
    return unit(heads["centroids"][filled]), np.flatnonzero(filled) + first_row * CLUSTERS


@contextmanager
def _one_thread() -> Iterator[None]:
    """In a caller's own process, FAISS's threads and NumPy's spin against each other and double a lookup's time."""
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield
    finally:
        faiss.omp_set_num_threads(threads)


class CentroidIndex:
    def __init__(self, index: Any, heads: Records) -> None:
        self._index, self._centroids = index, heads["centroids"]

    @classmethod
    def build(cls, heads: Records) -> Self:
        count = np.count_nonzero(heads["weights"])
        if count <= _EXACT_UP_TO:
            index: Any = faiss.index_factory(CENTROID_DIMENSIONS, "IDMap,Flat", faiss.METRIC_INNER_PRODUCT)
        else:
            lists = int(math.sqrt(count) / 2)
            index = faiss.index_factory(CENTROID_DIMENSIONS, f"IVF{lists},PQ32x4fs", faiss.METRIC_INNER_PRODUCT)
            index.cp.min_points_per_centroid = 1
            index.pq.cp.niter, index.pq.cp.max_points_per_centroid = 8, 64
            index.train(_filled(heads[:: max(1, count // (40 * lists))])[0])
        for start in range(0, len(heads), _CHUNK):
            index.add_with_ids(*_filled(heads[start : start + _CHUNK], start))
        return cls(index, heads)

    @classmethod
    def load(cls, path: Path, heads: Records) -> Self:
        """Raises `RuntimeError` for a damaged file."""
        return cls(faiss.read_index(str(path)), heads)

    def save(self, path: Path) -> None:
        path.write_bytes(faiss.serialize_index(self._index).data)

    def search(self, vectors: Floats, limit: int, probes: int, allowed: Bools | None = None) -> tuple[Ints, Floats]:
        """For each unit vector, the rows of the articles with the nearest centroids, padded with -1, and the cosines.

        An article comes once for each of its centroids that is near.
        """
        exact = isinstance(self._index, faiss.IndexIDMap)
        options: Any = faiss.SearchParameters() if exact else faiss.SearchParametersIVF()
        if not exact:
            options.nprobe = probes
        if allowed is not None:
            # One byte covers the eight clusters of an article.
            bitmap = allowed.astype(np.uint8) * np.uint8(255)
            options.sel = selector = faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap))  # noqa: F841 (FAISS keeps no reference)
        shortlist = limit if exact else limit * min(max(probes // 2, 1), _LONGEST_SHORTLIST)
        with _one_thread():
            scores, places = self._index.search(vectors, shortlist, params=options)
        if shortlist > limit:
            scores, places = self._rerank(vectors, places, limit)
        return np.where(places < 0, -1, places // CLUSTERS), scores

    def _rerank(self, vectors: Floats, places: Ints, limit: int) -> tuple[Floats, Ints]:
        """FAISS keeps 16 bytes of a centroid, which are enough for a shortlist but not for its order."""
        scores = np.einsum("qd,qsd->qs", vectors / CENTROID_SCALE, self._centroids[np.divmod(places, CLUSTERS)])
        scores[places < 0] = -np.inf
        best = np.arange(len(places))[:, None], np.argsort(-scores, axis=1)[:, :limit]
        return scores[best], places[best]
