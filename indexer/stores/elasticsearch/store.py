"""One generation's text in one index."""

import hashlib
import re
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from indexer.errors import BadInput, Conflict, TooLarge
from indexer.stores.elasticsearch import bodies
from indexer.stores.elasticsearch.client import PASSING_STATUSES, WRITE_TIMEOUT, SearchClient, ServerError
from indexer.stores.text import TextEntry, TextQuery

BULK_BYTES = 5 * 2**20
QUERIES_PER_REQUEST = 32
MAX_HITS = 10_000

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_REPLY_PARTS = ("error", "status", "timed_out", "_shards", "hits.hits._score", "hits.hits._version", "hits.hits.fields")
_SEARCH = "_search?filter_path=" + ",".join(_REPLY_PARTS)
_MULTI_SEARCH = "_msearch?filter_path=error," + ",".join(f"responses.{part}" for part in _REPLY_PARTS)
# Without `require_alias`, a write that comes after the index was dropped would create a new one.
_BULK = "_bulk?require_alias=true&timeout=20s&filter_path=error,items.*.status,items.*.error"


class ElasticsearchStore:
    """One generation's text. Every failure is an `Unavailable`; `MissingIndex` is the kind that `create` mends."""

    def __init__(self, client: SearchClient, index: str, owner: str, language: str = "en") -> None:
        if not _NAME.fullmatch(index):
            raise BadInput(
                f"The index name {index!r} is not up to 200 lower-case letters, digits, dots, dashes and underscores "
                "that start with a letter or digit."
            )
        self._client = client
        self._index = index
        self._owner = owner
        self._language = language
        # Reads and writes go through an alias that only this owner's index carries. They cannot reach
        # a stranger's index of the same name, and need no extra request to make sure.
        self._alias = f"{index}-{hashlib.sha256(owner.encode()).hexdigest()[:12]}"

    def create(self) -> None:
        """Safe to repeat. Raises `Conflict` if the name is taken by someone else's index."""
        try:
            self._client.insist("PUT", f"/{self._index}", bodies.index(self._alias, self._owner, self._language))
        except ServerError as error:
            if error.status != 400 or not self._exists():
                raise
            # A snapshot can be restored without its aliases.
            self._client.insist("PUT", f"/{self._index}/_alias/{self._alias}")

    def drop(self) -> None:
        """Safe to repeat. Raises `Conflict` rather than delete someone else's index."""
        if self._exists():
            self._client.insist("DELETE", f"/{self._index}", accept={404})

    def ping(self) -> None:
        """Raise `Unavailable` unless the index can answer a search now."""
        self.search([TextQuery({})], 1)

    def write(self, entries: Sequence[TextEntry]) -> None:
        """On return every entry, or a newer version of it, is durable. After an error, write them all again."""
        encode = msgspec.json.Encoder().encode_lines
        waiting = deque(encode((bodies.action(entry), bodies.document(entry))) for entry in entries)
        size = BULK_BYTES
        failures = 0
        while waiting:
            bulk = _take(waiting, size)
            refused, error = self._send(bulk)
            waiting.extendleft(reversed(refused))
            if len(refused) < len(bulk):
                failures = 0
            if error is None:
                # Grow back, or a busy moment would leave the rest to go one article at a time.
                size = min(size + size // 2, BULK_BYTES)
                continue
            # A bulk that is too large for the server's memory gets a 429 however long we wait.
            if error.status in (413, 429) and len(refused) == len(bulk) > 1:
                size = sum(map(len, bulk)) // 2
                continue
            if error.status == 413:
                raise TooLarge(f"An article is larger than the search server at {self._client.address} accepts.")
            failures += 1
            self._client.pause_or_raise(error, failures)

    def refresh(self) -> None:
        # Not retried: whoever refreshes is about to search.
        reply = self._client.request("POST", f"/{self._alias}/_refresh", timeout=WRITE_TIMEOUT)
        shards = reply.get("_shards", {})
        if shards.get("failed") or not shards.get("successful"):
            raise self._client.error("could not make the latest writes searchable")

    def search(self, queries: Sequence[TextQuery], limit: int) -> list[list[tuple[int, float]]]:
        """A query with more than `bodies.MAX_TERMS` terms keeps its heaviest."""
        if limit > MAX_HITS:
            raise TooLarge(f"A search returns at most {MAX_HITS:,} articles.")
        return [
            [(hit["fields"]["key"][0], hit["_score"]) for hit in self._client.hits(reply)]
            for start in range(0, len(queries), QUERIES_PER_REQUEST)
            for reply in self._ask([bodies.search(q, limit) for q in queries[start : start + QUERIES_PER_REQUEST]])
        ]

    def versions(self) -> Iterator[tuple[int, int, bool]]:
        self.refresh()
        after = None
        while hits := self._client.hits(
            self._client.insist("POST", f"/{self._alias}/{_SEARCH}", bodies.versions(after, MAX_HITS))
        ):
            for hit in hits:
                after = hit["fields"]["key"][0]
                yield after, hit["_version"], hit["fields"]["deleted"][0]

    def _exists(self) -> bool:
        """Whether our index exists. Raises `Conflict` if its name stands for anything else."""
        found = self._client.insist("GET", f"/{self._index}/_mapping", accept={404})
        owners = {name: index.get("mappings", {}).get("_meta", {}).get("owner") for name, index in found.items()}
        if owners and owners != {self._index: self._owner}:
            raise Conflict(
                f"The index {self._index} at {self._client.address} was not made for this catalog, so it is left alone."
            )
        return bool(owners)

    def _ask(self, searches: list[bodies.Body]) -> list[dict[str, Any]]:
        if len(searches) == 1:
            return [self._client.request("POST", f"/{self._alias}/{_SEARCH}", searches[0])]
        lines = msgspec.json.Encoder().encode_lines(line for search in searches for line in ({}, search))
        reply = self._client.request(
            "POST", f"/{self._alias}/{_MULTI_SEARCH}", lines, timeout=4 * self._client.read_timeout
        )
        replies: list[dict[str, Any]] = reply.get("responses", [])
        if len(replies) != len(searches):
            raise self._client.error("gave only part of an answer")
        return replies

    def _send(self, bulk: list[bytes]) -> tuple[list[bytes], ServerError | None]:
        """The part of a bulk that was not stored, and why."""
        try:
            reply = self._client.request("POST", f"/{self._alias}/{_BULK}", b"".join(bulk), timeout=WRITE_TIMEOUT)
        except ServerError as error:
            return bulk, error
        outcomes = [item["index"] for item in reply.get("items", ())]
        if len(outcomes) != len(bulk):
            return bulk, self._client.error("gave only part of an answer")
        # 409: a newer version is already there.
        failed = [(line, o) for line, o in zip(bulk, outcomes, strict=True) if o["status"] not in (200, 201, 409)]
        if not failed:
            return [], None
        _, worst = min(failed, key=lambda failure: failure[1]["status"] in PASSING_STATUSES)
        return [line for line, _ in failed], self._client.refusal(worst["status"], worst.get("error"))


def _take(waiting: deque[bytes], size: int) -> list[bytes]:
    """The first line, and as many more as fit in `size` bytes."""
    bulk = [waiting.popleft()]
    size -= len(bulk[0])
    while waiting and (size := size - len(waiting[0])) >= 0:
        bulk.append(waiting.popleft())
    return bulk
