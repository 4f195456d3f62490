"""What routes share: the wiki, and replies whose types are also their OpenAPI schemas."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from apiflask import APIBlueprint
from flask import Response, current_app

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


def schemas(types: list[Any]) -> tuple[tuple[dict[str, Any], ...], dict[str, Any]]:
    return msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")


def returns(blueprint: APIBlueprint, kind: Any, *statuses: int) -> Callable[[Route], Route]:
    """Document that a route replies with this type, and with an `Error` otherwise."""
    REPLY_TYPES.append(kind)
    (schema, error), _ = schemas([kind, Error])
    documented: dict[Any, Any] = {
        status: {"description": text, "content": {"application/json": {"schema": shape}}}
        for status, text, shape in [
            *((each, "Success", schema) for each in statuses or (200,)),
            ("default", "Failure", error),
        ]
    }
    return blueprint.doc(responses=documented)
