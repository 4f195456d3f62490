"""Health checks."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from apiflask import APIBlueprint
from flask import Response

from indexer.index import Index
from indexer.work import upkeep
from searchapi.web.api import reply, returns, wiki
from workers.background import trouble_of

blueprint = APIBlueprint("health", __name__)


@dataclass(slots=True)
class Health:
    status: str


@dataclass(slots=True)
class Readiness:
    status: Literal["ready", "degraded", "unavailable"]
    """`degraded`: questions are answered and writes are stored, but nobody is there to index them."""
    checks: dict[str, Literal["ok", "failing"]]
    """Names only, since this needs no login. The log and the 503 of any other route give the cause."""


@blueprint.get("/healthz")
@returns(blueprint, Health)
def alive() -> Response:
    """Whether the process is up."""
    return reply(Health("ok"))


@blueprint.get("/readyz")
@returns(blueprint, Readiness, 200, 503)
def ready() -> Response:
    """Whether every store that answers need is up, and this host's copy of the index is open."""
    index = wiki().index
    needed, wanted = {"catalog": trouble_of(index.catalog.state)}, {}
    if not needed["catalog"]:
        needed["index"] = trouble_of(partial(_open_replica, index))
        if (trouble := trouble_of(partial(upkeep.ping_text_server, index))) or index.settings.elasticsearch_url:
            needed["search_server"] = trouble
        wanted = wiki().runner.checks()
    readiness = Readiness("ready", {name: "failing" if why else "ok" for name, why in (needed | wanted).items()})
    if any(needed.values()):
        readiness.status = "unavailable"
        return reply(readiness, 503)
    if any(wanted.values()):
        readiness.status = "degraded"
    return reply(readiness)


def _open_replica(index: Index) -> object:
    view = index.view()
    return view and view.snapshot
