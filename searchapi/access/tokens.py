"""API tokens, with which programs ask."""

import secrets

import sqlalchemy as sql

from indexer.errors import NotFound
from indexer.stores.catalog import Catalog
from indexer.stores.schema.accounts import tokens
from searchapi.access import callers
from searchapi.access.roles import Caller, Role

_PREFIX = "mergewise_"
_HOLDER = callers.select(tokens).where(tokens.c.digest == sql.bindparam("digest"))


def add(catalog: Catalog, name: str, role: Role = "read") -> str:
    """The new token, which cannot be read again."""
    token = _PREFIX + secrets.token_hex(24)
    callers.add(catalog, tokens, name, role, digest=callers.digest(token))
    return token


def listed(catalog: Catalog) -> list[Caller]:
    return callers.listed(catalog, tokens)


def revoke(catalog: Catalog, name: str) -> None:
    with catalog.writing() as (connection, _):
        if not connection.execute(tokens.delete().where(callers.named(tokens, name))).rowcount:
            raise NotFound(f"There is no token named {name!r}.")


def holder(catalog: Catalog, token: str) -> Caller | None:
    return next((Caller(*row) for row in catalog.read(_HOLDER, digest=callers.digest(token))), None)
