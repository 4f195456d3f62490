"""Reading and writing articles by id."""

from dataclasses import dataclass, field
from typing import Any, Literal

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from indexer.article import Article, Format
from indexer.errors import BadInput, Conflict, NotFound, TooLarge
from indexer.sources.items import Removal
from indexer.sources.records import to_article
from indexer.stores import articles
from indexer.stores.writes import Outcome
from searchapi.limits import MAX_BULK_ITEMS
from searchapi.web.api import PREFIX, json_object, reply, returns, wiki

blueprint = APIBlueprint("articles", __name__, url_prefix=PREFIX)

_ONE = "/articles/<id:id>"


class WriteQuery(BaseModel):
    wait: bool = Field(False, description="Reply once the change shows in every answer.")


class DeleteQuery(WriteQuery):
    revision: int | None = Field(None, ge=0, lt=2**63, description="Writes up to this revision stay out afterwards.")


@dataclass(slots=True, kw_only=True)
class ArticleContent:
    """A write with a lower `revision` than the stored one is refused."""

    text: str
    title: str = ""
    format: Format = "text"
    url: str = ""
    links: list[str] = field(default_factory=list)
    categories: list[str] = field(default_factory=list)
    namespace: str = ""
    language: str = ""
    edition: str = ""
    revision: int | None = None


@dataclass(slots=True, kw_only=True)
class WholeArticle(ArticleContent):
    id: str


@dataclass(slots=True, kw_only=True)
class BulkItem(WholeArticle):
    """An article or, with `deleted`, the id and any revision of one to remove."""

    text: str = ""
    deleted: bool = False


@dataclass(slots=True)
class Bulk:
    articles: list[BulkItem]


@dataclass(slots=True)
class Receipt:
    id: str | None
    outcome: Outcome | Literal["refused"]
    message: str | None = None
    """Why it was refused."""
    job: str | None = None
    """Without `wait`, the job that matches it."""


@dataclass(slots=True)
class Receipts:
    results: list[Receipt]
    job: str | None


@blueprint.get(_ONE, merge_slashes=False)
@returns(blueprint, WholeArticle)
def get(id: str) -> Response:
    """An article as it was received."""
    catalog = wiki().index.catalog
    article = articles.whole(catalog, articles.find(catalog, id, by_title=False))
    return reply({name: getattr(article, name) for name in WholeArticle.__dataclass_fields__})


@blueprint.put(_ONE, merge_slashes=False)
@blueprint.input(WriteQuery, location="query", arg_name="query")
@returns(blueprint, Receipt, body=ArticleContent)
def put(id: str, query: WriteQuery) -> Response:
    """Add or replace an article. The write is durable before the reply."""
    record = json_object()
    article = to_article(record if record.get("id") is not None else record | {"id": id})
    if article.id != id:
        raise BadInput("The id in the body differs from the one in the address.")
    return reply(_write_one(article, query.wait))


@blueprint.delete(_ONE, merge_slashes=False)
@blueprint.input(DeleteQuery, location="query", arg_name="query")
@returns(blueprint, Receipt)
def delete(id: str, query: DeleteQuery) -> Response:
    """Remove an article."""
    receipt = _write_one(_removal({"id": id, "revision": query.revision}), query.wait)
    # With a revision, the delete may have overtaken the write that it is meant for, and now keeps that one out.
    if receipt.outcome == "unchanged" and query.revision is None:
        raise NotFound(f"No article has the id {id!r}.")
    return reply(receipt)


@blueprint.post("/bulk")
@blueprint.input(WriteQuery, location="query", arg_name="query")
@returns(blueprint, Receipts, body=Bulk)
def bulk(query: WriteQuery) -> Response:
    """Add, replace and remove articles, in order. Each has a result, and a bad one does not stop the rest."""
    records = json_object().get("articles")
    if not isinstance(records, list):
        raise BadInput('The body has no list of "articles".')
    if len(records) > MAX_BULK_ITEMS:
        raise TooLarge(f"The list has more than {MAX_BULK_ITEMS:,} articles.")
    items = [_bulk_item(record) for record in records]
    written = wiki().write([item for item in items if not isinstance(item, Receipt)], wait=query.wait)
    outcomes = iter(written.outcomes)
    results = [item if isinstance(item, Receipt) else Receipt(item.id, next(outcomes)) for item in items]
    return reply(Receipts(results, written.job))


def _write_one(write: Article | Removal, wait: bool) -> Receipt:
    written = wiki().write([write], wait=wait)
    (outcome,) = written.outcomes
    if outcome == "stale":
        raise Conflict(f"Revision {write.revision} is stale: the article has been edited or deleted since.")
    return Receipt(write.id, outcome, job=written.job)


def _removal(record: dict[str, Any]) -> Removal:
    """Its id and revision obey an article's limits."""
    checked = to_article(record | {"text": ""})
    return Removal(checked.id, checked.revision)


def _bulk_item(record: Any) -> Article | Removal | Receipt:
    fields = record if isinstance(record, dict) else {}
    try:
        if not isinstance(deleted := fields.get("deleted") or False, bool):
            raise BadInput('"deleted" is neither true nor false.')
        return _removal(fields) if deleted else to_article(record)
    except BadInput as error:
        id = fields.get("id")
        return Receipt(str(id) if isinstance(id, str | int) else None, "refused", str(error))
