"""A CirrusSearch dump: JSON lines in pairs, one with a page's id and one with the page."""

from collections.abc import Iterator
from pathlib import Path

from indexer.errors import BadInput
from indexer.sources.cirrus import cirrus_aliases, cirrus_article
from indexer.sources.files import source_name
from indexer.sources.items import Item, Problem
from indexer.sources.jsonl import json_records


class CirrusDumpSource:
    def __init__(self, path: Path) -> None:
        self._path = path

    @property
    def name(self) -> str:
        return source_name(self._path)

    def read(self) -> Iterator[Item]:
        action, action_place = None, ""
        for place, record in json_records(self._path):
            if isinstance(record, dict) and record.keys() == {"index"} and isinstance(record["index"], dict):
                if action is not None:
                    yield Problem(action_place, "No page follows this id.")
                action, action_place = record["index"], place
                continue
            if isinstance(record, Problem):
                yield record
            elif not isinstance(record, dict) or action is None or type(action.get("_id")) not in (str, int):
                yield Problem(place, 'This is not a page that follows a line such as {"index": {"_id": 1}}.')
            # Older dumps also list the wiki's namespaces, as documents of another type.
            elif action.get("_type") != "namespace":
                try:
                    yield cirrus_article(action["_id"], record)
                    yield from cirrus_aliases(action["_id"], record)
                except BadInput as error:
                    yield Problem(place, str(error))
            action = None
        if action is not None:
            yield Problem(action_place, "The file is cut off after this id.")
