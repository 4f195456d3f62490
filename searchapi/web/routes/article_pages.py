"""The pages about one article, a draft, and the index as a whole."""

from typing import get_args

import sqlalchemy as sql
from apiflask import APIBlueprint
from flask import render_template, request

from indexer.article import Format
from indexer.errors import BadInput, NotFound
from indexer.matching.model import WORTH_READING
from indexer.sources.records import to_article
from indexer.stores import articles
from indexer.stores.schema import core
from indexer.text.parse import parse
from searchapi.limits import MAX_REQUEST_BYTES
from searchapi.merges import duplicates
from searchapi.related import related
from searchapi.status import status
from searchapi.triage.backlog import progress
from searchapi.web.api import wiki

blueprint = APIBlueprint("pages", __name__, enable_openapi=False)

_NEAREST_SHOWN = 5


@blueprint.get("/article")
def article() -> str:
    index = wiki().index
    entry = articles.find(index.catalog, request.args.get("id", ""))
    (stored,) = articles.load(index.catalog, [entry.key])
    if not stored.article:
        raise NotFound("The article has just been removed.")
    return render_template(
        "article.html",
        article=entry,
        aliases=stored.aliases,
        document=parse(stored.article),
        duplicates=duplicates.duplicates(index, entry),
        related=related(index, entry, 10),
    )


@blueprint.route("/check", methods=["GET", "POST"])
def check() -> tuple[str, int]:
    request.max_form_memory_size = MAX_REQUEST_BYTES
    draft = {name: request.form.get(name, "").replace("\r\n", "\n") for name in ("title", "text")}
    draft["format"] = request.form.get("format") or _usual_format()
    found, problem = None, ""
    if request.method == "POST":
        try:
            found = duplicates.check(wiki().index, to_article(draft | {"id": duplicates.DRAFT_ID}), min_score=0)
        except BadInput as error:
            # Shown beside the form, so that the draft is not lost.
            problem = str(error)
    page = render_template(
        "check.html",
        draft=draft,
        formats=get_args(Format),
        problem=problem,
        is_checked=found is not None,
        likely=[each for each in found or () if each.score >= WORTH_READING],
        nearest=[each for each in found or () if each.score < WORTH_READING][:_NEAREST_SHOWN],
    )
    return page, 400 if problem else 200


def _usual_format() -> Format:
    """That of the oldest article, which on most sites is that of all."""
    catalog, table = wiki().index.catalog, core.articles
    oldest = catalog.read(sql.select(table.c.key).where(table.c.live).order_by(table.c.key).limit(1))
    stored = articles.load(catalog, [key for (key,) in oldest])
    return next((each.article.format for each in stored if each.article), "wikitext")


@blueprint.get("/status")
def overview() -> str:
    index = wiki().index
    return render_template("status.html", status=status(index), progress=progress(index))
