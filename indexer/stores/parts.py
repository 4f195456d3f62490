"""The parts that a build is shared out in, and their results. Hosts share no disk, so these pass through here."""

import uuid
from collections.abc import Sequence
from typing import Any

import msgspec
import sqlalchemy as sql

from indexer.stores.catalog import Catalog
from indexer.stores.schema.jobs import parts


def post(catalog: Catalog, task: str, calls: Sequence[Sequence[Any]]) -> str:
    """Returns the id of the batch."""
    batch = uuid.uuid4().hex
    rows = [(batch, at, task, msgspec.json.encode(call).decode(), False, None) for at, call in enumerate(calls)]
    with catalog.writing() as (connection, _):
        catalog.upsert(connection, parts, rows)
    return batch


def unfinished(catalog: Catalog, batch: str) -> list[int]:
    positions = sql.select(parts.c.position).where(parts.c.batch == batch, ~parts.c.finished)
    return sorted(position for (position,) in catalog.read(positions))


def call(catalog: Catalog, batch: str, position: int) -> tuple[str, list[Any]] | None:
    """The task's name and its arguments, unless the part is finished or withdrawn."""
    rows = catalog.read(sql.select(parts.c.task, parts.c.arguments).where(_is(batch, position), ~parts.c.finished))
    return (rows[0].task, msgspec.json.decode(rows[0].arguments)) if rows else None


def finish(catalog: Catalog, batch: str, position: int, result: bytes | None) -> None:
    catalog.run(parts.update().where(_is(batch, position), ~parts.c.finished).values(finished=True, result=result))


def results(catalog: Catalog, batch: str, positions: Sequence[int]) -> dict[int, bytes | None]:
    wanted = parts.c.batch == batch, parts.c.position.in_(positions), parts.c.finished
    return dict(catalog.read(sql.select(parts.c.position, parts.c.result).where(*wanted)))


def withdraw(catalog: Catalog, batch: str | None = None) -> None:
    """One batch, or all."""
    catalog.run(parts.delete().where(parts.c.batch == batch) if batch else parts.delete())


def _is(batch: str, position: int) -> sql.ColumnElement[bool]:
    return (parts.c.batch == batch) & (parts.c.position == position)
