"""Which articles are worth measuring against an article."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from indexer.arrays import Floats, Ints, Records, best_of_rows, offsets_of, owners, run_starts, unit
from indexer.fingerprint.batch import CENTROID_DIMENSIONS, Fingerprints
from indexer.fingerprint.terms import POSITION_WEIGHTS, Kind, kinds, prominence
from indexer.stores.postings import Queries, named
from indexer.stores.snapshot import Snapshot

QUERY_TERMS = 28
_LINK_DEPTH = 100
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
    depth: int = 600
    """How many postings of a word are read."""
    probes: int = 16
    """How many of FAISS's lists are."""

    @classmethod
    def affordable(cls, articles: int) -> Self:
        """For a scan. The 40th candidate is rarely the right one, but a small wiki has the time to look."""
        words = int(np.clip(1_000_000 // max(articles, 1), 10, WIDE.words))
        return cls(words, words // 4, max(words // 4, 8), min(20 * words, WIDE.depth), words // 10)


WIDE = Breadth(64, 16, 16)


def _heaviest(
    fingerprints: Fingerprints, kind_weights: Floats, weigh: Callable[[Records], Floats]
) -> tuple[Records, Floats, Ints]:
    """Each article's heaviest terms of some kinds, their weights and offsets. The rarest are in no other article."""
    every = fingerprints.terms
    places = np.flatnonzero((kind_weights > 0).take(kinds(every)) & (every["rarity"] < 255))
    terms, rows = every.take(places), owners(fingerprints.offsets)[places]
    weights = weigh(terms) * kind_weights.take(kinds(terms))
    chosen = best_of_rows(rows, weights, QUERY_TERMS)
    return terms.take(chosen), weights[chosen], offsets_of(np.bincount(rows[chosen], minlength=len(fingerprints)))


def _word_weights(terms: Records) -> Floats:
    weights: Floats = prominence(terms) * np.square(terms["rarity"] / np.float32(255))
    return weights


def _link_weights(terms: Records) -> Floats:
    weights: Floats = POSITION_WEIGHTS[terms["position"]] * terms["rarity"]
    return weights


def by_words(snapshot: Snapshot, fingerprints: Fingerprints, breadth: Breadth) -> Ints:
    terms, weights, offsets = _heaviest(fingerprints, _WEIGHT_OF_KIND, _word_weights)
    return snapshot.search_terms(Queries(terms["hash"], weights, offsets), breadth.words + 1, breadth.depth)[0]


def by_centroids(snapshot: Snapshot, fingerprints: Fingerprints, breadth: Breadth) -> Ints:
    """Articles with a topic cluster near this article's overall subject."""
    vectors = unit(fingerprints.heads["mean"][:, :CENTROID_DIMENSIONS])
    keys = snapshot.search_centroids(vectors, breadth.centroids + 1, breadth.probes)[0]
    return np.where(vectors.any(axis=1, keepdims=True), keys, -1)


def by_links(snapshot: Snapshot, fingerprints: Fingerprints, breadth: Breadth) -> Ints:
    """The articles that this one links to or is a subpage of, and those that link to it."""
    terms, weights, offsets = _heaviest(fingerprints, _LINK_WEIGHT_OF_KIND, _link_weights)
    hashes = np.where(kinds(terms) == Kind.NAME, terms["hash"], named(terms["hash"]))
    return snapshot.search_terms(Queries(hashes, weights, offsets), breadth.links, _LINK_DEPTH)[0]


def find(
    snapshot: Snapshot, fingerprints: Fingerprints, breadth: Breadth, lexical: Ints | None = None
) -> tuple[Ints, Ints]:
    """Distinct (row of `fingerprints`, candidate's key), by row. `lexical` is a search server's BM25 candidates."""
    keys = np.hstack(
        [
            by_words(snapshot, fingerprints, breadth) if lexical is None else lexical,
            by_centroids(snapshot, fingerprints, breadth),
            by_links(snapshot, fingerprints, breadth),
        ]
    )
    rows, columns = np.nonzero((keys >= 0) & (keys != fingerprints.keys[:, None]))
    packed = np.sort(rows << 32 | keys[rows, columns])
    packed = packed[run_starts(packed)]
    return packed >> 32, packed & 0xFFFFFFFF
