"""A file with one article in JSON on each line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from indexer.errors import BadInput, TooLarge
from indexer.sources.files import READ_ERRORS, explain, open_binary, source_name, utf8_chunks
from indexer.sources.items import MAX_RECORD_BYTES, Item, Problem
from indexer.sources.records import to_article


class JsonLinesSource:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    @property
    def name(self) -> str:
        return source_name(self.path)

    def read(self) -> Iterator[Item]:
        for place, record in json_records(self.path):
            if isinstance(record, Problem):
                yield record
                continue
            try:
                yield to_article(record)
            except BadInput as error:
                yield Problem(place, str(error))


def json_records(path: Path) -> Iterator[tuple[str, object]]:
    """The place and the decoded value of each line that is not blank. A line that cannot be decoded is a `Problem`."""
    number = 0
    with open_binary(path) as file:
        try:
            for number, line in enumerate(_lines(utf8_chunks(file)), 1):
                if line and not line.isspace():
                    place = f"{path}, line {number}"
                    try:
                        record = _decode(line)
                    except BadInput as error:
                        record = Problem(place, str(error))
                    yield place, record
        except READ_ERRORS as error:
            place = f"{path}, line {number + 1}"
            yield place, Problem(place, explain(error))


def _decode(line: bytes) -> object:
    if len(line) > MAX_RECORD_BYTES:
        raise TooLarge(f"The line is longer than {MAX_RECORD_BYTES // 2**20} MB.")
    try:
        # Files that were joined with `cat` each bring their byte-order mark.
        return msgspec.json.decode(line.removeprefix(b"\xef\xbb\xbf"))
    except UnicodeDecodeError as error:
        raise BadInput("The line is not UTF-8: save the file in that encoding.") from error
    except RecursionError as error:
        raise BadInput("The line's JSON is nested too deeply.") from error
    except msgspec.DecodeError as error:
        raise BadInput(f"The line is not one JSON value: {str(error).removeprefix('JSON is malformed: ')}.") from error


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Of a line that is too long, only enough is kept to show that it is."""
    pending: list[bytes] = []
    size = 0
    after_return = False
    for chunk in chunks:
        if after_return or b"\r" in chunk:
            whole = chunk.removeprefix(b"\n") if after_return else chunk
            after_return = chunk.endswith(b"\r")
            chunk = whole.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        first, *others = chunk.split(b"\n")
        if size <= MAX_RECORD_BYTES:
            pending.append(first)
            size += len(first)
        if others:
            yield b"".join(pending)
            yield from others[:-1]
            pending, size = others[-1:], len(others[-1])
    yield b"".join(pending)
