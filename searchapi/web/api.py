"""What routes share: the wiki, and replies whose types are also their OpenAPI schemas."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from apiflask import APIBlueprint
from flask import Response, current_app, request
from werkzeug.exceptions import UnsupportedMediaType

from indexer.errors import BadInput
from searchapi.wiki import Wiki

PREFIX = "/api/v1"
REPLY_TYPES: list[Any] = []

Result = TypeVar("Result")
Route = TypeVar("Route", bound=Callable[..., Any])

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


def reply(value: object, status: int = 200) -> Response:
    return Response(_encode(value), status, content_type="application/json")


def json_object() -> dict[str, Any]:
    """The request's body."""
    if not request.is_json:
        raise UnsupportedMediaType("Send the body as JSON, with the header Content-Type: application/json.")
    try:
        return msgspec.json.decode(request.get_data().removeprefix(codecs.BOM_UTF8), type=dict[str, Any])
    except (ValueError, msgspec.DecodeError) as error:
        raise BadInput(f"The body is not a JSON object in UTF-8: {error}.") from None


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
