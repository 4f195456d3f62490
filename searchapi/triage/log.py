"""The append-only log of actions, in the catalog."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import sqlalchemy as sql

from indexer.stores.catalog import Catalog
from indexer.stores.prepared import Prepared
from indexer.stores.schema.verdicts import actions, sightings, verdicts

Choice = Literal["merge", "distinct", "related", "unsure"]


class Decided(NamedTuple):
    source: int
    target: int
    score: float | None


class Sighting(NamedTuple):
    title: str
    revision: int | None
    version: int
    text_digest: int


@dataclass(frozen=True, slots=True, eq=False)
class Action:
    number: int
    verdict: Choice | Literal["undo"]
    reviewer: str
    at: float
    note: str
    undoes: int | None = None
    pairs: list[Decided] = field(default_factory=list)
    seen: dict[int, Sighting] = field(default_factory=dict)

    @property
    def is_series(self) -> bool:
        return bool(self.seen) and not self.pairs


_LAST = Prepared(sql.select(sql.func.max(actions.c.number)))
_SKETCH = sql.select(sightings.c.sketch).where(
    sightings.c.action == sql.bindparam("action"), sightings.c.key == sql.bindparam("key")
)


def length(catalog: Catalog) -> int:
    """Actions are numbered from 1, without gaps."""
    return catalog.read(_LAST)[0][0] or 0


def read(catalog: Catalog, first: int, last: int) -> list[Action]:
    def rows(*columns: sql.ColumnElement[Any]) -> list[Any]:
        return list(catalog.read(sql.select(*columns).where(columns[0].between(first, last)).order_by(*columns[:2])))

    found = {row[0]: Action(*row) for row in rows(*actions.c)}
    for number, *decided in rows(*verdicts.c):
        found[number].pairs.append(Decided(*decided))
    for number, key, *seen in rows(*(sightings.c[name] for name in ("action", "key", *Sighting._fields))):
        found[number].seen[key] = Sighting(*seen)
    return list(found.values())


def sketch_seen(catalog: Catalog, action: int, key: int) -> bytes:
    return bytes(catalog.read(_SKETCH, action=action, key=key)[0][0])


def append(connection: sql.Connection, action: Action, sketches: Mapping[int, bytes]) -> None:
    number = action.number
    for table, rows in (
        (actions, [{column.name: getattr(action, column.name) for column in actions.c}]),
        (verdicts, [{"action": number, **decided._asdict()} for decided in action.pairs]),
        (
            sightings,
            [{"action": number, "key": key, "sketch": sketches[key], **s._asdict()} for key, s in action.seen.items()],
        ),
    ):
        if rows:
            connection.execute(table.insert(), rows)
