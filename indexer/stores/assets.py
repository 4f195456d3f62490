"""Word vectors and models that a team made. They live in the catalog, since hosts share no disk."""

import msgspec
import sqlalchemy as sql
from xxhash import xxh3_128_hexdigest

from indexer.errors import Unavailable
from indexer.fingerprint.recipe import Recipe
from indexer.stores.catalog import Catalog
from indexer.stores.schema.core import assets, generations, state
from indexer.stores.schema.learning import lessons


def add(catalog: Catalog, connection: sql.Connection, kind: str, content: bytes) -> str:
    """Returns the name, which depends on the content alone. Put it to use in the same transaction, or it is dropped."""
    name = f"{kind}-{xxh3_128_hexdigest(content)[:16]}"
    catalog.upsert(connection, assets, [(name, content)])
    return name


def save(catalog: Catalog, kind: str, content: bytes) -> str:
    """For the generation that is being built, whose build lease keeps `drop_unused` away."""
    with catalog.writing() as (connection, _):
        return add(catalog, connection, kind, content)


def load(catalog: Catalog, name: str) -> bytes:
    rows = catalog.read(sql.select(assets.c.content).where(assets.c.name == name))
    if not rows:
        advice = "learn --undo" if name.startswith("model") else "vectors use default"
        raise Unavailable(f"The catalog has lost {name}; `mergewise {advice}` builds the index without it.")
    return bytes(rows[0][0])


def drop_unused(catalog: Catalog) -> None:
    """Drop what no generation has, none is to have, and no undo can go back to. The caller holds the build lease."""
    is_unwanted = assets.c.name.not_in(sql.union(*map(sql.select, (state.c.vectors, state.c.model, lessons.c.model))))
    if unused := {name for (name,) in catalog.read(sql.select(assets.c.name).where(is_unwanted))}:
        for makeup, recipe in catalog.read(sql.select(generations.c.makeup, generations.c.recipe)):
            unused -= {msgspec.json.decode(makeup)["model"], msgspec.msgpack.decode(recipe, type=Recipe).vectors}
    if unused:
        with catalog.writing() as (connection, _):
            connection.execute(assets.delete().where(assets.c.name.in_(unused), is_unwanted))
