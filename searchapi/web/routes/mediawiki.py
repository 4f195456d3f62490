"""What a MediaWiki's pages call: `api.php` for the RelatedArticles extension, and the gadget."""

from dataclasses import dataclass
from typing import Any

from apiflask import APIBlueprint
from flask import Response, current_app, render_template, request

from indexer.errors import BadInput, NotFound
from searchapi import mediawiki
from searchapi.access import sessions
from searchapi.web.api import Results, reply, typed_body, wiki
from searchapi.web.guard import exposure
from searchapi.web.permissions import SESSION_COOKIE

blueprint = APIBlueprint("mediawiki", __name__, enable_openapi=False)

_MORE_LIKE = "morelike:"
_DEFAULT_LIMIT = 10
_CACHE_SECONDS = 300
_MAX_TITLES_BYTES = 2**18


@dataclass(slots=True)
class _Titles:
    titles: list[str]


@blueprint.route("/api.php", methods=["GET", "OPTIONS"])
def related_articles() -> Response:
    if not wiki().settings.related_articles_api:
        raise NotFound("This route is off; the setting RELATED_ARTICLES_API turns it on.")
    if request.method == "OPTIONS":
        response = Response(status=204, headers={"Access-Control-Allow-Headers": "Api-User-Agent"})
    else:
        try:
            response = reply({"batchcomplete": True, "query": {"pages": [_page(each) for each in _suggestions()]}})
            response.headers["Cache-Control"] = f"public, max-age={_CACHE_SECONDS}"
        except BadInput as error:
            # MediaWiki's clients look for an error in the body of a 200.
            response = reply({"error": {"code": "badvalue", "info": str(error)}})
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


@blueprint.get("/mediawiki/gadget.js")
def gadget() -> Response:
    if not exposure().wiki_origins:
        raise NotFound("The gadget is off; the setting WIKI_ORIGINS turns it on.")
    response = current_app.send_static_file("gadget.js")
    response.headers["Cache-Control"] = f"public, max-age={_CACHE_SECONDS}"
    return response


@blueprint.post("/mediawiki/duplicates")
def new_pages() -> Response:
    request.max_content_length = _MAX_TITLES_BYTES
    return reply(Results(mediawiki.likely_duplicates(wiki().index, typed_body(_Titles).titles)))


@blueprint.route("/mediawiki/connect", methods=["GET", "POST"])
def connect() -> str:
    """The window in which an editor who has logged in lets the wiki's gadget ask in their name."""
    if not exposure().needs_login:
        raise NotFound("This server has no logins, so the gadget needs no key.")
    origin = request.args.get("origin", "")
    if origin not in exposure().wiki_origins:
        raise BadInput("That wiki is not in the setting WIKI_ORIGINS.")
    key = None
    if request.method == "POST":
        key = sessions.gadget_key(wiki().index.catalog, request.cookies.get(SESSION_COOKIE, ""), origin)
    return render_template("connect.html", origin=origin, key=key)


def _suggestions() -> list[mediawiki.Suggestion]:
    asked = request.args
    if asked.get("action") == "query":
        if asked.get("generator") == "search" and asked.get("gsrsearch", "").startswith(_MORE_LIKE):
            limit = asked.get("gsrlimit", str(_DEFAULT_LIMIT))
            most = mediawiki.MAX_TITLES
            return mediawiki.more_like(
                wiki().index,
                asked["gsrsearch"].removeprefix(_MORE_LIKE),
                [0, 1] if asked.get("gsrnamespace") == "*" else [*map(_number, _values("gsrnamespace"))] or [0],
                most if limit == "max" else max(1, min(_number(limit), most)),
            )
        if "titles" in asked and "generator" not in asked:
            return mediawiki.described(wiki().index, _values("titles"))
    raise BadInput("Only action=query is answered, with either titles= or generator=search&gsrsearch=morelike:TITLE.")


def _values(name: str) -> list[str]:
    """MediaWiki's lists: values with `|` between them, or each after U+001F."""
    text = request.args.get(name, "")
    return [value for value in text.split("\x1f" if text.startswith("\x1f") else "|") if value]


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise BadInput("gsrlimit and gsrnamespace take whole numbers.") from None


def _page(suggestion: mediawiki.Suggestion) -> dict[str, Any]:
    """The description goes wherever the extension's own setting makes it look."""
    text = suggestion.description
    if text is None:
        return {"title": suggestion.title, "missing": True}
    places: dict[str, dict[str, Any]] = {
        "description": {"description": text},
        "extracts": {"extract": text},
        "pageprops": {"pageprops": {"description": text}},
    }
    page: dict[str, Any] = {"title": suggestion.title}
    for prop in _values("prop") if text else ():
        page |= places.get(prop, {})
    return page
