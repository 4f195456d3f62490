"""Metrics, and the counting and logging of every request."""

import logging
import time

from apiflask import APIBlueprint
from flask import Response, current_app, g, request
from flask.blueprints import BlueprintSetupState

from searchapi.metrics import Metrics
from searchapi.web import heap

blueprint = APIBlueprint("metrics", __name__, enable_openapi=False)

_SLOW_SECONDS = 0.2
_log = logging.getLogger(__name__)


@blueprint.record_once
def _install(state: BlueprintSetupState) -> None:
    app = state.app
    app.extensions["metrics"] = Metrics(app.extensions["mergewise"].index.catalog)
    # First, so that a request that another hook turns away is timed too.
    app.before_request_funcs.setdefault(None, []).insert(0, _start_clock)


def _start_clock() -> None:
    request.environ["mergewise.began"] = time.perf_counter()


@blueprint.after_app_request
def _count(response: Response) -> Response:
    now = time.perf_counter()
    seconds, status = now - request.environ.get("mergewise.began", now), response.status_code
    # The rule and not the path, which would make a series of every id and put titles into the log.
    route = f"{request.method} {request.url_rule.rule}" if request.url_rule else "unknown"
    current_app.extensions["metrics"].count(route, status, seconds)
    if seconds > _SLOW_SECONDS:
        heap.give_back()
    facts = {"route": route, "status": status, "seconds": round(seconds, 4)}
    if status >= 500:
        _log.warning("%s: %d %s", route, status, g.get("failure") or response.get_json(silent=True), extra=facts)
    else:
        _log.debug("%s: %d", route, status, extra=facts)
    return response


@blueprint.get("/metrics")
def metrics() -> Response:
    return Response(current_app.extensions["metrics"].text(), content_type="text/plain; version=0.0.4; charset=utf-8")
