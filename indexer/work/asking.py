"""Scoring pairs on request, against the stored neighbourhoods, without changing them."""

import numpy as np

from indexer.arrays import Records, joined
from indexer.fingerprint.page import Page
from indexer.index import View
from indexer.matching import connecting
from indexer.matching.edge import NEIGHBOURS
from indexer.matching.neighbourhood import Summaries
from indexer.matching.overlap import Profiles
from indexer.stores import neighbours
from indexer.work.rematching import search_edges


def ask(view: View, profile: Profiles, limit: int, page: Page | None = None) -> Records:
    """The scored edges of one article, likeliest first. `page` is needed for one that is not stored."""
    generation = view.generation
    found = search_edges(generation, view.snapshot, profile, [page] if page else None)
    edges = connecting.nearest(found, max(limit, NEIGHBOURS))
    lists = joined([edges[:NEIGHBOURS], neighbours.lists(view.catalog, generation.number, edges["other"].tolist())])
    generation.model.score(edges, Summaries.of(lists.take(np.argsort(lists["owner"], kind="stable"))))
    return edges.take(np.argsort(-edges["score"], kind="stable"))


def edge_between(view: View, a: int, b: int) -> Records:
    """The scored edge from one stored article to another, or none if either has no fingerprint yet."""
    generation, snapshot = view.generation, view.snapshot
    lists = neighbours.lists(view.catalog, generation.number, [a, b])
    stored = lists[np.isin(lists["other"], [a, b])]
    if len(stored) and a != b:
        return stored[:1]
    profile = snapshot.take(np.array([a]))
    edge = connecting.connect_to(
        snapshot, generation.model.affinity, profile, np.arange(len(profile)), np.full(len(profile), b)
    )
    generation.model.score(edge, Summaries.of(lists))
    return edge
