"""The inverted index: one sorted array of integers, each packing a term, its BM25 impact and an article's row.

Sorting puts a term's postings together, strongest first. A search may therefore stop early in a long list, which
keeps a series of 200,000 look-alike pages from costing anything quadratic.
"""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from indexer.arrays import Bools, Floats, Ints, lengths_of, owners, run_lengths, run_starts
from indexer.compiled import kernel, prefetch
from indexer.errors import TooLarge
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.terms import POSITION_WEIGHTS, Kind, kinds

Postings = NDArray[np.uint64]

MAX_ROWS = 1 << 24
_ROW_MASK = MAX_ROWS - 1
_K1, _B = 2.0, 0.75
_CHUNK = 2048
_EDGES = np.array([0, 0xFFFFFFFF], dtype=np.uint64)
_spare_scratch: list[tuple[Floats, Ints]] = []
"""A search leaves its totals at zero again, and fresh pages would cost more than the search does."""


@dataclass(frozen=True, slots=True)
class Queries:
    """Weighted terms for many searches at once."""

    hashes: Ints
    weights: Floats
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1


def named(hashes: Ints) -> Ints:
    """Where the articles that bear these names are filed, apart from the articles that link to them."""
    return hashes ^ np.uint32(1)


def average_length(fingerprints: Fingerprints) -> float:
    return len(fingerprints.terms) / max(len(fingerprints), 1)


def invert(fingerprints: Fingerprints, usual_length: float) -> Postings:
    if len(fingerprints) > MAX_ROWS:
        raise TooLarge(f"An index holds at most {MAX_ROWS:,} articles.")
    postings = np.empty(len(fingerprints.terms), dtype=np.uint64)
    for start in range(0, len(fingerprints), _CHUNK):
        chunk = fingerprints.slice(start, start + _CHUNK)
        terms, rows, kind = chunk.terms, owners(chunk.offsets), kinds(chunk.terms)
        damping = (_K1 * (1 - _B + _B * lengths_of(chunk.offsets) / max(usual_length, 1))).astype(np.float32)
        frequency = terms["count"] + 2 * np.maximum(POSITION_WEIGHTS[terms["position"]] - 1, 0)
        weakness = (255 * damping[rows] / (frequency + damping[rows])).astype(np.uint32)
        halves = postings[fingerprints.offsets[start] :][: len(terms)].view("<u4").reshape(-1, 2)
        halves[:, 0] = weakness << 24 | (rows + start).astype(np.uint32)
        halves[:, 1] = np.where(kind == Kind.NAME, named(terms["hash"]), terms["hash"])
    postings.sort()
    return postings


def _places(postings: Postings, hashes: Ints, edges: Postings) -> Ints:
    """Terms × `edges`: where each term's postings start, and where they stop."""
    order = hashes.argsort()  # sorted needles stay in the processor's cache
    places = np.empty((len(hashes), len(edges)), dtype=np.int64)
    places[order] = postings.searchsorted(hashes[order, None].astype(np.uint64) << np.uint64(32) | edges)
    return places


def count_holders(postings: Postings, hashes: Ints) -> Ints:
    starts, stops = _places(postings, hashes, _EDGES).T
    counts: Ints = stops - starts
    return counts


def holders(postings: Postings, digest: int) -> Ints:
    """The rows of the articles that hold a term."""
    ((start, stop),) = _places(postings, np.array([digest], dtype=np.uint32), _EDGES)
    return (postings[start:stop] & np.uint64(_ROW_MASK)).astype(np.int64)


def group(hashes: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct hashes, how often each occurs, and the order that sorts them all: `np.unique`, five times faster."""
    halves = np.empty((len(hashes), 2), dtype="<u4")
    halves[:, 0], halves[:, 1] = np.arange(len(hashes), dtype=np.uint32), hashes
    halves.view(np.uint64).reshape(-1).sort()
    starts = run_starts(halves[:, 1])
    return halves[starts, 1], run_lengths(starts, len(hashes)), halves[:, 0]


@kernel
def _search(
    postings: Ints,
    starts: Ints,
    depth: int,
    hashes: Ints,
    weights: Floats,
    offsets: Ints,
    allowed: Bools,
    totals: Floats,
    touched: Ints,
    rows: Ints,
    scores: Floats,
) -> None:
    # Indices are unsigned, since numba checks each signed one for being negative, which doubles the time.
    last = rows.shape[1] - 1
    for query in range(len(offsets) - 1):
        count = np.uint64(0)
        for term in range(offsets[query], offsets[query + 1]):
            weight, coming = weights[term] / np.float32(256), starts[min(term + 2, len(starts) - 1)]
            prefetch(postings, coming, coming + 32)
            digest = hashes[term]
            for posting in postings[starts[term] : starts[term] + depth]:
                if (posting >> 32) & 0xFFFFFFFF != digest:
                    break
                row = np.uint64(posting & _ROW_MASK)
                touched[count] = row
                count += np.uint64(totals[row] == 0)
                totals[row] += weight * np.float32(256 - ((posting >> 24) & 255))
        least = np.float32(0)
        for row in touched[:count]:
            score, totals[row] = totals[row], 0
            if score > least and allowed[row]:
                place = last
                while place and scores[query, place - 1] < score:
                    scores[query, place], rows[query, place] = scores[query, place - 1], rows[query, place - 1]
                    place -= 1
                scores[query, place], rows[query, place] = score, row
                least = scores[query, last]


def _take_scratch(rows: int) -> tuple[Floats, Ints]:
    with suppress(IndexError):
        if len((scratch := _spare_scratch.pop())[0]) >= rows:
            return scratch
    return np.zeros(rows, dtype=np.float32), np.empty(rows + 1, dtype=np.uint32)


def search(postings: Postings, queries: Queries, allowed: Bools, limit: int, depth: int) -> tuple[Ints, Floats]:
    """Each query's best `limit` rows, padded with -1, and their scores, from the first `depth` postings of a term."""
    starts, hashes = _places(postings, queries.hashes, _EDGES[:1]).ravel(), queries.hashes.astype(np.int64)
    rows = np.full((len(queries), limit), -1, dtype=np.int64)
    scores = np.zeros(rows.shape, dtype=np.float32)
    scratch = _take_scratch(len(allowed))
    weights = np.maximum(queries.weights, np.float32(1e-6))  # a total of zero means "not seen yet"
    _search(postings.view(np.int64), starts, depth, hashes, weights, queries.offsets, allowed, *scratch, rows, scores)
    _spare_scratch.append(scratch)
    return rows, scores
