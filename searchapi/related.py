"""What a reader of one article would want next: the most related, less copies and all but a few of a series."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from indexer.arrays import Bools, Records
from indexer.index import Index, View
from indexer.matching.edge import NEIGHBOURS, SHARED, SIDED
from indexer.relatedness.alike import worded_alike
from indexer.relatedness.model import edge_measures, shipped
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from indexer.stores.catalog import batches
from searchapi.limits import check_limit

LEAST_RELATEDNESS = 0.05
_SERIES_SHARE = 0.3
_SMALLEST_SERIES = 3
_WIDER = 60
_REMEMBERED = 2048
_FIRST_COSINE, _IDENTICAL = map(SHARED.index, ("first_cosine", "identical"))
_COPIED, _LINKS_TO, _TITLE_SHARED = map(SIDED.index, ("copied", "links_to", "title_shared"))


@dataclass(frozen=True, slots=True)
class RelatedMeasures:
    similarity_index: float
    jaccard: float
    cosine: float
    mean_cosine: float
    company: float
    """How far the two have the same neighbours: 0 if they share none, and about 1 if they share many close ones."""


@dataclass(frozen=True, slots=True)
class Related:
    id: str
    title: str
    url: str
    score: float
    """The relatedness, from 0 to 1."""
    reason: str
    measures: RelatedMeasures


def related(index: Index, entry: Entry, limit: int = 10) -> list[Related]:
    check_limit(limit)
    if not (view := index.view()):
        return []
    # Readers ask about the same few pages again and again. Any change to the index changes the state.
    remembered = view.generation.part("related", lambda: lru_cache(_REMEMBERED)(related_in))
    return list(remembered(view, entry.key, limit))


def all_related(index: Index, limit: int = 10) -> Iterator[tuple[Entry, list[Related]]]:
    """Every article with its related ones, oldest first."""
    check_limit(limit)
    if view := index.view():
        for keys in batches(view.snapshot.keys().tolist()):
            for key, entry in sorted(articles.entries(view.catalog, keys).items()):
                yield entry, related_in(view, key, limit)


def related_in(view: View, key: int, limit: int) -> list[Related]:
    """The stored neighbours are enough, unless a series, copies or a high limit leave too few of them."""
    edges = neighbours.lists(view.catalog, view.generation.number, [key])
    found, is_exhausted = _choose(view, edges, edges, limit)
    if is_exhausted and len(edges) >= NEIGHBOURS and not edges["barred"].all():
        found, _ = _choose(view, _with_more(view, key, edges, max(2 * limit, _WIDER)), edges, limit)
    return found


def _with_more(view: View, key: int, stored: Records, breadth: int) -> Records:
    """An article's stored edges, and unscored ones to about `breadth` more candidates."""
    from indexer.matching import candidates, connecting

    snapshot = view.snapshot
    profile = snapshot.take(np.array([key]))
    wider = replace(candidates.WIDE, words=breadth, centroids=breadth // 3, links=32)
    rows, keys = candidates.find(snapshot, profile.fingerprints, wider)
    new = ~np.isin(keys, stored["other"])
    more = connecting.connect_to(snapshot, view.generation.model.affinity, profile, rows[new], keys[new])
    return np.concatenate([stored, more])


def _repeats(edges: Records) -> Bools:
    """Whether the other end has little for someone who has read the owner."""
    shared = edges["shared"]
    same_subject = (edges["score"] >= 0.5) & (shared[:, _FIRST_COSINE] > 0.5)
    repeats: Bools = same_subject | (shared[:, _IDENTICAL] > 0) | (edges["sided"][:, 1, _COPIED] > 0.5)
    return repeats


def _choose(view: View, edges: Records, own: Records, limit: int) -> tuple[list[Related], bool]:
    """The best of the edges, and whether they ran out while still related enough. `own` are the stored ones."""
    edges = edges[~(edges["barred"] | _repeats(edges))]
    keys = edges["other"].tolist()
    lists = neighbours.lists(view.catalog, view.generation.number, keys)
    entries = articles.entries(view.catalog, keys)
    measures = edge_measures(edges, neighbours.edges_in([own.tobytes(), lists.tobytes()]))
    scores = shipped()(measures).tolist()
    values = np.array([measures[name] for name in RelatedMeasures.__annotations__], dtype=float).T.round(3).tolist()
    sides = edges["sided"].tolist()
    copies = set(lists[["owner", "other"]][_repeats(lists)].tolist())
    look_alikes = Counter(lists["owner"][worded_alike(lists)].tolist())
    chosen: dict[int, Related] = {}
    places_for_series = max(1, int(_SERIES_SHARE * limit))
    for row in sorted(range(len(keys)), key=lambda row: -scores[row]):
        key = keys[row]
        if scores[row] < LEAST_RELATEDNESS or len(chosen) == limit:
            return list(chosen.values()), False
        in_series = look_alikes[key] + 1 >= _SMALLEST_SERIES
        if (in_series and not places_for_series) or any((shown, key) in copies for shown in chosen):
            continue
        if entry := entries.get(key):
            places_for_series -= in_series
            why = RelatedMeasures(*values[row])
            chosen[key] = Related(
                entry.id, entry.title, entry.url, round(scores[row], 4), _reason(why, *sides[row]), why
            )
    return list(chosen.values()), len(chosen) < limit


def _reason(measures: RelatedMeasures, ours: list[float], theirs: list[float]) -> str:
    if measures.jaccard > 0.5:
        return f"Worded alike: the two share {measures.jaccard:.0%} of their words."
    if ours[_LINKS_TO] and theirs[_LINKS_TO]:
        tie = "The two link to each other"
    elif ours[_LINKS_TO] or theirs[_LINKS_TO]:
        tie = "This article links to it" if ours[_LINKS_TO] else "It links to this article"
    elif theirs[_TITLE_SHARED] > 0.99:
        tie = "This article mentions its subject"
    elif ours[_TITLE_SHARED] > 0.99:
        tie = "It mentions this article’s subject"
    else:
        tie = "They share key words" if measures.cosine > 0.1 else "They share few key words"
    if measures.mean_cosine > 0.5:
        return f"{tie}; they are close in meaning."
    return f"{tie}; the same articles are near both." if measures.company > 0.3 else f"{tie}."
