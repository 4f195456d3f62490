"""JSON exports whose keys are mapped to an article's fields: one array, or one record a line."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from indexer.article import Article
from indexer.errors import BadInput, TooLarge
from indexer.sources.columns import Columns, without_repeats
from indexer.sources.files import READ_ERRORS, explain, open_text, source_name
from indexer.sources.items import Item, Problem
from indexer.sources.jsonl import json_records

MAX_LENGTH = 1024 * 2**20
MAX_DEPTH = 4


class JsonArraySource:
    """`records` is the array's dotted path, needed only when the file holds several arrays of articles."""

    def __init__(self, path: Path, columns: Columns | None = None, records: str = "") -> None:
        self._path, self._columns, self._records = path, columns or Columns(), records

    @property
    def name(self) -> str:
        return source_name(self._path)

    def read(self) -> Iterator[Item]:
        document = self._load()
        try:
            records = self._find_records(document)
            chosen = self._choose(records) if records else {}
        except BadInput as error:
            raise BadInput(f"{self._path}: {error}") from None
        yield from without_repeats(self._articles(records, chosen))

    def _load(self) -> object:
        parts: list[str] = []
        try:
            with open_text(self._path) as file:
                while part := file.read(2**20):
                    parts.append(part)
                    if len(parts) * 2**20 > MAX_LENGTH:
                        raise TooLarge(f"{self._path} holds more than 1 GB of JSON; export it as JSON lines.")
            text = "".join(parts)
            parts.clear()
            # Data frames write a missing value as NaN.
            return json.loads(text, strict=False, parse_constant=lambda _: None)
        except UnicodeError:
            raise BadInput(f"{self._path} is not in UTF-8.") from None
        except json.JSONDecodeError as error:
            cut = error.msg.startswith("Unterminated") or not error.doc[error.pos :].strip()
            cause = f"the file is {'cut off' if error.doc.strip() else 'empty'}" if cut else error.msg
            raise BadInput(f"{self._path}, line {error.lineno}: This is not valid JSON ({cause}).") from None
        except (RecursionError, ValueError):
            raise BadInput(f"{self._path} holds JSON that is nested too deeply, or a number too long.") from None
        except READ_ERRORS as error:
            raise BadInput(f"Cannot read {self._path}: {explain(error)}") from None

    def _find_records(self, document: object) -> list[Any]:
        if isinstance(document, list):
            return document
        arrays = {path: value for path, value in _flatten(document).items() if isinstance(value, list)}
        if self._records:
            if self._records not in arrays:
                raise BadInput(f"There is no array at {self._records!r}.")
            return arrays[self._records]
        fitting = [path for path, array in arrays.items() if self._fits(array)]
        if len(fitting) > 1:
            raise BadInput(f"Both {fitting[0]!r} and {fitting[1]!r} hold articles; name the records to read.")
        if fitting:
            return arrays[fitting[0]]
        if self._fits([document]) or not arrays:
            return [document]
        return max(arrays.values(), key=len)

    def _choose(self, records: list[Any]) -> dict[str, str]:
        keys = dict.fromkeys(key for record in records for key in _flatten(record))
        if not keys:
            raise BadInput("The file holds no JSON objects with an id and a text.")
        return self._columns.choose(keys)

    def _fits(self, records: list[Any]) -> bool:
        try:
            self._choose(records)
        except BadInput:
            return False
        return True

    def _articles(self, records: list[Any], chosen: dict[str, str]) -> Iterator[tuple[str, Article | Problem]]:
        for number, record in enumerate(records, 1):
            place = f"{self._path}, record {number}"
            try:
                article = self._columns.article(chosen, _flatten(record))
                msgspec.json.encode(article)
                yield place, article
            except UnicodeEncodeError:
                yield place, Problem(place, "The record holds half of a character, as a lone surrogate escape.")
            except BadInput as error:
                yield place, Problem(place, str(error))


class MappedLinesSource:
    """JSON lines whose keys are not an article's own."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self._path, self._columns = path, columns

    @property
    def name(self) -> str:
        return source_name(self._path)

    def read(self) -> Iterator[Item]:
        return without_repeats(self._articles())

    def _articles(self) -> Iterator[tuple[str, Article | Problem]]:
        keys: set[str] = set()
        chosen: dict[str, str] = {}
        for place, record in json_records(self._path):
            if isinstance(record, Problem):
                yield place, record
                continue
            flat = _flatten(record)
            try:
                if not chosen or not keys.issuperset(flat):
                    chosen = self._columns.choose(sorted(keys.union(flat)))
                    keys = {*flat, *chosen.values()}
                yield place, self._columns.article(chosen, flat)
            except BadInput as error:
                yield place, Problem(place, str(error))


def _flatten(value: object, prefix: str = "", depth: int = MAX_DEPTH) -> dict[str, Any]:
    """An object's values by dotted path, such as `body.storage.value`."""
    flat: dict[str, Any] = {}
    for key, inner in value.items() if isinstance(value, dict) else ():
        if isinstance(inner, dict) and depth:
            flat |= _flatten(inner, f"{prefix}{key}.", depth - 1)
        else:
            flat[prefix + key] = inner
    return flat
