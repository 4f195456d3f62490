"""A short cut for the few reads that every request makes."""

import sqlite3
from functools import cached_property
from typing import Any

import msgspec
import sqlalchemy as sql
from sqlalchemy.dialects import sqlite


class Prepared:
    """A read that goes straight to the driver on SQLite, where SQLAlchemy would take five times as long as the query.

    Its rows may be plain tuples, with 0 and 1 for booleans.
    """

    def __init__(self, statement: sql.Select[Any] | sql.CompoundSelect[Any]) -> None:
        self.statement = statement

    @cached_property
    def _compiled(self) -> tuple[str, dict[str, Any]]:
        compiled = self.statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        # One text for lists of any length, so that the driver's statement cache holds it.
        text = str(compiled).replace("__[POSTCOMPILE_each]", "SELECT value FROM json_each(:each)")
        return text, dict(compiled.params or {})

    def on_sqlite(self, connection: sqlite3.Connection, parameters: dict[str, Any]) -> list[Any]:
        text, constants = self._compiled
        if "each" in parameters:
            parameters["each"] = msgspec.json.encode(parameters["each"]).decode()
        return connection.execute(text, constants | parameters).fetchall()
