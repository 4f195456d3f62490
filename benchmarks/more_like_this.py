"""The peer on a search server: `more_like_this`, with the settings that find the most duplicates, and plain `match`."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from benchmarks.corpora import Record
from benchmarks.measuring import Client, Request

_BATCH = 500
_SETTINGS = {"max_query_terms": 25, "min_term_freq": 1, "min_doc_freq": 2, "minimum_should_match": "1"}


class MoreLikeThis:
    name = "more_like_this"

    def __init__(self, port: int) -> None:
        self.port, self._index = port, f"/benchmark-{uuid.uuid4().hex}"

    def _send(self, path: str, body: Any = None, method: str = "POST") -> None:
        with closing(Client(self.port)) as client:
            reply = client.ask(Request(self._index + path, body, method))
        if reply.get("errors") or any("error" in each for each in reply.get("responses", ())):
            raise RuntimeError(str(reply)[:300])

    def close(self) -> None:
        self._send("", method="DELETE")

    def index(self, records: list[Record]) -> float:
        """Seconds to load the articles and ask for the neighbours of each, two requests at a time."""
        start = time.perf_counter()
        mapping = {"properties": {"text": {"type": "text", "analyzer": "english", "term_vector": "yes"}}}
        self._send("", {"settings": {"number_of_replicas": 0, "refresh_interval": -1}, "mappings": mapping}, "PUT")
        batches = [records[at : at + _BATCH] for at in range(0, len(records), _BATCH)]

        def load(batch: list[Record]) -> None:
            self._send(
                "/_bulk", [line for each in batch for line in ({"index": {"_id": each["id"]}}, {"text": each["text"]})]
            )

        def ask(batch: list[Record]) -> None:
            self._send("/_msearch", [line for each in batch for line in ({}, self.like_article(each["id"]).body)])

        with ThreadPoolExecutor(2) as threads:
            list(threads.map(load, batches))
            self._send("/_refresh")
            list(threads.map(ask, batches))
        return time.perf_counter() - start

    def _search(self, query: dict[str, Any]) -> Request:
        return Request(
            f"{self._index}/_search", {"query": query, "size": 10, "_source": False, "track_total_hits": False}
        )

    def like_article(self, article: str) -> Request:
        return self._search({"more_like_this": {"fields": ["text"], "like": [{"_id": article}], **_SETTINGS}})

    def like_text(self, text: str) -> Request:
        return self._search({"more_like_this": {"fields": ["text"], "like": text, **_SETTINGS}})

    def match(self, words: str) -> Request:
        return self._search({"match": {"text": words}})
