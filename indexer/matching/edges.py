"""Edges: each article's nearest neighbours, with the measures that scoring and explaining a pair need."""

import numpy as np

from indexer.arrays import Bools, Floats, Ints, Records, best_of_rows, run_starts
from indexer.matching.measures import Measures, measure
from indexer.matching.network import Network, either_way
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS
from indexer.stores.snapshot import Snapshot

NEIGHBOURS = 16
SHARED = (
    *("similarity_index", "jaccard", "cosine", "mean_cosine", "first_cosine", "lead_cosine", "title_cosine"),
    *("identical", "rarest_amount", "rare_sentences_amount"),
)
SIDED = (
    *("affinity", "contained", "copied", "words_shared", "first_shared", "title_shared"),
    *("section", "section_cosine", "links_to", "size", "inbound"),
)
EDGE = np.dtype(
    [
        ("owner", "<i4"),
        ("other", "<i4"),
        ("affinity", "<f4"),  # either way
        ("score", "<f4"),  # the probability of a merge
        ("outward", "?"),  # whether the owner would go into the other
        ("barred", "?"),  # a disambiguation page, an empty page, or two editions
        ("shared", "<f2", len(SHARED)),
        ("sided", "<f2", (2, len(SIDED))),  # the owner's, then the other's
    ]
)
_CHUNK = 4096
"""Pairs measured at once, so that the arrays of measures stay in the processor's cache."""


def connect(affinity: Network, left: Profiles, rows: Ints, right: Profiles, right_rows: Ints) -> Records:
    """An unscored edge from each of the `rows` to the one of `right_rows` beside it."""
    edges = np.zeros(len(rows), dtype=EDGE)
    for start in range(0, len(rows), _CHUNK):
        chunk = slice(start, start + _CHUNK)
        measures = measure(left, rows[chunk], right, right_rows[chunk])
        measures["affinity"] = affinity(measures)
        pack(measures, edges[chunk])
    ours, theirs = left.fingerprints, right.fingerprints
    edges["owner"], edges["other"] = ours.keys[rows], theirs.keys[right_rows]
    editions = ours.heads["edition"][rows], theirs.heads["edition"][right_rows]
    edges["barred"] = (editions[0] != editions[1]) | _is_no_article(left, rows) | _is_no_article(right, right_rows)
    return edges


def _is_no_article(profiles: Profiles, rows: Ints) -> Bools:
    is_empty = profiles.totals[rows, COLUMNS["whole_text"]] == 0
    return np.logical_or(profiles.fingerprints.heads["disambiguation"][rows], is_empty)


def connect_to(snapshot: Snapshot, affinity: Network, left: Profiles, rows: Ints, keys: Ints) -> Records:
    """Edges to stored articles. Keys that the snapshot does not hold are passed over."""
    located = snapshot.locate(keys)
    return np.concatenate([connect(affinity, left, rows[places], right, found) for right, places, found in located])


def pack(measures: Measures, edges: Records) -> None:
    edges["affinity"] = either_way(measures["affinity"])
    edges["shared"] = np.stack([measures[name] for name in SHARED]).T
    edges["sided"] = np.stack([measures[name] for name in SIDED]).T


def unpack(edges: Records) -> Measures:
    shared = np.ascontiguousarray(edges["shared"].T, dtype=np.float32)
    sided = np.ascontiguousarray(edges["sided"].T, dtype=np.float32)
    return dict(zip(SHARED, shared, strict=True)) | dict(zip(SIDED, sided, strict=True))


def mirror(edges: Records) -> Records:
    """The same edges as seen from their other ends."""
    mirrored = edges.copy()
    mirrored["owner"], mirrored["other"] = edges["other"], edges["owner"]
    mirrored["outward"], mirrored["sided"] = ~edges["outward"], edges["sided"][:, ::-1]
    return mirrored


def _nearest(owner: Ints, other: Ints, affinity: Floats, barred: Bools) -> Ints:
    order = np.argsort(owner.astype(np.int64) << 32 | other, kind="stable")
    order = order[run_starts(owner[order].astype(np.int64) << 32 | other[order])]
    # Barred neighbours go last, or a page's many editions would crowd out its real partner.
    return order[best_of_rows(owner[order], affinity[order] - 100 * barred[order], NEIGHBOURS)]


def nearest(edges: Records) -> Records:
    """Each owner's nearest distinct neighbours, by owner and then nearest first. Of two equal edges the first stays."""
    return edges.take(_nearest(edges["owner"], edges["other"], edges["affinity"], edges["barred"]))


def nearest_both_ways(edges: Records) -> Records:
    """`nearest` of the edges and their mirrors, without making the mirrors that would not stay."""
    ends = np.concatenate([edges["owner"], edges["other"]]), np.concatenate([edges["other"], edges["owner"]])
    chosen = _nearest(*ends, np.tile(edges["affinity"], 2), np.tile(edges["barred"], 2))
    kept, mirrored = edges.take(chosen, mode="wrap"), np.flatnonzero(chosen >= len(edges))
    kept.put(mirrored, mirror(kept.take(mirrored)))
    return kept
