"""What accounts and tokens share: one set of names, so that the name on a verdict means one caller."""

import hashlib
import time
from typing import Any

import sqlalchemy as sql

from indexer.article import fold
from indexer.errors import BadInput, Conflict
from indexer.stores.catalog import Catalog
from indexer.stores.schema.accounts import accounts, tokens
from searchapi.access.roles import Caller, Role

MAX_NAME_LENGTH = 100


def digest(secret: str) -> str:
    """For random secrets, which are too long to guess and so need no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def select(table: sql.Table) -> sql.Select[Any]:
    return sql.select(table.c.name, table.c.role, table.c.created_at)


def named(table: sql.Table, name: str) -> sql.ColumnElement[bool]:
    folded = fold(name)
    return table.c.folded == folded if folded.isprintable() else sql.false()


def listed(catalog: Catalog, table: sql.Table) -> list[Caller]:
    return [Caller(*row) for row in catalog.read(select(table).order_by(table.c.folded))]


def add(catalog: Catalog, table: sql.Table, name: str, role: Role, **secret: str) -> None:
    name = " ".join(name.split())
    if not (fold(name) and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
        raise BadInput(f"A name is 1 to {MAX_NAME_LENGTH} printable characters.")
    with catalog.writing() as (connection, _):
        for kind, holder in (("an account", accounts), ("a token", tokens)):
            if taken := connection.scalar(sql.select(holder.c.name).where(named(holder, name))):
                raise Conflict(f"There is already {kind} named {taken!r}.")
        connection.execute(
            table.insert().values(folded=fold(name), name=name, role=role, created_at=time.time(), **secret)
        )
