"""A short cut for the few reads that every request makes. SQLAlchemy would take five times as long as they do."""

import time
from functools import cache
from typing import Any, cast

import msgspec
import sqlalchemy as sql

_LIST = "IN (__[POSTCOMPILE_each])"
_TRUSTED_SECONDS = 0.02
"""A PostgreSQL connection that has been idle for longer goes through the pool, which checks that it is alive."""


class Prepared:
    """A read that goes straight to the driver. Its rows are plain tuples, perhaps with 0 and 1 for booleans."""

    def __init__(self, statement: sql.Select[Any] | sql.CompoundSelect[Any]) -> None:
        self.statement = statement


@cache
def _compiled(prepared: Prepared, is_sqlite: bool) -> tuple[str, dict[str, Any]]:
    """One text for lists of any length, so that the driver's statement cache holds it, and its constants."""
    dialect = sql.make_url("sqlite://" if is_sqlite else "postgresql+psycopg://").get_dialect()
    listed = "IN (SELECT value FROM json_each(:each))" if is_sqlite else "= ANY(%(each)s)"
    compiled = prepared.statement.compile(dialect=cast(Any, dialect)(paramstyle="named" if is_sqlite else "pyformat"))
    return str(compiled).replace(_LIST, listed), dict(compiled.params or {})


class DirectReads:
    """Keeps its connections out of the pool between reads. Threads may share it. It raises the driver's own errors."""

    def __init__(self, engine: sql.Engine) -> None:
        self._engine, self._is_sqlite = engine, engine.name == "sqlite"
        self._idle: list[tuple[sql.PoolProxiedConnection, float]] = []

    def read(self, prepared: Prepared, parameters: dict[str, Any]) -> list[Any]:
        text, constants = _compiled(prepared, self._is_sqlite)
        if "each" in parameters:
            each = parameters["each"]
            parameters["each"] = msgspec.json.encode(each).decode() if self._is_sqlite else list(each)
        connection = self._take()
        try:
            driver: Any = connection.dbapi_connection
            rows: list[Any] = driver.execute(text, constants | parameters).fetchall()
        except BaseException:
            connection.invalidate()
            raise
        self._idle.append((connection, time.monotonic()))
        return rows

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()

    def _take(self) -> sql.PoolProxiedConnection:
        try:
            connection, since = self._idle.pop()
        except IndexError:
            return self._engine.raw_connection()
        if self._is_sqlite or time.monotonic() - since < _TRUSTED_SECONDS:
            return connection
        connection.close()
        return self._engine.raw_connection()
