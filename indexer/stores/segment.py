"""A set of articles that never changes, with all that is needed to search and compare them."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Ints
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.terms import Kind, kinds, rarity
from indexer.matching.overlap import Profiles
from indexer.stores.centroids import CentroidIndex
from indexer.stores.postings import Postings, average_length, count_holders, group, invert

_FILES = ("heads", "terms", "offsets", "totals", "section_totals", "inbound", "postings", "keys")
_CENTROIDS = "centroids.faiss"
_BYTES_A_FAULT = 2**16


def weigh(fingerprints: Fingerprints, elsewhere: list[Postings], articles: int, *, alone: bool = False) -> Profiles:
    """Give each term its rarity among these fingerprints and the postings `elsewhere`, which are `articles` in all.

    With `alone`, the fingerprints are drafts that do not count towards each other.
    """
    terms = fingerprints.terms
    distinct, repeats, order = group(terms["hash"])
    holders = sum(
        (count_holders(postings, distinct) for postings in elsewhere), np.ones_like(repeats) if alone else repeats
    )
    terms["rarity"][order] = np.rint(255 * rarity(holders, articles)).astype(np.uint8).repeat(repeats)
    (names,) = (kinds(terms) == Kind.NAME).nonzero()
    linkers = holders[distinct.searchsorted(terms["hash"][names])] - 1
    rows = fingerprints.offsets.searchsorted(names, side="right") - 1
    return Profiles.of(fingerprints, np.bincount(rows, linkers, len(fingerprints)).astype(np.float32))


@dataclass(frozen=True, slots=True)
class Segment:
    profiles: Profiles
    postings: Postings
    centroids: CentroidIndex
    keys: Ints
    """Ascending."""

    @classmethod
    def build(cls, fingerprints: Fingerprints, beside: "Segment | None" = None) -> Self:
        """Index fingerprints that are sorted by key, and weigh them as part of one wiki with the segment `beside`."""
        others = [beside] if beside and len(beside) else []
        usual_length = average_length(others[0].profiles.fingerprints if others else fingerprints)
        with ThreadPoolExecutor(1) as thread:
            centroids = thread.submit(CentroidIndex.build, fingerprints.heads)
            articles = len(fingerprints) + sum(map(len, others))
            profiles = weigh(fingerprints, [other.postings for other in others], articles)
            return cls(profiles, invert(fingerprints, usual_length), centroids.result(), fingerprints.keys.copy())

    def __len__(self) -> int:
        return len(self.keys)

    def _arrays(self) -> tuple[NDArray[Any], ...]:
        """In the order of `_FILES`."""
        profiles, prints = self.profiles, self.profiles.fingerprints
        totals = profiles.totals, profiles.section_totals, profiles.inbound
        return prints.heads, prints.terms, prints.offsets, *totals, self.postings, self.keys

    def page_in(self) -> None:
        """Touch the mapped files all over, so that no request waits for a page of them."""
        for array in self._arrays():
            array.reshape(-1).view(np.uint8)[::_BYTES_A_FAULT].sum()

    def save(self, folder: Path) -> Iterator[Path]:
        """Yields each file once it is written."""
        for name, array in zip(_FILES, self._arrays(), strict=True):
            np.save(path := folder / f"{name}.npy", array, allow_pickle=False)
            yield path
        self.centroids.save(folder / _CENTROIDS)
        yield folder / _CENTROIDS

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Map the files, so that processes share them. Raises `OSError`, `EOFError`, `ValueError` or `RuntimeError`."""
        # Copy-on-write, not read-only: numba would compile each kernel again for read-only arrays.
        heads, terms, offsets, totals, sections, inbound, postings, keys = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")) for name in _FILES
        )
        profiles = Profiles(Fingerprints(heads, terms, offsets), totals, sections, inbound)
        return cls(profiles, postings, CentroidIndex.load(folder / _CENTROIDS, heads), keys)
