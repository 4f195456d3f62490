"""What a reader of one article would want next: the most related, less copies and all but a few of a series."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from indexer.arrays import Bools, Records, joined
from indexer.index import Index, View
from indexer.matching.edge import NEIGHBOURS, SHARED, SIDED, column
from indexer.matching.model import LIKELY
from indexer.relatedness.alike import worded_alike
from indexer.relatedness.model import edge_measures, shipped
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from indexer.stores.catalog import batches
from indexer.stores.neighbours import Neighbourhood
from searchapi.limits import check_limit

LEAST_RELATEDNESS = 0.05
_LEAST_OUTSIDER = 0.3
"""What lies around a large series is often not related at all."""
_SERIES_SHARE = 0.3
_SMALLEST_SERIES = 3
_OUTSIDERS = 32
_HOLDER_BYTES = 4 * 32
"""A hub may be on the lists of thousands."""
_REMEMBERED = 2048
_FIRST_COSINE, _IDENTICAL = map(SHARED.index, ("first_cosine", "identical"))
_COPIED = SIDED.index("copied")
_REASONS = [SIDED.index(name) for name in ("links_to", "title_shared")]
_LINKS_TO, _TITLE_SHARED = range(2)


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
    known = neighbours.load(view.catalog, view.generation.number, [key])
    stored = neighbours.edges_in(each.edges for each in known.values())
    known |= neighbours.load(view.catalog, view.generation.number, stored["other"][~stored["barred"]].tolist())
    edges, lists = _worth_showing(stored), _Lists.of(known)
    is_all = len(stored) < NEIGHBOURS or stored["barred"].all()
    if is_all or lists.room_for(edges, limit) >= limit:
        found, is_exhausted = _choose(view, edges, lists, limit)
        if is_all or not is_exhausted:
            return found
    more = _worth_showing(_further(view, key, stored, lists, limit))
    more = more.take(np.argsort(worded_alike(more) - column(more, "cosine"))[: max(NEIGHBOURS, 3 * limit - NEIGHBOURS)])
    known |= neighbours.load(view.catalog, view.generation.number, more["other"].tolist())
    outsiders = () if limit > NEIGHBOURS else more["other"].tolist()
    return _choose(view, joined([edges, more]), _Lists.of(known), limit, outsiders)[0]


def _places_for_series(limit: int) -> int:
    return max(1, int(_SERIES_SHARE * limit))


@dataclass(frozen=True, slots=True)
class _Lists:
    """The stored neighbourhoods of an article and of its candidates."""

    edges: Records
    holders: bytes
    is_alike: Bools
    in_series: set[int]

    @classmethod
    def of(cls, known: dict[int, Neighbourhood]) -> Self:
        edges = neighbours.edges_in([each.edges for each in known.values()])
        is_alike = worded_alike(edges)
        look_alikes = Counter(edges["owner"][is_alike].tolist())
        in_series = {key for key, count in look_alikes.items() if count + 1 >= _SMALLEST_SERIES}
        return cls(edges, b"".join([each.holders[:_HOLDER_BYTES] for each in known.values()]), is_alike, in_series)

    def room_for(self, edges: Records, limit: int) -> int:
        """How many of the edges a list could show."""
        members = len(self.in_series.intersection(edges["other"].tolist()))
        return len(edges) - members + min(members, _places_for_series(limit))

    def outsiders(self) -> list[int]:
        """The articles at one more step in either direction that are not known to be of a series, most met first."""
        others = self.edges["other"]
        met = Counter(others[~self.edges["barred"]].tolist() + np.frombuffer(self.holders, dtype="<i4").tolist())
        members = set(others[self.is_alike].tolist())
        return [key for key, _ in met.most_common() if key not in members]


def _further(view: View, key: int, stored: Records, lists: _Lists, limit: int) -> Records:
    """Edges beyond the stored ones: to the neighbours' neighbours or, for a long list, to what a search finds."""
    from indexer.matching import candidates, connecting

    snapshot, seen = view.snapshot, {key, *stored["other"].tolist()}
    profile = snapshot.take(np.array([key]))
    found = [each for each in lists.outsiders() if each not in seen][:_OUTSIDERS]
    if limit > NEIGHBOURS:
        wider = replace(candidates.WIDE, words=2 * limit, centroids=2 * limit // 3, links=32)
        found = list({*found, *candidates.find(snapshot, profile.fingerprints, wider)[1].tolist()} - seen)
    keys = np.array(found if len(profile) else [], dtype=np.int64)
    return connecting.connect_to(snapshot, None, profile, np.zeros_like(keys), keys)


def _repeats(edges: Records) -> Bools:
    """Whether the other end has little for someone who has read the owner."""
    shared = edges["shared"]
    same_subject = (edges["score"] >= LIKELY) & (shared[:, _FIRST_COSINE] > 0.5)
    repeats: Bools = same_subject | (shared[:, _IDENTICAL] > 0) | (edges["sided"][:, 1, _COPIED] > 0.5)
    return repeats


def _worth_showing(edges: Records) -> Records:
    return edges.compress(~(edges["barred"] | _repeats(edges)))


def _choose(
    view: View, edges: Records, lists: _Lists, limit: int, outsiders: Container[int] = ()
) -> tuple[list[Related], bool]:
    """The best of the edges, and whether they ran out while still related enough."""
    keys = edges["other"].tolist()
    measures = edge_measures(edges, lists.edges)
    scores = shipped()(measures).tolist()
    values = np.array([measures[name] for name in RelatedMeasures.__annotations__], dtype=float).T.round(3).tolist()
    sides = edges["sided"].take(_REASONS, axis=2).tolist()
    copies = set(lists.edges.compress(_repeats(lists.edges))[["owner", "other"]].tolist())
    places_for_series, chosen = _places_for_series(limit), dict[int, int]()
    is_exhausted = True
    for row in sorted(range(len(keys)), key=scores.__getitem__, reverse=True):
        key, in_series = keys[row], keys[row] in lists.in_series
        if scores[row] < LEAST_RELATEDNESS or len(chosen) == limit:
            is_exhausted = False
            break
        is_surplus = (in_series and not places_for_series) or (
            copies and any((shown, key) in copies for shown in chosen)
        )
        if not (is_surplus or (scores[row] < _LEAST_OUTSIDER and key in outsiders)):
            chosen[key], places_for_series = row, places_for_series - in_series
    entries = articles.entries(view.catalog, list(chosen))
    found = [
        Related(entry.id, entry.title, entry.url, round(scores[row], 4), _reason(why, *sides[row]), why)
        for key, row in chosen.items()
        if (entry := entries.get(key)) and (why := RelatedMeasures(*values[row]))
    ]
    return found, is_exhausted and len(chosen) < limit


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
