"""What routes share: the wiki, and replies whose types are also their OpenAPI schemas."""

import codecs
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar, cast

import msgspec
from apiflask import APIBlueprint
from flask import Response, current_app, request
from werkzeug.exceptions import UnsupportedMediaType

from indexer.errors import BadInput
from indexer.stores import articles
from indexer.stores.articles import Entry
from searchapi.wiki import Wiki

PREFIX = "/api/v1"
REPLY_TYPES: list[Any] = []

Id = str | int
Result = TypeVar("Result")
Route = TypeVar("Route", bound=Callable[..., Any])

_TURN_SECONDS = 0.03
_turn = threading.Lock()
_encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Results(Generic[Result]):
    results: list[Result]


@dataclass(slots=True)
class Failure:
    code: str
    """Such as `not_found`; it does not change between releases."""
    message: str


@dataclass(slots=True)
class Error:
    error: Failure


def wiki() -> Wiki:
    opened: Wiki = current_app.extensions["mergewise"]
    return opened


def find(name: Id) -> Entry:
    return articles.find(wiki().index.catalog, str(name))


def reply(value: object, status: int = 200) -> Response:
    return Response(_encode(value), status, content_type="application/json")


def in_turn(route: Route) -> Route:
    """For a quick look-up. Threads that share one interpreter would hand it over at every row and array.

    A request waits its turn only briefly, and not at all where it would wait behind another's network.
    """

    @wraps(route)
    def take_turn(*arguments: Any, **options: Any) -> Any:
        settings = wiki().settings
        is_mine = not (settings.database_url or settings.elasticsearch_url) and _turn.acquire(timeout=_TURN_SECONDS)
        try:
            return route(*arguments, **options)
        finally:
            if is_mine:
                _turn.release()

    return cast(Route, take_turn)


def json_object() -> dict[str, Any]:
    """The request's body."""
    if not request.is_json:
        raise UnsupportedMediaType("Send the body as JSON, with the header Content-Type: application/json.")
    try:
        return msgspec.json.decode(request.get_data().removeprefix(codecs.BOM_UTF8), type=dict[str, Any])
    except (ValueError, msgspec.DecodeError) as error:
        raise BadInput(f"The body is not a JSON object in UTF-8: {error}.") from None


def typed_body(kind: type[Result]) -> Result:
    try:
        return msgspec.convert(json_object(), kind)
    except msgspec.ValidationError as error:
        raise BadInput(f"The request is wrong: {error}.") from None


def schemas(types: list[Any]) -> tuple[tuple[dict[str, Any], ...], dict[str, Any]]:
    return msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")


def returns(blueprint: APIBlueprint, kind: Any, *statuses: int, body: Any = None) -> Callable[[Route], Route]:
    """Document that a route replies with this type, and with an `Error` otherwise. `body` is what it takes."""
    REPLY_TYPES.extend([kind, body] if body else [kind])
    (schema, error), _ = schemas([kind, Error])
    documented: dict[Any, Any] = {
        status: {"description": text, "content": {"application/json": {"schema": shape}}}
        for status, text, shape in [
            *((each, "Success", schema) for each in statuses or (200,)),
            ("default", "Failure", error),
        ]
    }
    taken = body and {"required": True, "content": {"application/json": {"schema": schemas([body])[0][0]}}}
    return blueprint.doc(responses=documented, extensions=taken and {"requestBody": taken})
