"""What an article or a draft should be merged with."""

from dataclasses import dataclass

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from indexer.article import Format
from indexer.matching.model import WORTH_READING
from indexer.sources.records import to_article
from searchapi.limits import MAX_RESULTS
from searchapi.merges import duplicates, summed
from searchapi.web.api import PREFIX, Results, find, in_turn, json_object, reply, returns, wiki

blueprint = APIBlueprint("duplicates", __name__, url_prefix=PREFIX)


class CheckQuery(BaseModel):
    limit: int = Field(10, ge=1, le=MAX_RESULTS)
    min_score: float = Field(WORTH_READING, ge=0, le=1)


class DuplicatesQuery(CheckQuery):
    id: str


class SummedQuery(BaseModel):
    id: str
    limit: int = Field(10, ge=1, le=MAX_RESULTS)


@dataclass(slots=True)
class Draft:
    """An article that is not stored. With the `id` of one that is, it is a new version, and never matches that one."""

    text: str
    title: str = ""
    format: Format = "text"
    id: str = ""


@blueprint.get("/duplicates")
@blueprint.input(DuplicatesQuery, location="query", arg_name="query")
@returns(blueprint, Results[duplicates.Duplicate])
@in_turn
def of_article(query: DuplicatesQuery) -> Response:
    """What this article should be merged with."""
    return reply(Results(duplicates.duplicates(wiki().index, find(query.id), query.limit, query.min_score)))


@blueprint.get("/duplicates/sum-jaccard")
@blueprint.input(SummedQuery, location="query", arg_name="query")
@returns(blueprint, Results[summed.Summed])
def by_sum_and_jaccard(query: SummedQuery) -> Response:
    """Candidates for a merge, ranked by summed word vectors plus Jaccard instead of by the model."""
    return reply(Results(summed.by_sum_and_jaccard(wiki().index, find(query.id), query.limit)))


@blueprint.post("/check")
@blueprint.input(CheckQuery, location="query", arg_name="query")
@returns(blueprint, Results[duplicates.Duplicate], body=Draft)
def of_draft(query: CheckQuery) -> Response:
    """What a draft would duplicate."""
    record = json_object()
    draft = to_article(record | {"id": record.get("id") or duplicates.DRAFT_ID})
    return reply(Results(duplicates.check(wiki().index, draft, query.limit, query.min_score)))
