"""Which articles are worth measuring against an article."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, best_of_rows, offsets_of, owners, run_starts, unit
from indexer.fingerprint.batch import CENTROID_DIMENSIONS, Fingerprints
from indexer.fingerprint.terms import POSITION_WEIGHTS, Kind, kinds, prominence
from indexer.stores.postings import Queries, named
from indexer.stores.snapshot import Snapshot

QUERY_TERMS = 28
_DEPTH = 400
_LINK_DEPTH = 100
_PROBES = 2
_WEIGHT_OF_KIND = np.zeros(16, dtype=np.float32)
_WEIGHT_OF_KIND[[Kind.WORD, Kind.CAPITALISED, Kind.NUMBER, Kind.WHOLE_TEXT]] = 1
_LINK_WEIGHT_OF_KIND = np.zeros(16, dtype=np.float32)
_LINK_WEIGHT_OF_KIND[[Kind.LINK, Kind.NAME, Kind.PARENT]] = 1, 1, 3


@dataclass(frozen=True, slots=True)
class Breadth:
    """How many candidates each way of finding them gives."""

    words: int
    centroids: int
    links: int

    @classmethod
    def affordable(cls, articles: int) -> Self:
        """For a scan. The 40th candidate is rarely the right one, but a small wiki has the time to look."""
        words = int(np.clip(1_200_000 // max(articles, 1), 14, WIDE.words))
        return cls(words, words // 4, max(words // 4, 8))


WIDE = Breadth(64, 16, 16)


def _heaviest(fingerprints: Fingerprints, hashes: Ints, weights: Floats) -> Queries:
    places = np.flatnonzero(weights)
    rows = owners(fingerprints.offsets)[places]
    chosen = best_of_rows(rows, weights[places], QUERY_TERMS)
    offsets = offsets_of(np.bincount(rows[chosen], minlength=len(fingerprints)))
    return Queries(hashes[places[chosen]], weights[places[chosen]], offsets)


def by_words(snapshot: Snapshot, fingerprints: Fingerprints, limit: int) -> Ints:
    terms = fingerprints.terms
    # A term of the highest rarity is in no other article.
    rarities = np.where(terms["rarity"] < 255, terms["rarity"], 0) / np.float32(255)
    weights = prominence(terms) * rarities**2 * _WEIGHT_OF_KIND[kinds(terms)]
    return snapshot.search_terms(_heaviest(fingerprints, terms["hash"], weights), limit + 1, _DEPTH)[0]


def by_centroids(snapshot: Snapshot, fingerprints: Fingerprints, limit: int) -> Ints:
    """Articles with a topic cluster near this article's overall subject."""
    vectors = unit(fingerprints.heads["mean"][:, :CENTROID_DIMENSIONS])
    keys = snapshot.search_centroids(vectors, limit + 1, _PROBES)[0]
    return np.where(vectors.any(axis=1, keepdims=True), keys, -1)


def by_links(snapshot: Snapshot, fingerprints: Fingerprints, limit: int) -> Ints:
    """The articles that this one links to or is a subpage of, and those that link to it."""
    terms, kind = fingerprints.terms, kinds(fingerprints.terms)
    weights = (
        _LINK_WEIGHT_OF_KIND[kind] * POSITION_WEIGHTS[terms["position"]] * (terms["rarity"] < 255) * terms["rarity"]
    )
    hashes = np.where(kind == Kind.NAME, terms["hash"], named(terms["hash"]))
    return snapshot.search_terms(_heaviest(fingerprints, hashes, weights), limit, _LINK_DEPTH)[0]


def find(
    snapshot: Snapshot, fingerprints: Fingerprints, breadth: Breadth, lexical: Ints | None = None
) -> tuple[Ints, Ints]:
    """Distinct (row of `fingerprints`, candidate's key), by row. `lexical` is a search server's BM25 candidates."""
    keys = np.hstack(
        [
            by_words(snapshot, fingerprints, breadth.words) if lexical is None else lexical,
            by_centroids(snapshot, fingerprints, breadth.centroids),
            by_links(snapshot, fingerprints, breadth.links),
        ]
    )
    rows, columns = np.nonzero((keys >= 0) & (keys != fingerprints.keys[:, None]))
    packed = np.sort(rows << 32 | keys[rows, columns])
    packed = packed[run_starts(packed)]
    return packed >> 32, packed & 0xFFFFFFFF
