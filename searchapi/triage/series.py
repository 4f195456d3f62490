"""Series: articles that are worded alike but are about different things, and the editions of one page."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from indexer.arrays import Ints, run_starts
from indexer.errors import NotFound
from indexer.index import Index, View
from indexer.matching.edge import SHARED
from indexer.matching.model import WORTH_READING
from indexer.relatedness.alike import worded_alike
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from indexer.text.parse import parse
from searchapi.limits import MAX_RESULTS, check_limit
from searchapi.merges import queue
from searchapi.merges.pairs import Named
from searchapi.merges.queue import Queued
from searchapi.triage import history, verdicts
from searchapi.triage.backlog import backlog, kept, queued_with
from searchapi.triage.history import Verdict
from searchapi.triage.skeleton import MAX_MEMBERS, Skeleton, find_skeleton
from searchapi.triage.standing import Standing
from searchapi.triage.verdicts import UNSIGNED, Recorded, Signature, current_view

_SAME_TITLE = 0.9
_EXAMPLES = 6
_TITLE = SHARED.index("title_cosine")

Kind = Literal["pattern", "editions"]


@dataclass(slots=True)
class Series:
    id: str
    """Of its oldest member. Any member's id finds it."""
    name: str
    kind: Kind
    size: int
    members: list[Named]
    """Some of them, in the order of `skeleton.members`."""
    skeleton: Skeleton
    verdict: Verdict | None
    """The one that marks all its present members distinct."""


@dataclass(slots=True)
class SeriesPage:
    results: list[Series]
    total: int


@dataclass(slots=True)
class SeriesDetail:
    series: Series
    pairs: list[Queued]
    """The best undecided pairs among its members. Marking it distinct leaves the likely ones in the queue."""
    version: int
    """Of the catalog, to send with a verdict as `seen`."""


def _found(view: View) -> list[tuple[Kind, Ints]]:
    """Each series' keys in order, largest series first."""
    return kept(view, "series", view.state.matched, lambda: _find(view))


def _find(view: View) -> list[tuple[Kind, Ints]]:
    alike, barred = [np.zeros((2, 0), np.int32)], [np.zeros((2, 0), np.int32)]
    for edges in neighbours.every_list(view.catalog, view.generation.number):
        ends, is_alike = np.stack([edges["owner"], edges["other"]]), worded_alike(edges)
        alike.append(ends[:, is_alike & ~edges["barred"] & (edges["score"] < WORTH_READING)])
        barred.append(ends[:, edges["barred"] & is_alike & (edges["shared"][:, _TITLE] >= _SAME_TITLE)])
    found: list[tuple[Kind, Ints]] = [("pattern", keys) for keys in _components(np.hstack(alike), 3)]
    found += [("editions", keys) for keys in _components(_across_editions(view, np.hstack(barred)), 2)]
    return sorted(found, key=lambda each: (-len(each[1]), each[1][0]))


def _across_editions(view: View, ends: Ints) -> Ints:
    editions = np.zeros(ends.size, np.uint32)
    for profiles, places, rows in view.snapshot.locate(ends.ravel()):
        editions[places] = profiles.fingerprints.heads["edition"][rows]
    ours, theirs = editions.reshape(2, -1)
    return ends[:, ours != theirs]


def _components(ends: Ints, least: int) -> list[Ints]:
    keys, places = np.unique(ends.ravel(), return_inverse=True)
    if not len(keys):
        return []
    links = sparse.coo_array((np.ones(ends.shape[1], bool), tuple(places.reshape(2, -1))), shape=(len(keys),) * 2)
    labels = connected_components(links, directed=False)[1]
    order = np.argsort(labels, kind="stable")
    return [part for part in np.split(keys[order], run_starts(labels[order])[1:]) if len(part) >= least]


def _holding(view: View, entry: Entry, kind: Kind | None) -> tuple[Kind, list[int]]:
    for found, keys in _found(view):
        if kind in (None, found) and entry.key in keys:
            return found, keys.tolist()
    raise NotFound(f"“{entry.title or entry.id}” is in no series.")


def _describe(standing: Standing, kind: Kind, keys: list[int], shown: list[int]) -> Series | None:
    catalog = standing.view.catalog
    pages = [each.article for each in articles.load(catalog, shown) if each.article]
    examples = articles.entries(catalog, keys[:_EXAMPLES])
    if not pages or not examples:
        return None
    first = examples[min(examples)]
    action = verdicts.marking(standing, keys)
    return Series(
        first.id,
        (first.title or first.id) + (" and the like" if kind == "pattern" else ""),
        kind,
        len(keys),
        [Named(page.id, page.title, page.url) for page in pages],
        find_skeleton([parse(page).text for page in pages]),
        history.verdicts_of(standing, [action])[0] if action else None,
    )


def every_series(index: Index, limit: int = 20, offset: int = 0) -> SeriesPage:
    """Largest first."""
    check_limit(limit)
    if not (view := index.view()):
        return SeriesPage([], 0)
    standing, found = Standing(view), _found(view)
    chosen = [(kind, keys.tolist()) for kind, keys in found[offset : offset + limit]]
    described = (_describe(standing, kind, keys, keys[:_EXAMPLES]) for kind, keys in chosen)
    return SeriesPage([each for each in described if each], len(found))


def series_of(index: Index, entry: Entry, offset: int = 0, kind: Kind | None = None) -> SeriesDetail:
    """With a page of members that starts at `offset`. An article can be in one series of each kind."""
    standing = Standing(view := current_view(index))
    kind, keys = _holding(view, entry, kind)
    if not (series := _describe(standing, kind, keys, keys[offset : offset + MAX_MEMBERS])):
        raise NotFound("The series has no more members.")
    members = set(keys)
    inside = [each for each in backlog(standing).positions if members.issuperset(each[1:])][:MAX_RESULTS]
    positions, edges = queued_with(view, [low for _, low, _ in inside])
    places = [place for place, each in enumerate(positions) if each in inside]
    pairs = queue.annotate(standing, [positions[place] for place in places], edges.take(places))
    return SeriesDetail(series, [pair for _, pair in pairs], view.state.version)


def mark_distinct(index: Index, entry: Entry, by: Signature = UNSIGNED, kind: Kind | None = None) -> Recorded:
    """Marks the series that the article is in. Members that joined or changed after `by.seen` are left out."""
    view = current_view(index)
    members = articles.entries(view.catalog, _holding(view, entry, kind)[1])
    keys = sorted(key for key, member in members.items() if by.seen is None or member.version <= by.seen)
    return verdicts.mark_distinct(index, keys if len(keys) > 1 else sorted(members), by)
