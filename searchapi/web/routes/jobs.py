"""Jobs."""

from apiflask import APIBlueprint
from flask import Response

from indexer.stores import jobs
from searchapi.web.api import PREFIX, reply, returns, wiki

blueprint = APIBlueprint("jobs", __name__, url_prefix=PREFIX)


@blueprint.get("/jobs/<id>")
@returns(blueprint, jobs.Job)
def job(id: str) -> Response:
    """How far a write or a build has come."""
    return reply(jobs.get(wiki().index.catalog, id))
