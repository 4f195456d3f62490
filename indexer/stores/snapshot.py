"""The searchable wiki at one moment: a large segment on disk, and a small one for what has changed since."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from indexer.arrays import Bools, Floats, Ints, positions_in
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.terms import rarity
from indexer.matching.overlap import Profiles
from indexer.stores import postings
from indexer.stores.postings import Queries
from indexer.stores.segment import Segment, weigh

WHOLE_LIST = 1 << 40


@dataclass(frozen=True)
class Snapshot:
    base: Segment
    current: Bools
    """Which rows of the base have not been edited or deleted since."""
    recent: Segment

    @classmethod
    def of(cls, base: Segment) -> Self:
        return cls(base, np.ones(len(base), dtype=bool), Segment.build(Fingerprints.decode([]), base))

    def changed(self, keys: Ints, fingerprints: Fingerprints) -> Self:
        """The snapshot with `keys` removed and `fingerprints` added."""
        rows, found = positions_in(self.base.keys, keys)
        current = self.current.copy()
        current[rows[found]] = False
        kept = self.recent.profiles.fingerprints.take(np.flatnonzero(~np.isin(self.recent.keys, keys)))
        joined = Fingerprints.join([kept, fingerprints])
        return type(self)(self.base, current, Segment.build(joined.take(np.argsort(joined.keys)), self.base))

    def _segments(self, among: Ints | None = None) -> Iterator[tuple[Segment, Bools]]:
        """Each segment with the rows that count. The base always comes, even when empty."""
        recent = [(self.recent, np.ones(len(self.recent), dtype=bool))] if len(self.recent) else []
        for segment, rows in [(self.base, self.current), *recent]:
            yield segment, rows if among is None else rows & np.isin(segment.keys, among)

    @cached_property
    def _outdated(self) -> int:
        return len(self.base) - int(np.count_nonzero(self.current))

    def __len__(self) -> int:
        return len(self.base) - self._outdated + len(self.recent)

    @property
    def staleness(self) -> int:
        """How many articles differ from the base."""
        return max(len(self.recent), self._outdated)

    def keys(self) -> Ints:
        return np.sort(np.concatenate([segment.keys[rows] for segment, rows in self._segments()]))

    def locate(self, keys: Ints) -> Iterator[tuple[Profiles, Ints, Ints]]:
        """For each segment: its profiles, the places in `keys` of the articles that it holds, and their rows."""
        for segment, current in self._segments():
            rows, found = positions_in(segment.keys, keys.astype(segment.keys.dtype, copy=False))
            places = np.flatnonzero(found)
            places = places[current[rows[places]]]
            yield segment.profiles, places, rows[places]

    def take(self, keys: Ints) -> Profiles:
        """The profiles of those of `keys` that are here, in the same order."""
        located = list(self.locate(keys))
        parts = [profiles.take(rows) for profiles, _, rows in located if len(rows)]
        if len(parts) < 2:
            return parts[0] if parts else self.base.profiles.take(keys[:0])
        return Profiles.join(parts).take(np.argsort(np.concatenate([places for _, places, _ in located])))

    def weigh(self, drafts: Fingerprints) -> Profiles:
        """Profiles for articles that are not stored, each as if it alone were added."""
        return weigh(drafts, [segment.postings for segment, _ in self._segments()], len(self) + 1, alone=True)

    def count_holders(self, hashes: Ints) -> Ints:
        """How many articles hold each term. An edited article's old terms count until the base is next rebuilt."""
        counts: Ints = np.sum([postings.count_holders(segment.postings, hashes) for segment, _ in self._segments()], 0)
        return counts

    def rarity(self, hashes: Ints) -> Floats:
        return rarity(self.count_holders(hashes), len(self))

    def holders(self, digest: int) -> Ints:
        """The keys of the articles that hold a term, such as a category or a link."""
        found = [
            (segment, current, postings.holders(segment.postings, digest)) for segment, current in self._segments()
        ]
        return np.concatenate([segment.keys[rows[current[rows]]] for segment, current, rows in found])

    def search_terms(
        self, queries: Queries, limit: int, depth: int = WHOLE_LIST, among: Ints | None = None
    ) -> tuple[Ints, Floats]:
        """Each query's best articles by BM25, as keys padded with -1, and their scores."""
        return _best(
            [
                (segment, *postings.search(segment.postings, queries, allowed, limit, depth))
                for segment, allowed in self._segments(among)
            ],
            limit,
        )

    def search_centroids(
        self, vectors: Floats, limit: int, probes: int, among: Ints | None = None
    ) -> tuple[Ints, Floats]:
        """The articles with the centroids nearest to each vector, as keys padded with -1, and the cosines."""
        is_narrowed = among is not None or self._outdated
        return _best(
            [
                (segment, *segment.centroids.search(vectors, limit, probes, allowed if is_narrowed else None))
                for segment, allowed in self._segments(among)
            ],
            limit,
        )


def _best(found: list[tuple[Segment, Ints, Floats]], limit: int) -> tuple[Ints, Floats]:
    keys = np.hstack(
        [np.where(rows < 0, -1, segment.keys[rows]) if len(segment) else rows for segment, rows, _ in found]
    )
    scores = np.hstack([scores for _, _, scores in found])
    if len(found) == 1:
        return keys, scores
    order = np.argsort(-scores, axis=1, kind="stable")[:, :limit]
    return np.take_along_axis(keys, order, 1), np.take_along_axis(scores, order, 1)
