"""What a reader of one article would want next."""

from dataclasses import dataclass

import numpy as np

from indexer.index import Index
from indexer.relatedness.model import of_edges
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from searchapi.limits import check_limit


@dataclass(slots=True)
class Related:
    id: str
    title: str
    url: str
    score: float
    """The relatedness, from 0 to 1."""
    reason: str


def related(index: Index, entry: Entry, limit: int = 10) -> list[Related]:
    check_limit(limit)
    if not (view := index.view()):
        return []
    edges = neighbours.around(view.catalog, view.generation.number, entry.key)
    edges = edges[~edges["barred"] & (edges["score"] < 0.5)]
    scores = of_edges(edges)
    order = np.argsort(-scores, kind="stable")
    keys = edges["other"][order].tolist()
    entries = articles.entries(view.catalog, keys)
    return [
        Related(found.id, found.title, found.url, round(score, 3), "A near neighbour by words and meaning.")
        for key, score in zip(keys, scores[order].tolist(), strict=True)
        if (found := entries.get(key))
    ][:limit]
