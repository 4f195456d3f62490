"""The verdicts that stand, held against the articles as they are now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sql

from indexer.arrays import Records
from indexer.index import View
from indexer.stores import articles
from indexer.stores.schema import core
from indexer.text.document import Document
from indexer.text.parse import parse
from searchapi.triage import log
from searchapi.triage.ledger import Ledger
from searchapi.triage.log import Action
from searchapi.triage.sketch import is_rewritten, sketch

KEEPS_APART = ("distinct", "related")

_DIGESTS = sql.select(core.articles.c.key, core.articles.c.text_digest).where(core.articles.c.key.in_(articles.EACH))


@dataclass(slots=True)
class _Memory:
    """What a process keeps between answers."""

    ledger: Ledger = field(default_factory=Ledger)
    digests: tuple[int, dict[int, int]] = field(default_factory=lambda: (-1, {}))
    """A version of the catalog, and the digests of the texts that were looked up at it."""
    rewritten: dict[tuple[int, int], tuple[int, bool]] = field(default_factory=dict)
    """By action and key: the digest of the text last compared with the one seen, and the outcome."""


class Standing:
    """For one answer. Making it costs one query, unless the log has grown."""

    def __init__(self, view: View) -> None:
        self.view = view
        memory = view.generation.part("verdicts", _Memory)
        ledger, last = memory.ledger, log.length(view.catalog)
        if last > len(ledger.actions):
            ledger = memory.ledger = Ledger([*ledger.actions, *log.read(view.catalog, len(ledger.actions) + 1, last)])
        digests = memory.digests
        if digests[0] != view.state.version:
            digests = memory.digests = view.state.version, {}
        self.ledger, self._digests, self._rewritten = ledger, digests[1], memory.rewritten

    def look_up(self, keys: Iterable[int]) -> None:
        """Saves `has_lapsed` a query for each of these articles."""
        self._digests.update(self.view.catalog.read_each(_DIGESTS, list(set(keys).difference(self._digests))))

    def has_lapsed(self, action: Action, *keys: int) -> bool:
        """Whether the action kept these articles apart, and one of them has been largely rewritten since."""
        return action.verdict in KEEPS_APART and any(self._is_rewritten(action, key) for key in keys)

    def _is_rewritten(self, action: Action, key: int) -> bool:
        if key not in self._digests:
            self.look_up([key])
        digest = self._digests[key]
        if digest in (0, action.seen[key].text_digest):
            return False
        known = self._rewritten.get((action.number, key))
        if not known or known[0] != digest:
            article = articles.load(self.view.catalog, [key])[0].article
            known = digest, article is not None and self.differs(action, key, parse(article))
            self._rewritten[action.number, key] = known
        return known[1]

    def differs(self, action: Action, key: int, document: Document) -> bool:
        return is_rewritten(log.sketch_seen(self.view.catalog, action.number, key), sketch(document))

    def in_force(self, positions: Sequence[tuple[float, int, int]]) -> dict[int, Action]:
        """The verdicts that have not lapsed, by the place of their pair in a list of scores and keys."""
        ledger = self.ledger
        found = {
            place: action
            for place, (score, a, b) in enumerate(positions)
            if ledger.knows(a) and (action := ledger.on(a, b, score))
        }
        self.look_up(key for place in found for key in positions[place][1:])
        return {place: action for place, action in found.items() if not self.has_lapsed(action, *positions[place][1:])}

    def undecided(self, positions: Sequence[tuple[float, int, int]]) -> list[int]:
        """The places of the pairs that still need a reviewer."""
        decided, end_together = self.in_force(positions), self.ledger.end_together
        return [place for place, (_, a, b) in enumerate(positions) if place not in decided and not end_together(a, b)]


def without_distinct(view: View, edges: Records, draft: Document | None = None) -> Records:
    """An article's edges, less those to articles that a reviewer keeps apart from it. `draft` is its new text."""
    if not len(edges):
        return edges
    standing, key = Standing(view), int(edges["owner"][0])
    if not standing.ledger.knows(key):
        return edges
    apart = {
        place
        for place, action in standing.in_force(edges[["score", "owner", "other"]].tolist()).items()
        if action.verdict in KEEPS_APART and not (draft and standing.differs(action, key, draft))
    }
    return edges.take([place for place in range(len(edges)) if place not in apart])
