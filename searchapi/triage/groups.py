"""Groups: three or more articles on one subject, which are decided together."""

from collections import Counter
from dataclasses import dataclass

from indexer.index import Index
from indexer.stores import articles
from indexer.stores.articles import Entry
from indexer.stores.neighbours import Position
from searchapi.limits import MAX_RESULTS, check_limit
from searchapi.merges import queue
from searchapi.merges.pairs import Named
from searchapi.merges.queue import Queued
from searchapi.triage.backlog import backlog, queued_with
from searchapi.triage.filters import NO_FILTERS, Filters
from searchapi.triage.standing import Standing
from searchapi.triage.verdicts import current_view

ROWS_A_PAGE = 50


@dataclass(slots=True)
class Member(Named):
    opening: str


@dataclass(slots=True)
class Group:
    members: list[Member]
    """The one that should survive comes first."""
    pairs: list[Queued]
    """The undecided pairs among them, best first."""
    version: int
    """Of the catalog, to send with a verdict as `seen`."""


@dataclass(slots=True)
class Row:
    """A line of the queue as it is shown."""

    cursor: str
    pair: Queued
    group: Group | None


def _group(standing: Standing, keys: frozenset[int]) -> Group | None:
    view = standing.view
    positions, edges = queued_with(view, list(keys))
    places = [place for place in standing.undecided(positions) if keys.issuperset(positions[place][1:])]
    pairs = [pair for _, pair in queue.annotate(standing, [positions[place] for place in places], edges.take(places))]
    pull: Counter[str] = Counter()
    for pair in pairs:
        pull[pair.target.id] += round(1000 * pair.score)
    cards = view.cards(list(keys))
    members = [
        Member(entry.id, entry.title, entry.url, cards[key].opening if key in cards else "")
        for key, entry in sorted(articles.entries(view.catalog, list(keys)).items())
    ]
    return Group(sorted(members, key=lambda each: -pull[each.id]), pairs, view.state.version) if pairs else None


def group_of(index: Index, entry: Entry) -> Group | None:
    standing = Standing(current_view(index))
    found = backlog(standing).groups.get(entry.key)
    return _group(standing, found[1]) if found else None


def groups(index: Index, limit: int = MAX_RESULTS) -> list[Group]:
    """The best groups first."""
    check_limit(limit)
    if not (view := index.view()):
        return []
    standing = Standing(view)
    best = sorted(set(backlog(standing).groups.values()), reverse=True)[:limit]
    return [group for _, keys in best if (group := _group(standing, keys))]


def rows(standing: Standing, after: Position, filters: Filters) -> tuple[list[Row], str | None]:
    """A page of the queue in which a group stands for its pairs, and the cursor of the next."""
    found = queue.waiting(standing, ROWS_A_PAGE + 1, after, filters)
    by_member, shown, lines = backlog(standing).groups, set(), []
    for position, pair in found[:ROWS_A_PAGE]:
        best, keys = by_member.get(position[1], (position, frozenset()))
        if position[2] not in keys:
            lines.append(Row(queue.cursor_at(position), pair, None))
        elif best not in shown and (best < after or filters != NO_FILTERS):
            shown.add(best)
            lines.append(Row(queue.cursor_at(position), pair, _group(standing, keys)))
    return lines, queue.cursor_at(found[-2][0]) if len(found) > ROWS_A_PAGE else None
