"""What one article, or a draft, should be merged with."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from indexer.arrays import Records, joined
from indexer.article import Article
from indexer.index import Index, View
from indexer.matching.edge import NEIGHBOURS
from indexer.matching.model import WORTH_READING
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from searchapi.limits import MAX_RESULTS, check_limit, check_score
from searchapi.merges.pairs import DRAFT_KEY, Described, Named, describe
from searchapi.merges.reasons import Explanation
from searchapi.triage.standing import without_distinct

DRAFT_ID = "(draft)"
"""The id of a draft that is no version of a stored article."""


@dataclass
class Duplicate(Explanation, Named):
    role: Literal["source", "target"]
    """`target` if the article that was asked about would go into this one."""


def as_duplicate(key: int, described: Described) -> Duplicate:
    is_source = described.source.key == key
    other = described.target if is_source else described.source
    return Duplicate(
        other.id, other.title, other.url, role="target" if is_source else "source", **described.pair.fields()
    )


def duplicates(index: Index, entry: Entry, limit: int = 10, min_score: float = WORTH_READING) -> list[Duplicate]:
    check_limit(limit)
    check_score(min_score)
    if not (view := index.view()):
        return []
    edges = neighbours.around(view.catalog, view.generation.number, entry.key)
    if limit > len(edges) >= NEIGHBOURS and edges["score"][-1] >= min_score:
        edges = _with_more(view, entry, edges)
    return _best(view, entry, without_distinct(view, edges.compress(edges["score"] >= min_score)), limit, min_score)


def check(
    index: Index, draft: Article, limit: int = 10, min_score: float = WORTH_READING, replaces: Entry | None = None
) -> list[Duplicate]:
    """For an unstored article. The one that it `replaces`, or that has its id, is neither result nor rival."""
    from indexer.fingerprint.page import Page
    from indexer.work.asking import ask

    check_limit(limit)
    check_score(min_score)
    if not (view := index.view()):
        return []
    replaces = replaces or articles.with_ids(view.catalog, [draft.id]).get(draft.id)
    page = Page.of(draft, replaces.key if replaces else DRAFT_KEY)
    edges = ask(view, view.snapshot.weigh(view.generation.fingerprinter.fingerprint([page])), limit, page)
    edges = without_distinct(view, edges, page.document) if replaces else edges
    return _best(
        view, Entry(page.key, draft.id, draft.title, "", "", 0, 0), edges, limit, min_score, {page.key: page.outline()}
    )


def _with_more(view: View, entry: Entry, stored: Records) -> Records:
    from indexer.work.asking import ask

    more = ask(view, view.snapshot.take(np.array([entry.key])), MAX_RESULTS)
    edges = joined([stored, more[~np.isin(more["other"], stored["other"])]])
    return edges.take(np.argsort(-edges["score"], kind="stable"))


def _best(
    view: View, entry: Entry, edges: Records, limit: int, min_score: float, outlines: dict[int, list[str]] | None = None
) -> list[Duplicate]:
    edges = edges.compress(edges["score"] >= min_score)
    found: list[Described] = []
    while len(found) < limit and len(edges):
        batch, edges = edges[: limit - len(found)], edges[limit - len(found) :]
        found += describe(view, batch, [entry], outlines)
    return [as_duplicate(entry.key, each) for each in found]
