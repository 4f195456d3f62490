"""The app factory, and the one shape of errors."""

import pkgutil
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Request, Response, g, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.routing import PathConverter

from indexer import errors
from searchapi.limits import MAX_REQUEST_BYTES
from searchapi.web import api, guard, routes
from searchapi.wiki import Wiki

_STATUSES = {
    errors.TooLarge: 413,
    errors.BadInput: 400,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Unavailable: 503,
}
_CODES = {
    400: "bad_input",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    415: "unsupported_media_type",
    429: "too_many_requests",
    503: "unavailable",
}


class _Request(Request):
    def get_data(self, *arguments: Any, **options: Any) -> Any:
        """Werkzeug cuts a body of unstated length off at the limit, and says nothing."""
        data = super().get_data(*arguments, **options)
        if self.content_length is None and self.max_content_length and len(data) >= self.max_content_length:
            raise RequestEntityTooLarge
        return data


class _AnyId(PathConverter):
    """Unlike a path, an id may start with a slash."""

    regex = "(?s:.+)"
    part_isolating = False


def failure(status: int, message: str) -> Response:
    g.failure = message  # for the log
    if "text/html" in request.headers.get("Accept", "") and not request.path.startswith(api.PREFIX):
        return Response(render_template("error.html", status=status, message=message), status)
    return api.reply(api.Error(api.Failure(_CODES.get(status, "failed"), message)), status)


def _domain_error(error: errors.MergewiseError) -> Response:
    return failure(next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 500), str(error))


def _http_error(error: HTTPError) -> Response:
    if error.status_code == 413:
        return failure(413, f"The request is larger than {(request.max_content_length or 0) / 2**20:g} MB.")
    if isinstance(cause := sys.exception(), HTTPException) and error.status_code in (400, 415):
        return failure(error.status_code, str(cause.description))
    fields = [(name, texts) for found in dict(error.detail or {}).values() for name, texts in found.items()]
    response = failure(
        error.status_code, " ".join(f"{name}: {'; '.join(texts)}." for name, texts in fields) or str(error.message)
    )
    response.headers.update(
        {name: value for name, value in dict(error.headers or {}).items() if name != "Content-Type"}
    )
    return response


def _add_reply_schemas(spec: Any) -> Any:
    spec.setdefault("components", {}).setdefault("schemas", {}).update(api.schemas([*api.REPLY_TYPES, api.Error])[1])
    return spec


def create_app(wiki: Wiki, host: str = "127.0.0.1") -> APIFlask:
    """`host` is the address that the server listens on."""
    app = APIFlask(
        __name__,
        title="mergewise",
        version=version("mergewise"),
        docs_path=None,
        spec_path=f"{api.PREFIX}/openapi.json",
    )
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        OPENAPI_VERSION="3.1.0",
        VALIDATION_ERROR_STATUS_CODE=400,
        AUTO_VALIDATION_ERROR_RESPONSE=False,
        AUTO_404_RESPONSE=False,
        AUTO_200_RESPONSE=False,
        LISTENING_ON=host,
    )
    app.request_class = _Request
    app.url_map.converters["id"] = _AnyId
    app.extensions["mergewise"] = wiki
    app.register_error_handler(errors.MergewiseError, _domain_error)
    app.register_error_handler(RecursionError, lambda _: failure(400, "The request is nested too deeply."))
    app.error_processor(_http_error)
    app.spec_processor(_add_reply_schemas)
    guard.install(app, wiki, host)
    for module in pkgutil.iter_modules(routes.__path__, f"{routes.__name__}."):
        app.register_blueprint(import_module(module.name).blueprint)
    return app
