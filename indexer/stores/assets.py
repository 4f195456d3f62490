"""Word vectors and models that a team made. They live in the catalog, since hosts share no disk."""

import sqlalchemy as sql
from xxhash import xxh3_128_hexdigest

from indexer.errors import Unavailable
from indexer.stores.catalog import Catalog
from indexer.stores.schema.core import assets


def save(catalog: Catalog, kind: str, content: bytes) -> str:
    """Returns the name, which depends on the content alone."""
    name = f"{kind}-{xxh3_128_hexdigest(content)[:16]}"
    with catalog.writing() as (connection, _):
        catalog.upsert(connection, assets, [(name, content)])
    return name


def load(catalog: Catalog, name: str) -> bytes:
    rows = catalog.read(sql.select(assets.c.content).where(assets.c.name == name))
    if not rows:
        raise Unavailable(f"The catalog has lost {name}; `mergewise reindex` builds the index without it.")
    return bytes(rows[0][0])
