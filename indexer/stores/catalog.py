"""The SQL catalog, which is the one truth: connections, transactions and leases, on SQLite or PostgreSQL."""

import re
import selectors
import shutil
import sqlite3
import threading
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import sqlalchemy as sql
from sqlalchemy import Connection, Table
from sqlalchemy.engine import ExceptionContext

from indexer.errors import BadInput, Unavailable
from indexer.settings import Settings
from indexer.stores import migration
from indexer.stores.locks import Busy, locked
from indexer.stores.prepared import DirectReads, Prepared
from indexer.stores.schema import core

FILE = "catalog.sqlite"
BUILD_LEASE = "build"
"""Held while a generation is built or a whole source is read, so that upkeep does not start on half of one."""
MATCH_LEASE = "match"
_PARAMETERS_AT_ONCE = 5000
_ROWS_A_STATEMENT = 250
"""On SQLite, whose driver lets go of the interpreter lock for each statement, and may wait long to get it back."""
_LOCK_SECONDS = 120
_READ_STATE = sql.select(core.state)
_STATE = Prepared(_READ_STATE)
_POSTGRES_SESSION = {
    "lock_timeout": f"{_LOCK_SECONDS}s",
    "statement_timeout": "300s",
    "idle_in_transaction_session_timeout": "300s",
    # The server frees the leases of a host that has vanished once these probes go unanswered.
    "tcp_keepalives_idle": 10,
    "tcp_keepalives_interval": 5,
    "tcp_keepalives_count": 3,
    "jit": "off",
}
_POSTGRES_CLIENT = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}

Each = TypeVar("Each")


class State(NamedTuple):
    name: str
    last_key: int
    version: int
    change: int
    matched: int
    generation: int | None
    vectors: str
    model: str


class _Leases(threading.local):
    """The PostgreSQL connections whose locks are this thread's leases."""

    def __init__(self) -> None:
        self.held: list[Connection] = []


def batches(items: Sequence[Each], size: int = _PARAMETERS_AT_ONCE) -> Iterator[Sequence[Each]]:
    """By default, as many as one `IN` list may hold."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _url(settings: Settings) -> sql.URL:
    if not settings.database_url:
        return sql.URL.create("sqlite", database=str(settings.folder / FILE))
    try:
        url = sql.make_url(settings.database_url)
    except (sql.exc.ArgumentError, ValueError):
        raise BadInput("DATABASE_URL is not a URL such as postgresql://user:password@host/database.") from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput("DATABASE_URL names neither a PostgreSQL database nor a SQLite file.")
    return url


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    for pragma in (
        "page_size=16384",
        "journal_mode=wal",
        "synchronous=full",
        "cache_size=-4000",
        "journal_size_limit=67108864",
        "wal_autocheckpoint=4000",
    ):
        connection.execute(f"pragma {pragma}")


def _ping_postgres(connection: Any, *_: object) -> None:
    """Have the pool replace a dead connection. Its own ping would wait for ever on a server that hangs."""
    import psycopg

    raw = connection.pgconn
    with suppress(psycopg.OperationalError), selectors.DefaultSelector() as selector:
        selector.register(raw.socket, selectors.EVENT_READ)
        raw.send_query(b"")
        while selector.select(_POSTGRES_CLIENT["connect_timeout"]):
            raw.consume_input()
            while not raw.is_busy():
                if not (result := raw.get_result()):
                    return
                if result.status != psycopg.pq.ExecStatus.EMPTY_QUERY:
                    raise sql.exc.InvalidatePoolError
    raise sql.exc.InvalidatePoolError


class Catalog:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        self.file = Path(url.database or "").absolute() if url.drivername == "sqlite" else None
        """None for PostgreSQL."""
        if self.file:
            try:
                self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not self.file.exists():
                    self.file.touch(mode=0o600)  # It holds the articles, and the hashes of passwords.
            except OSError as error:
                raise Unavailable(f"Cannot make the data folder {self.file.parent}: {error.strerror}.") from None
            options: dict[str, Any] = {"connect_args": {"timeout": _LOCK_SECONDS}, "pool_reset_on_return": None}
            # The connection that was used last has the warmest cache.
            options["pool_use_lifo"] = True
        else:
            session = [f"-c {name}={value}" for name, value in _POSTGRES_SESSION.items()]
            limits = _POSTGRES_CLIENT | {"options": " ".join([*session, *url.normalized_query.get("options", ())])}
            options = {"connect_args": limits, "paramstyle": "format", "pool_size": 8}
        self._leases = _Leases()
        # Reads need no transaction, and `writing` opens its own.
        self.engine = sql.create_engine(
            url, isolation_level="AUTOCOMMIT", max_overflow=-1, hide_parameters=True, **options
        )
        if self.file:
            sql.event.listen(self.engine, "connect", _prepare_sqlite)
        else:
            sql.event.listen(self.engine, "checkout", _ping_postgres)
        sql.event.listen(self.engine, "handle_error", self._translate)
        self._direct = DirectReads(self.engine)
        if not migration.is_current(self.engine):
            with self.lease("migrate"), self._transaction() as connection:
                migration.upgrade(connection)
                if not connection.execute(_READ_STATE).first():
                    connection.execute(
                        core.state.insert().values(State(uuid.uuid4().hex[:16], 0, 0, 0, 0, None, "", "")._asdict())
                    )

    def _translate(self, context: ExceptionContext) -> None:
        error = context.sqlalchemy_exception
        if type(error) in (sql.exc.OperationalError, sql.exc.DatabaseError, sql.exc.InterfaceError):
            raise self._unavailable(context.original_exception)

    def _unavailable(self, error: BaseException) -> Unavailable:
        cause = str(error).partition("\n")[0].rstrip(".")
        with suppress(OSError):
            # SQLite says "disk I/O error" when there is no room even for its lock file.
            if self.file and not shutil.disk_usage(self.file.parent).free:
                cause = "the disk is full"
        return Unavailable(f"The catalog ({self.file or 'PostgreSQL'}) cannot be used: {cause}.")

    def close(self) -> None:
        self._direct.close()
        self.engine.dispose()

    def read(self, statement: sql.Executable | Prepared, **parameters: Any) -> Sequence[Any]:
        if not isinstance(statement, Prepared):
            with self.engine.connect() as connection:
                return connection.execute(statement, parameters).all()
        try:
            return self._direct.read(statement, parameters)
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise self._unavailable(error) from None

    def read_each(self, statement: sql.Executable | Prepared, values: Sequence[Any], **parameters: Any) -> list[Any]:
        """The rows of a statement whose `IN` list, the expanding parameter `each`, may be of any length."""
        return [row for batch in batches(values) for row in self.read(statement, each=batch, **parameters)]

    def run(self, statement: sql.Executable) -> Sequence[Any]:
        """A write that is whole in one statement and moves no counter. Returns the rows that it returns, if any."""
        with self.engine.connect() as connection:
            result = connection.execute(statement)
            return result.all() if result.returns_rows else ()

    def now(self) -> float:
        """A clock that all hosts agree on."""
        return time.time() if self.file else float(self.read(sql.select(sql.extract("epoch", sql.func.now())))[0][0])

    def analyse(self, *tables: Table) -> None:
        """Until it has sampled a new generation's rows, PostgreSQL takes them for a handful and picks slow plans."""
        if not self.file:
            self.run(sql.text(f"analyze (skip_locked) {', '.join(table.name for table in tables)}"))

    def state(self) -> State:
        return State(*self.read(_STATE)[0])

    @contextmanager
    def _transaction(
        self, on_sqlite: str = "immediate", on_postgres: str = "", durable: bool = True
    ) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            if self.file and not durable:
                connection.exec_driver_sql("pragma synchronous=normal")
            connection.exec_driver_sql(f"begin {on_sqlite if self.file else on_postgres}")
            try:
                yield connection
                connection.exec_driver_sql("commit")
                if self.file and not durable:
                    connection.exec_driver_sql("pragma synchronous=full")
            except BaseException:
                # Closing rolls back, whatever state the error or interrupt left the connection in.
                connection.invalidate()
                raise

    @contextmanager
    def writing(self, *, durable: bool = True) -> Iterator[tuple[Connection, State]]:
        """A transaction that no other writer runs beside.

        It is durable once it ends or, for the parts of a generation that is being built, once a later one is.
        """
        with self._transaction(durable=durable) as connection:
            yield connection, State(*connection.execute(_READ_STATE.with_for_update()).one())
            for lease in self._leases.held:
                # A lease ends unnoticed with its connection, and someone else may have acted on it since.
                if lease.invalidated or not lease.scalar(sql.select(1)):
                    raise Unavailable("The catalog (PostgreSQL) dropped the connection that held a lease.")

    @contextmanager
    def frozen(self) -> Iterator[Connection]:
        """Reads that all see one moment, while writers go on."""
        with self._transaction("deferred", "isolation level repeatable read, read only") as connection:
            yield connection

    def upsert(self, connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
        """Insert or replace whole rows, given in the order of the table's columns. An older `version` never wins."""
        dialect, at_once = self.engine.dialect, _ROWS_A_STATEMENT if self.file else 1
        whole = len(rows) - len(rows) % at_once
        if whole:
            grouped = [tuple(chain.from_iterable(batch)) for batch in batches(rows[:whole], at_once)]
            connection.exec_driver_sql(_upsert(table, dialect, at_once), grouped)
        if rows[whole:]:
            connection.exec_driver_sql(_upsert(table, dialect, 1), list(rows[whole:]))

    @contextmanager
    def lease(self, name: str, *, wait: bool = True) -> Iterator[None]:
        """Held by one thread of all hosts at a time, and freed when its holder dies. Without `wait`, raises `Busy`."""
        if self.file:
            with locked(self.file.parent / "leases" / name, wait=wait):
                yield
            return
        number = sql.literal(crc32(f"mergewise {name}".encode()), sql.BigInteger)
        with self.engine.connect() as connection:
            try:
                if not connection.scalar(sql.select(sql.func.pg_try_advisory_lock(number))):
                    if not wait:
                        raise Busy(name)
                    connection.exec_driver_sql("set lock_timeout = 0; set statement_timeout = 0")
                    connection.execute(sql.select(sql.func.pg_advisory_lock(number)))
                self._leases.held.append(connection)
                try:
                    yield
                finally:
                    self._leases.held.remove(connection)
            finally:
                with suppress(Unavailable, sql.exc.SQLAlchemyError):
                    connection.exec_driver_sql("select pg_advisory_unlock_all(); reset all")


@cache
def _upsert(table: Table, dialect: sql.Dialect, rows: int) -> str:
    """As text, for the driver's own `executemany`, which is several times faster than binding through SQLAlchemy."""
    from sqlalchemy.dialects import postgresql, sqlite

    insert = sqlite.insert(table) if dialect.name == "sqlite" else postgresql.insert(table)
    replacing = insert.on_conflict_do_update(
        index_elements=table.primary_key.columns,
        set_={column.name: insert.excluded[column.name] for column in table.columns if not column.primary_key},
        where=table.c.version <= insert.excluded.version if "version" in table.c else None,
    )
    return re.sub(
        r"(?<=VALUES )\(.*?\)", lambda row: ", ".join([row[0]] * rows), str(replacing.compile(dialect=dialect))
    )
