"""Search, related articles, and any two articles compared."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from searchapi.compare import Comparison, Recipe, compare
from searchapi.limits import MAX_RESULTS
from searchapi.related import Related, related
from searchapi.search import MAX_DEPTH, SearchPage, search
from searchapi.web.api import PREFIX, Results, find, in_turn, reply, returns, wiki

blueprint = APIBlueprint("search", __name__, url_prefix=PREFIX)


class SearchQuery(BaseModel):
    q: str
    limit: int = Field(10, ge=1, le=MAX_RESULTS)
    offset: int = Field(0, ge=0, lt=MAX_DEPTH)
    category: str | None = None
    namespace: str | None = Field(None, description="Empty for the main namespace; left out for all.")


class RelatedQuery(BaseModel):
    id: str
    limit: int = Field(10, ge=1, le=MAX_RESULTS)


class CompareQuery(BaseModel):
    a: str
    b: str
    recipe: Recipe = Field("normalised", description="`printed` gives the similarity index as the paper prints it.")


@blueprint.get("/search")
@blueprint.input(SearchQuery, location="query", arg_name="query")
@returns(blueprint, SearchPage)
@in_turn
def search_articles(query: SearchQuery) -> Response:
    """Articles by their words and their meaning."""
    return reply(search(wiki().index, query.q, query.limit, query.offset, query.category, query.namespace))


@blueprint.get("/related")
@blueprint.input(RelatedQuery, location="query", arg_name="query")
@returns(blueprint, Results[Related])
@in_turn
def related_articles(query: RelatedQuery) -> Response:
    """What a reader of this article would want next."""
    return reply(Results(related(wiki().index, find(query.id), query.limit)))


@blueprint.get("/compare")
@blueprint.input(CompareQuery, location="query", arg_name="query")
@returns(blueprint, Comparison)
@in_turn
def compare_articles(query: CompareQuery) -> Response:
    """How related two articles are, whether to merge them, and why the queue has them or not."""
    return reply(compare(wiki().index, find(query.a), find(query.b), query.recipe))
