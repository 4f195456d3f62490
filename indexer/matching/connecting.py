"""Making edges from candidates, and keeping the nearest."""

from collections.abc import Callable, Iterable

import numpy as np

from indexer.arrays import Bools, Ints, Records, best_of_rows, joined, run_starts
from indexer.matching.edge import EDGE, NEIGHBOURS, SHARED, SIDED, Measures, mirror
from indexer.matching.measures import measure
from indexer.matching.network import either_way
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS
from indexer.stores.snapshot import Snapshot

Affinity = Callable[[Measures], Measures]

_CHUNK = 4096
"""Pairs measured at once, so that the arrays of measures stay in the processor's cache."""
_PART = 50_000


def connect(affinity: Affinity | None, left: Profiles, rows: Ints, right: Profiles, right_rows: Ints) -> Records:
    """An unscored edge from each of `rows` to the one of `right_rows` beside it, ranked if `affinity` is given."""
    edges = np.zeros(len(rows), dtype=EDGE)
    for start in range(0, len(rows), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        measures = measure(left, rows[chunk], right, right_rows[chunk])
        edges["shared"][chunk] = np.array([measures[name] for name in SHARED]).T
        edges["sided"][chunk, :, 2:] = np.array([measures[name] for name in SIDED[2:]]).T
        if affinity:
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


def connect_to(snapshot: Snapshot, affinity: Affinity | None, left: Profiles, rows: Ints, keys: Ints) -> Records:
    """Edges to stored articles. Keys that the snapshot does not hold are passed over."""
    located = snapshot.locate(keys)
    return joined([connect(affinity, left, rows[places], right, found) for right, places, found in located])


def set_affinity(edges: Records, affinity: Measures) -> None:
    logits = np.stack([affinity[name] for name in SIDED[:2]])
    edges["affinity"], edges["sided"][:, :, :2] = either_way(either_way(logits)), logits.T


def nearest(edges: Records, limit: int = NEIGHBOURS) -> Records:
    """Each owner's nearest distinct neighbours, by owner and then nearest first. Of two equal edges the first stays."""
    ends = edges["owner"].astype(np.int64) << 32 | edges["other"]
    order = ends.argsort(kind="stable")
    order = order[run_starts(ends[order])]
    # Barred neighbours go last, or a page's many editions would crowd out its real partner.
    closeness = edges["affinity"] - np.float32(100) * edges["barred"]
    chosen: Ints = order[best_of_rows(ends[order] >> 32, closeness[order], limit)]
    return edges.take(chosen)


def nearest_both_ways(edges: Records, each: Callable[..., Iterable[Records]] = map) -> list[Records]:
    """`nearest` of the edges and their mirrors, for one range of owners after another. `each` works as `map` does."""
    parts = len(edges) // _PART + 1
    width = int(max(edges[end].max(initial=0) for end in ("owner", "other"))) // parts + 1

    def by_range(keys: Ints) -> list[Ints]:
        ranges = (keys // width).astype(np.uint16)
        return np.split(ranges.argsort(kind="stable"), np.bincount(ranges, minlength=parts).cumsum()[:-1])

    def choose(outward: Ints, inward: Ints) -> Records:
        return nearest(joined([edges.take(outward), mirror(edges.take(inward))]))

    return list(each(choose, by_range(edges["owner"]), by_range(edges["other"])))
