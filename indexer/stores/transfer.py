"""Export and import: all that a catalog holds and cannot make again, as JSON lines.

The first line is a header, each of the next is one row, and the last counts them, so that a cut file is known as one.
Articles keep their keys, by which verdicts know them.
"""

import gzip
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO, Annotated, Any

import msgspec
import sqlalchemy as sql

from indexer.article import Article
from indexer.errors import BadInput, Conflict, Unavailable
from indexer.files import replacing
from indexer.sources.files import COMPRESSED_SUFFIXES, READ_ERRORS, explain, open_text
from indexer.stores import migration
from indexer.stores.catalog import BUILD_LEASE, Catalog, State
from indexer.stores.schema import core

FORMAT = 1
CARRIED = ("articles", "bodies", "assets", "sources", "shares", "actions", "verdicts", "sightings", "cases", "lessons")
"""Every other table is derived, or holds logins, which should not travel with a copy of the articles."""

_BATCH_CHARACTERS = 8_000_000
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class _Header(msgspec.Struct):
    mergewise_export: int
    last_key: _Count = 0
    version: _Count = 0
    vectors: str = ""
    model: str = ""


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    table: str = ""
    row: msgspec.Raw = msgspec.Raw()
    end: int | None = None


def export(catalog: Catalog, path: Path) -> Counter[str]:
    """Write the catalog as it is at one moment. Returns the number of rows from each table."""
    counts, encode = Counter[str](), msgspec.json.Encoder().encode
    with _writing(path) as file, catalog.frozen() as connection:
        state = State(*connection.execute(sql.select(core.state)).one())
        file.write(encode(_Header(FORMAT, state.last_key, state.version, state.vectors, state.model)) + b"\n")
        for name in CARRIED:
            for row in _rows(connection, _table(name)):
                if name == "bodies":
                    row["article"] = msgspec.msgpack.decode(row["article"])
                file.write(encode({"table": name, "row": row}) + b"\n")
                counts[name] += 1
        file.write(encode(_Line(end=counts.total())) + b"\n")
    return counts


def restore(catalog: Catalog, path: Path) -> Counter[str]:
    """Fill an empty catalog with all of an export or, after an error, none of it. Every article is left to match."""
    counts = Counter[str]()
    with open_text(path) as file, catalog.lease(BUILD_LEASE), catalog.writing() as (connection, state):
        header = _header(path, file)
        if state.last_key:
            raise Conflict("This catalog already holds articles; import into a new data folder or database.")
        try:
            for (name, _), rows in groupby(_read_rows(path, file), itemgetter(0, 1)):
                batch = [row for _, _, row in rows]
                catalog.upsert(connection, _table(name), batch)
                counts[name] += len(batch)
            _adopt(connection, path, header)
        except (sql.exc.IntegrityError, sql.exc.DataError, OverflowError):
            raise BadInput(f"{path} holds rows that contradict each other or that no catalog can hold.") from None
    return counts


def _adopt(connection: sql.Connection, path: Path, header: _Header) -> None:
    table = core.articles
    is_unsound = (
        (table.c.key > header.last_key)
        | (table.c.version > header.version)
        | (table.c.live != sql.exists().where(core.bodies.c.key == table.c.key))
    )
    if id := connection.scalar(sql.select(table.c.id).where(is_unsound).limit(1)):
        raise BadInput(f"In {path}, the rows of the article {id!r} do not fit together.")
    counters = {name: getattr(header, name) for name in ("last_key", "version", "vectors", "model")}
    connection.execute(core.state.update().values(counters))


def _table(name: str) -> sql.Table:
    return migration.tables().tables[name]


def _rows(connection: sql.Connection, table: sql.Table) -> Iterator[dict[str, Any]]:
    """A page at a time, since the PostgreSQL driver holds a whole result in memory."""
    keys = list(table.primary_key.columns)
    page = first = sql.select(table).order_by(*keys).limit(1 if table is core.assets else 200)
    while rows := connection.execute(page).mappings().all():
        yield from ({str(name): value for name, value in row.items()} for row in rows)
        page = first.where(sql.tuple_(*keys) > tuple(rows[-1][key.name] for key in keys))


@contextmanager
def _writing(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    """A file that only its owner can read, and that takes the path's place once it is whole."""
    if path.suffix in COMPRESSED_SUFFIXES and path.suffix != ".gz":
        raise BadInput("An export is plain or, if its name ends in .gz, gzipped.")
    if path.exists() and not _is_export(path):
        raise Conflict(f"{path} exists and is not an export, so it is left alone.")
    try:
        with replacing(path) as draft:
            draft.touch(0o600)
            with gzip.GzipFile(draft, "wb", compresslevel=3) if path.suffix == ".gz" else draft.open("wb") as file:
                yield file
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None


def _is_export(path: Path) -> bool:
    if path.is_file():
        with suppress(BadInput), open_text(path) as file:
            return bool(_header(path, file))
    return False


def _header(path: Path, file: IO[str]) -> _Header:
    try:
        header = msgspec.json.decode(next(filter(str.strip, iter(lambda: file.readline(4096), "")), ""), type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError, *READ_ERRORS):
        raise BadInput(f"{path} was not made by `mergewise export`; `mergewise index` reads other files.") from None
    if header.mergewise_export != FORMAT:
        raise BadInput(f"{path} was made by a newer mergewise; upgrade this one to read it.")
    return header


def _read_rows(path: Path, file: IO[str]) -> Iterator[tuple[str, int, tuple[Any, ...]]]:
    """Each row with its table, and the number of the batch that it goes into."""
    count, size, end, number = 0, 0, None, 1
    try:
        for number, text in enumerate(file, 2):  # noqa: B007 (errors name it)
            if text.isspace():
                continue
            line = msgspec.json.decode(text, type=_Line)
            if end is not None or (line.end is None and line.table not in CARRIED):
                raise BadInput("It is not a row of an export.")
            if (end := line.end) is None:
                count, size = count + 1, size + len(text)
                yield line.table, size // _BATCH_CHARACTERS, _row(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError, BadInput) as error:
        raise BadInput(f"{path}, line {number}: {str(error).rstrip('.')}. Nothing was imported.") from None
    except READ_ERRORS as error:
        raise BadInput(f"{path}: {explain(error)} Nothing was imported.") from None
    if end != count:
        raise BadInput(f"{path} is cut off or has lost lines. Nothing was imported.")


def _row(line: _Line) -> tuple[Any, ...]:
    row = msgspec.json.decode(line.row, type=_row_type(line.table))
    if line.table == "bodies":
        row.article = msgspec.msgpack.encode(row.article)
    elif line.table == "articles":
        row.pending, row.problem = row.live, None
    return msgspec.structs.astuple(row)


@cache
def _row_type(name: str) -> Any:
    fields: list[tuple[str, Any]] = []
    for column in _table(name).columns:
        kind: Any = Article if column is core.bodies.c.article else column.type.python_type
        fields.append((str(column.name), kind | None if column.nullable else kind))
    return msgspec.defstruct(name, fields, forbid_unknown_fields=True)
