"""CSV and TSV files: their rows, and the source that has one article a row."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from indexer.article import Article
from indexer.errors import BadInput
from indexer.sources.columns import Columns, without_repeats
from indexer.sources.files import READ_ERRORS, explain, open_text, source_name
from indexer.sources.items import MAX_RECORD_BYTES, Item, Problem

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 50


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]
    chosen: dict[str, str]


Choose = Callable[[list[str]], dict[str, str]]
"""Takes a header and gives each field's column, or raises `BadInput` if the line is no such header."""


class Row(NamedTuple):
    place: str
    chosen: dict[str, str]
    cells: dict[str, str]
    """By column."""


class TableSource:
    def __init__(self, path: Path, columns: Columns | None = None) -> None:
        self._path, self._columns = path, columns or Columns()

    @property
    def name(self) -> str:
        return source_name(self._path)

    def read(self) -> Iterator[Item]:
        rows = read_table(self._path, self._columns.choose, ("id", "text"))
        return without_repeats((row.place, self._article(row) if isinstance(row, Row) else row) for row in rows)

    def _article(self, row: Row) -> Article | Problem:
        try:
            return self._columns.article(row.chosen, row.cells)
        except BadInput as error:
            return Problem(row.place, str(error))


def read_table(path: Path, choose: Choose, needed: Sequence[str]) -> Iterator[Row | Problem]:
    """The rows under the header. Each must reach as far as the columns of the `needed` fields."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES))
    with open_text(path) as file:
        lines = iter(lambda: file.readline(MAX_RECORD_BYTES), "")
        try:
            head = list(islice(lines, HEADER_WITHIN_LINES))
            header = _find_header(path, head, choose)
            yield from _checked(path, header, chain(head[header.line :], lines), needed)
        except UnicodeError:
            raise BadInput(f'{path} is not in UTF-8; save it as "CSV UTF-8".') from None
        except READ_ERRORS as error:
            yield Problem(str(path), explain(error))


def _find_header(path: Path, head: list[str], choose: Choose) -> _Header:
    """The first line that names the needed columns, with the delimiter that makes it do so."""
    complaint, width = "The file is empty.", 0
    for number, line in enumerate(head, 1):
        for delimiter in DELIMITERS if line.strip() else "":
            with suppress(csv.Error):
                names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                try:
                    return _Header(number, delimiter, names, choose(names))
                except BadInput as error:
                    # The header is most likely the first line that has several cells.
                    if width < min(sum(map(bool, names)), 2):
                        complaint, width = str(error), sum(map(bool, names))
    raise BadInput(f"{path}: {complaint}")


def _checked(path: Path, header: _Header, lines: Iterable[str], needed: Sequence[str]) -> Iterator[Row | Problem]:
    reach = max(header.names.index(header.chosen[part]) for part in needed) + 1
    width = len(header.names)
    for number, cells, ends_line in _rows(lines, header):
        place = f"{path}, line {number}"
        if isinstance(cells, str):
            yield Problem(place, cells)
        elif not any(map(str.strip, cells)) or cells == header.names:
            continue
        elif any(map(str.strip, cells[width:])):
            advice = f"a cell that holds {header.delimiter!r} needs quotes"
            yield Problem(place, f"The row has {len(cells)} cells and the header {width}; {advice}.")
        elif len(cells) < (reach if ends_line else len(header.names) - header.names.count("")):
            yield Problem(place, f"The row ends after {len(cells)} of {width} cells.")
        else:
            yield Row(place, header.chosen, dict(zip(header.names, cells, strict=False)))


def _rows(lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str] | str, bool]]:
    """Each row's first line number, its cells or what is wrong with it, and whether a line end closes it."""
    taken: list[str] = []

    def remember() -> Iterator[str]:
        for line in lines:
            if len(line) == MAX_RECORD_BYTES:
                raise csv.Error("line is past the limit")
            taken.append(line)
            yield line

    reader = csv.reader(remember(), delimiter=header.delimiter, strict=True, skipinitialspace=header.delimiter != "\t")
    while True:
        taken.clear()
        number = header.line + reader.line_num + 1
        try:
            yield number, next(reader), taken[-1].endswith(("\n", "\r"))
        except StopIteration:
            return
        except csv.Error as error:
            if "expected after" in str(error) and len(taken) == 1:
                # Many programs write TSV with no quoting at all, so there a cell may open with a quotation.
                unquoted = taken[0].rstrip("\r\n").split("\t")
                fits = header.delimiter == "\t" and len(unquoted) == len(header.names)
                yield number, unquoted if fits else 'A quoted cell holds a " that is not doubled.', True
                continue
            # Where the next row starts is now unknown, and guessing would make articles out of a cell's lines.
            yield number, _why_lost(error), True
            return


def _why_lost(error: csv.Error) -> str:
    if "limit" in str(error):
        return f"The row is longer than {MAX_RECORD_BYTES // 2**20} MB, so the rest of the file was not read."
    if "end of data" in str(error):
        return "The file ends inside a quoted cell: it is cut off, or a closing quote is missing."
    return 'A quoted cell is not closed or holds a " that is not doubled, so the rest of the file was not read.'
