"""The queue: undecided pairs, best first."""

from dataclasses import dataclass

from indexer.errors import BadInput
from indexer.index import Index
from indexer.matching.model import WORTH_READING
from indexer.stores import neighbours
from indexer.stores.neighbours import Position
from searchapi.limits import MAX_PAIRS, check_limit, check_score
from searchapi.merges.pairs import Pair, describe


@dataclass(slots=True)
class QueuePage:
    results: list[Pair]
    next: str | None
    """The cursor of the next page."""


def _position(cursor: str) -> Position:
    try:
        score, low, high = cursor.split("_")
        position = float(score), int(low), int(high)
    except ValueError:
        position = None
    if not position or not 0 <= position[0] <= 1 or not 0 <= position[1] <= position[2] < 2**31:
        raise BadInput("The cursor is not one that a page of pairs gave.")
    return position


def pairs(index: Index, limit: int = 50, min_score: float = WORTH_READING, cursor: str | None = None) -> QueuePage:
    check_limit(limit, MAX_PAIRS)
    check_score(min_score)
    after, page, view = _position(cursor) if cursor else neighbours.START, QueuePage([], None), index.view()
    while view and len(page.results) < limit:
        wanted = limit - len(page.results)
        positions, edges = neighbours.queue(view.catalog, view.generation.number, min_score, after, wanted + 1)
        page.results += [each.pair for each in describe(view, edges[:wanted])]
        if len(positions) <= wanted:
            page.next = None
            break
        after = positions[wanted - 1]
        page.next = "_".join(map(repr, after))
    return page
