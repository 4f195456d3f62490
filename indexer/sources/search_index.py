"""An existing Elasticsearch or OpenSearch index, which is only ever read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import quote, unquote, urlsplit

from indexer.article import Article
from indexer.errors import BadInput, Unavailable
from indexer.sources.cirrus import CIRRUS_FIELDS, cirrus_aliases, cirrus_article
from indexer.sources.items import Item, Problem
from indexer.sources.records import to_article
from indexer.stores.elasticsearch.client import WRITE_TIMEOUT, MissingIndex, SearchClient, ServerError, split_login

PAGE_SIZE = 200
# How long the server keeps our place between two pages, while the articles are being indexed.
KEEP_ALIVE = "30m"
_DEFAULT_FIELDS = {name: name for name in ("title", "text", "format", "url", "links", "categories")} | {"id": "_id"}
_LISTS = ("links", "categories")


def split_index_url(url: str) -> tuple[str, str]:
    """`https://user:password@host:9200/pages` as the server's URL, still with its login, and the index."""
    address, _ = split_login(url)
    if not urlsplit(address).path:
        raise BadInput(f"The URL {address} names no index, as {address}/pages would.")
    server, _, index = url.strip().rstrip("/").rpartition("/")
    return server, unquote(index)


class SearchIndexSource:
    """`index` may be an alias, a pattern or a list with commas.

    `fields` is "cirrus", or maps an article's fields to the documents', such as `{"text": "page.body"}`.
    Unless mapped, the id is `_id` and the others go by their own names. `format` is for documents that state none.
    """

    def __init__(
        self,
        client: SearchClient,
        index: str,
        fields: Mapping[str, str] | Literal["cirrus"] | None = None,
        format: str = "text",
    ) -> None:
        if not index.strip():
            raise BadInput("The index name is empty.")
        self._client = client
        self._index = index
        self._format = format
        self._fields = None if fields == "cirrus" else _DEFAULT_FIELDS | dict(fields or {})
        self._named = {} if fields == "cirrus" else dict(fields or {})
        if unknown := sorted(self._named.keys() - set(Article.__struct_fields__)):
            raise BadInput(f'An article has no field "{unknown[0]}" to map a document\'s field to.')

    @property
    def name(self) -> str:
        return f"{self._client.address}/{self._index}"

    def read(self) -> Iterator[Item]:
        self._check_fields()
        ids: set[str] = set()
        for hit in self._scroll():
            place = f"{self._client.address}/{hit['_index']}, document {hit['_id']!r}"
            try:
                article, *aliases = self._items(hit)
            except BadInput as error:
                yield Problem(place, str(error))
                continue
            assert isinstance(article, Article)
            if article.id in ids:
                yield Problem(place, f"Another document has the id {article.id!r} too.")
                continue
            ids.add(article.id)
            yield article
            yield from aliases

    def _items(self, hit: dict[str, Any]) -> list[Item]:
        if "_source" not in hit:
            raise BadInput("The index does not keep this document's `_source`.")
        if self._fields is None:
            return [cirrus_article(hit["_id"], hit["_source"]), *cirrus_aliases(hit["_id"], hit["_source"])]
        record: dict[str, object] = {"format": self._format}
        for name, path in self._fields.items():
            # To a search server every field is a list, of one value or more.
            if values := [hit["_id"]] if path == "_id" else list(_values(hit["_source"], path)):
                record[name] = values if name in _LISTS else values[0]
                if name == "text" and all(isinstance(value, str) for value in values):
                    record[name] = "\n\n".join(values)
            elif name in ("id", "text"):
                raise BadInput(f'The document has no "{path}".')
        return [to_article(record)]

    def _check_fields(self) -> None:
        """One message for a mistyped field, rather than one for each document or none at all."""
        wanted = {"text": "text"} | self._named if self._fields else {"title": "title"}
        paths = [path for path in wanted.values() if path != "_id"]
        body = {"size": PAGE_SIZE, "sort": ["_doc"], "_source": paths}
        documents = [hit.get("_source", {}) for hit in self._client.hits(self._search("", body))]
        for name, path in wanted.items():
            if path == "_id" or not documents or any(list(_values(document, path)) for document in documents):
                continue
            # Not in the sample, but the field may just be rare.
            if not self._client.hits(self._search("", {"size": 1, "query": {"exists": {"field": path}}})):
                raise BadInput(f'No document in {self.name} has a field "{path}" to take the {name} from.')

    def _search(self, options: str, body: dict[str, Any]) -> dict[str, Any]:
        path = f"/{quote(self._index, safe='*,')}/_search?allow_no_indices=false{options}"
        try:
            return self._client.insist("POST", path, body)
        except MissingIndex:
            raise BadInput(f"The search server at {self._client.address} has no index {self._index!r}.") from None
        except ServerError as error:
            if error.status == 400:  # such as an index that is closed or keeps no `_source`
                raise BadInput(str(error)) from None
            raise

    def _scroll(self) -> Iterator[dict[str, Any]]:
        """A scroll is the one snapshot that all the servers share, and needs no unique field to sort on."""
        paths = [path for path in self._fields.values() if path != "_id"] if self._fields else list(CIRRUS_FIELDS)
        reply = self._search(f"&scroll={KEEP_ALIVE}", {"size": PAGE_SIZE, "sort": ["_doc"], "_source": paths})
        try:
            hits = self._client.hits(reply)
            remaining = reply["hits"]["total"]["value"]
            while hits:
                yield from hits
                remaining -= len(hits)
                # Never repeated: if only the reply was lost, a second try would skip a page.
                step = {"scroll": KEEP_ALIVE, "scroll_id": reply["_scroll_id"]}
                reply = self._client.request("POST", "/_search/scroll", step, timeout=WRITE_TIMEOUT)
                hits = self._client.hits(reply)
            if remaining:
                raise self._client.error(f"left out {remaining:,} documents of {self._index}")
        finally:
            if "_scroll_id" in reply:
                with suppress(Unavailable):  # It expires by itself.
                    self._client.request("DELETE", "/_search/scroll", {"scroll_id": [reply["_scroll_id"]]})


def _values(node: Any, path: str) -> Iterator[Any]:
    """What a dotted path leads to, whether the document nests objects or has dots in its keys."""
    if isinstance(node, list):
        for element in node:
            yield from _values(element, path)
    elif not path:
        if node is not None:
            yield node
    elif isinstance(node, dict):
        for key, value in node.items():
            if path == key or path.startswith(f"{key}."):
                yield from _values(value, path[len(key) + 1 :])
