"""The queue: undecided pairs, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from indexer.arrays import Records
from indexer.article import fold
from indexer.errors import BadInput
from indexer.index import Index, View
from indexer.matching.model import WORTH_READING
from indexer.stores import neighbours
from indexer.stores.cards import Card
from indexer.stores.neighbours import Position
from searchapi.limits import MAX_PAIRS, check_limit, check_score
from searchapi.merges.pairs import Named, Pair, describe
from searchapi.triage import history
from searchapi.triage.backlog import queued_with
from searchapi.triage.filters import BANDS, NO_FILTERS, Filters
from searchapi.triage.history import Verdict
from searchapi.triage.ledger import unordered
from searchapi.triage.standing import Standing

_FEW_ARTICLES = 2000
"""Up to this many, it is quicker to look up each one's pairs than to read the queue for them."""
_MOST_AT_ONCE = 5000


@dataclass
class Queued(Pair):
    tagged: bool
    """Whether an editor has put a banner on one of the two that proposes merging them."""
    earlier: Verdict | None
    """The latest verdict. In the queue it is one that lapsed when a side was largely rewritten."""


@dataclass(slots=True)
class QueuePage:
    results: list[Queued]
    next: str | None
    """The cursor of the next page."""


def cursor_at(position: Position) -> str:
    return "_".join(map(repr, position))


def position_at(cursor: str | None) -> Position:
    if not cursor:
        return neighbours.START
    try:
        score, low, high = cursor.split("_")
        position = float(score), int(low), int(high)
    except ValueError:
        position = None
    if not position or not 0 <= position[0] <= 1 or not 0 <= position[1] <= position[2] < 2**31:
        raise BadInput("The cursor is not one that a page of pairs gave.")
    return position


def pairs(
    index: Index,
    limit: int = 50,
    min_score: float | None = None,
    cursor: str | None = None,
    filters: Filters = NO_FILTERS,
) -> QueuePage:
    """Without `min_score` or a band, only the pairs that are worth reading."""
    check_limit(limit, MAX_PAIRS)
    check_score(min_score or 0)
    after, view = position_at(cursor), index.view()
    found = waiting(Standing(view), limit + 1, after, filters, min_score) if view else []
    more = len(found) > limit
    return QueuePage([pair for _, pair in found[:limit]], cursor_at(found[limit - 1][0]) if more else None)


def many_pairs(index: Index, limit: int | None, min_score: float | None, filters: Filters) -> QueuePage:
    """As many pages as it takes. Without a `limit`, all of them."""
    found = QueuePage([], None)
    while wanted := min(limit - len(found.results), MAX_PAIRS) if limit else MAX_PAIRS:
        page = pairs(index, wanted, min_score, found.next, filters)
        found.results += page.results
        found.next = page.next
        if not page.next:
            break
    return found


def waiting(
    standing: Standing, limit: int, after: Position, filters: Filters, min_score: float | None = None
) -> list[tuple[Position, Queued]]:
    """The first undecided pairs after a position."""
    least, above = BANDS[filters.band] if filters.band else (WORTH_READING if min_score is None else 0, 2.0)
    least, after = max(least, min_score or 0), min(after, (above, 0, 0))
    found: list[tuple[Position, Queued]] = []
    for positions, edges in _passing(standing.view, least, after, filters.keys(standing.view), limit):
        places = standing.undecided(positions)
        while places and (wanted := limit - len(found)):
            batch, places = places[:wanted], places[wanted:]
            found += annotate(standing, [positions[place] for place in batch], edges.take(batch))
        if len(found) == limit:
            break
    return found


def _passing(
    view: View, least: float, after: Position, keys: set[int] | None, size: int
) -> Iterator[tuple[list[Position], Records]]:
    """The queue in order, in growing stretches."""

    def only(places: list[int]) -> tuple[list[Position], Records]:
        return [positions[place] for place in places], edges.take(places)

    if keys is not None and len(keys) <= _FEW_ARTICLES:
        positions, edges = queued_with(view, list(keys))
        yield only([place for place, each in enumerate(positions) if each < after and each[0] >= least])
        return
    while True:
        positions, edges = neighbours.queue(view.catalog, view.generation.number, least, after, size)
        yield only([place for place, (_, a, b) in enumerate(positions) if keys is None or a in keys or b in keys])
        if len(positions) < size:
            return
        after, size = positions[-1], min(4 * size, _MOST_AT_ONCE)


def annotate(standing: Standing, positions: Sequence[Position], edges: Records) -> list[tuple[Position, Queued]]:
    """The pairs of the edges whose articles still exist, with what editors and reviewers have said of them."""
    by_keys = {position[1:]: position for position in positions}
    cards = standing.view.cards(list({key for keys in by_keys for key in keys}))
    found = []
    for each in describe(standing.view, edges):
        pair, a, b = each.pair, each.source.key, each.target.key
        position = by_keys[unordered(a, b)]
        action = standing.ledger.on(a, b, position[0])
        queued = Queued(
            **vars(pair),
            tagged=_proposes(cards.get(a), pair.target) or _proposes(cards.get(b), pair.source),
            earlier=history.on_pair(standing, action, a, b) if action else None,
        )
        found.append((position, queued))
    return found


def _proposes(card: Card | None, other: Named) -> bool:
    return card is not None and any(fold(tag.title) == fold(other.title) for tag in card.merge_tags)
