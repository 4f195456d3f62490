"""Making edges from candidates, and keeping the nearest."""

from collections.abc import Callable

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Records, best_of_rows, run_starts
from indexer.matching.edge import EDGE, NEIGHBOURS, SHARED, SIDED, Measures, mirror
from indexer.matching.measures import measure
from indexer.matching.network import either_way
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS
from indexer.stores.snapshot import Snapshot

Affinity = Callable[[Measures], Measures]

_CHUNK = 4096
"""Pairs measured at once, so that the arrays of measures stay in the processor's cache."""


def connect(affinity: Affinity, left: Profiles, rows: Ints, right: Profiles, right_rows: Ints) -> Records:
    """An unscored edge from each of the `rows` to the one of `right_rows` beside it."""
    edges = np.zeros(len(rows), dtype=EDGE)
    for start in range(0, len(rows), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        measures = measure(left, rows[chunk], right, right_rows[chunk])
        edges["shared"][chunk] = np.stack([measures[name] for name in SHARED]).T
        edges["sided"][chunk, :, 2:] = np.stack([measures[name] for name in SIDED[2:]]).T
        set_affinity(edges[chunk], affinity(measures))
    ours, theirs = left.fingerprints, right.fingerprints
    edges["owner"], edges["other"] = ours.keys[rows], theirs.keys[right_rows]
    editions = ours.heads["edition"][rows], theirs.heads["edition"][right_rows]
    edges["barred"] = (editions[0] != editions[1]) | _is_no_article(left, rows) | _is_no_article(right, right_rows)
    return edges


def _is_no_article(profiles: Profiles, rows: Ints) -> Bools:
    is_empty = profiles.totals[rows, COLUMNS["whole_text"]] == 0
    barred: Bools = (profiles.fingerprints.heads["disambiguation"][rows] > 0) | is_empty
    return barred


def connect_to(snapshot: Snapshot, affinity: Affinity, left: Profiles, rows: Ints, keys: Ints) -> Records:
    """Edges to stored articles. Keys that the snapshot does not hold are passed over."""
    located = snapshot.locate(keys)
    return np.concatenate([connect(affinity, left, rows[places], right, found) for right, places, found in located])


def set_affinity(edges: Records, affinity: Measures) -> None:
    logits = np.stack([affinity[name] for name in SIDED[:2]])
    edges["affinity"], edges["sided"][:, :, :2] = either_way(either_way(logits)), logits.T


def _nearest(owner: Ints, other: Ints, affinity: Floats, barred: Bools, limit: int = NEIGHBOURS) -> Ints:
    order = np.argsort(owner.astype(np.int64) << 32 | other, kind="stable")
    order = order[run_starts(owner[order].astype(np.int64) << 32 | other[order])]
    # Barred neighbours go last, or a page's many editions would crowd out its real partner.
    return order[best_of_rows(owner[order], affinity[order] - 100 * barred[order], limit)]


def nearest(edges: Records, limit: int = NEIGHBOURS) -> Records:
    """Each owner's nearest distinct neighbours, by owner and then nearest first. Of two equal edges the first stays."""
    return edges.take(_nearest(edges["owner"], edges["other"], edges["affinity"], edges["barred"], limit))


def nearest_both_ways(edges: Records) -> Records:
    """`nearest` of the edges and their mirrors, without making the mirrors that would not stay."""
    ends = np.concatenate([edges["owner"], edges["other"]]), np.concatenate([edges["other"], edges["owner"]])
    chosen = _nearest(*ends, np.tile(edges["affinity"], 2), np.tile(edges["barred"], 2))
    kept, mirrored = edges.take(chosen, mode="wrap"), np.flatnonzero(chosen >= len(edges))
    kept.put(mirrored, mirror(kept.take(mirrored)))
    return kept
