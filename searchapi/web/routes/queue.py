"""The merge queue."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from indexer.matching.model import WORTH_READING
from searchapi.limits import MAX_PAIRS
from searchapi.merges import queue
from searchapi.web.api import PREFIX, reply, returns, wiki

blueprint = APIBlueprint("queue", __name__, url_prefix=PREFIX)


class PairsQuery(BaseModel):
    limit: int = Field(50, ge=1, le=MAX_PAIRS)
    min_score: float = Field(WORTH_READING, ge=0, le=1)
    cursor: str | None = None


@blueprint.get("/pairs")
@blueprint.input(PairsQuery, location="query", arg_name="query")
@returns(blueprint, queue.QueuePage)
def pairs(query: PairsQuery) -> Response:
    """Undecided pairs, best first."""
    return reply(queue.pairs(wiki().index, query.limit, query.min_score, query.cursor))
