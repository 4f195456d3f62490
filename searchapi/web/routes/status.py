"""What is in the index."""

from apiflask import APIBlueprint
from flask import Response

from searchapi.status import Status, status
from searchapi.web.api import PREFIX, reply, returns, wiki

blueprint = APIBlueprint("status", __name__, url_prefix=PREFIX)


@blueprint.get("/status")
@returns(blueprint, Status)
def of_index() -> Response:
    """Counts, the backlog, articles that were set aside, and sources."""
    return reply(status(wiki().index))
