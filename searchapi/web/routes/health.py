"""Health checks."""

from dataclasses import dataclass

from apiflask import APIBlueprint
from flask import Response

from searchapi.web.api import reply, returns, wiki

blueprint = APIBlueprint("health", __name__)


@dataclass(slots=True)
class Health:
    status: str


@blueprint.get("/healthz")
@returns(blueprint, Health)
def alive() -> Response:
    """Whether the process is up."""
    return reply(Health("ok"))


@blueprint.get("/readyz")
@returns(blueprint, Health)
def ready() -> Response:
    """Whether every store that answers need is up."""
    wiki().index.view()
    return reply(Health("ready"))
