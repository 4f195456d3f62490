"""What an article or a draft should be merged with."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from indexer.matching.model import WORTH_READING
from indexer.stores import articles
from searchapi.limits import MAX_RESULTS
from searchapi.merges import duplicates
from searchapi.web.api import PREFIX, Results, reply, returns, wiki

blueprint = APIBlueprint("duplicates", __name__, url_prefix=PREFIX)


class DuplicatesQuery(BaseModel):
    id: str
    limit: int = Field(10, ge=1, le=MAX_RESULTS)
    min_score: float = Field(WORTH_READING, ge=0, le=1)


@blueprint.get("/duplicates")
@blueprint.input(DuplicatesQuery, location="query", arg_name="query")
@returns(blueprint, Results[duplicates.Duplicate])
def of_article(query: DuplicatesQuery) -> Response:
    """What this article should be merged with."""
    index = wiki().index
    return reply(
        Results(duplicates.duplicates(index, articles.find(index.catalog, query.id), query.limit, query.min_score))
    )
