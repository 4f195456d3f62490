"""The catalog's format version, and the way up to it."""

import pkgutil
from importlib import import_module

import sqlalchemy as sql

from indexer.stores import schema
from indexer.stores.schema.core import metadata


def tables() -> sql.MetaData:
    for module in pkgutil.iter_modules(schema.__path__, f"{schema.__name__}."):
        import_module(module.name)
    return metadata


def is_current(engine: sql.Engine) -> bool:
    return set(tables().tables) <= set(sql.inspect(engine).get_table_names())


def upgrade(connection: sql.Connection) -> None:
    tables().create_all(connection)
