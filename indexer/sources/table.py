"""A CSV or TSV file with one article a row."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from indexer.article import MAX_TEXT_BYTES, Article
from indexer.errors import BadInput
from indexer.sources.columns import Columns, without_repeats
from indexer.sources.files import READ_ERRORS, explain, open_text, source_name
from indexer.sources.items import Item, Problem

DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 50
# Well above an article's limit, so that one row that is too large does not cost the rows after it.
MAX_ROW_LENGTH = 8 * MAX_TEXT_BYTES


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    names: list[str]
    chosen: dict[str, str]


class TableSource:
    def __init__(self, path: Path, columns: Columns | None = None) -> None:
        self._path, self._columns = path, columns or Columns()

    @property
    def name(self) -> str:
        return source_name(self._path)

    def read(self) -> Iterator[Item]:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_LENGTH))
        with open_text(self._path) as file:
            lines = iter(lambda: file.readline(MAX_ROW_LENGTH), "")
            try:
                head = list(islice(lines, HEADER_WITHIN_LINES))
                header = self._find_header(head)
                yield from without_repeats(self._articles(header, chain(head[header.line :], lines)))
            except UnicodeError:
                raise BadInput(f'{self._path} is not in UTF-8; save it as "CSV UTF-8".') from None
            except READ_ERRORS as error:
                yield Problem(str(self._path), explain(error))

    def _find_header(self, head: list[str]) -> _Header:
        """The first line that names the needed columns, with the delimiter that makes it do so."""
        complaint, width = "The file is empty.", 0
        for number, line in enumerate(head, 1):
            for delimiter in DELIMITERS if line.strip() else "":
                with suppress(csv.Error):
                    names = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
                    try:
                        return _Header(number, delimiter, names, self._columns.choose(names))
                    except BadInput as error:
                        # The header is most likely the first line that has several cells.
                        if width < min(sum(map(bool, names)), 2):
                            complaint, width = str(error), sum(map(bool, names))
        raise BadInput(f"{self._path}: {complaint}")

    def _articles(self, header: _Header, lines: Iterable[str]) -> Iterator[tuple[str, Article | Problem]]:
        needed = max(header.names.index(header.chosen[part]) for part in ("id", "text")) + 1
        width = len(header.names)
        for number, cells, ends_line in _rows(lines, header):
            place = f"{self._path}, line {number}"
            if isinstance(cells, str):
                yield place, Problem(place, cells)
            elif not any(map(str.strip, cells)) or cells == header.names:
                continue
            elif any(map(str.strip, cells[width:])):
                advice = f"a cell that holds {header.delimiter!r} needs quotes"
                yield place, Problem(place, f"The row has {len(cells)} cells and the header {width}; {advice}.")
            elif len(cells) < (needed if ends_line else len(header.names) - header.names.count("")):
                yield place, Problem(place, f"The row ends after {len(cells)} of {width} cells.")
            else:
                try:
                    yield place, self._columns.article(header.chosen, dict(zip(header.names, cells, strict=False)))
                except BadInput as error:
                    yield place, Problem(place, str(error))


def _rows(lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str] | str, bool]]:
    """Each row's first line number, its cells or what is wrong with it, and whether a line end closes it."""
    taken: list[str] = []

    def remember() -> Iterator[str]:
        for line in lines:
            if len(line) == MAX_ROW_LENGTH:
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
        return f"The row is longer than {MAX_ROW_LENGTH // 2**20} MB, so the rest of the file was not read."
    if "end of data" in str(error):
        return "The file ends inside a quoted cell: it is cut off, or a closing quote is missing."
    return 'A quoted cell is not closed or holds a " that is not doubled, so the rest of the file was not read.'
