"""Verdicts: giving, undoing and listing them."""

from dataclasses import dataclass
from typing import Literal

from apiflask import APIBlueprint
from flask import Response, g
from pydantic import BaseModel, Field

from indexer.errors import TooLarge
from searchapi.triage import history, series, verdicts
from searchapi.triage.log import Choice
from searchapi.triage.verdicts import Recorded, Signature
from searchapi.web.api import PREFIX, Id, find, reply, returns, typed_body, wiki

blueprint = APIBlueprint("verdicts", __name__, url_prefix=f"{PREFIX}/verdicts")


@dataclass(kw_only=True)
class Signed:
    note: str = ""
    reviewer: str = ""
    """Counts only where there are no logins."""
    seen: int | None = None

    def signature(self) -> Signature:
        return Signature(g.get("user") or self.reviewer, self.note, self.seen)


@dataclass(kw_only=True)
class PairVerdict(Signed):
    """`replaces` numbers a verdict to overrule. `seen` is the `version` of the reply that the reviewer read."""

    source: Id
    target: Id
    verdict: Choice
    replaces: int | None = None


@dataclass(kw_only=True)
class GroupVerdict(Signed):
    """Between each of `ids` and the target or, without a target, between every two."""

    ids: list[Id]
    verdict: Choice
    target: Id | None = None


@dataclass(kw_only=True)
class SeriesVerdict(Signed):
    """`id` is that of any member."""

    id: Id
    kind: series.Kind | None = None


@dataclass(kw_only=True)
class Undo(Signed):
    """Without `action`, the reviewer's latest."""

    action: int | None = None


class HistoryQuery(BaseModel):
    limit: int | None = Field(None, ge=1, le=history.MAX_ACTIONS, description="By default 50, and all in an export.")
    cursor: int | None = Field(None, ge=1)
    verdict: Literal["merge", "distinct", "related", "unsure", "undo"] | None = None
    state: history.State | None = None
    reviewer: str | None = None
    format: Literal["json", "csv", "wikitable"] = "json"


@blueprint.post("")
@returns(blueprint, Recorded, body=PairVerdict)
def decide() -> Response:
    """Decide a pair. If it is already decided, or a merge would join pages marked distinct, the reply is 409."""
    body = typed_body(PairVerdict)
    pair = find(body.source), find(body.target)
    return reply(verdicts.decide(wiki().index, *pair, body.verdict, body.signature(), body.replaces))


@blueprint.post("/group")
@returns(blueprint, Recorded, body=GroupVerdict)
def decide_group() -> Response:
    """Decide several pairs in one action."""
    body = typed_body(GroupVerdict)
    if len(body.ids) > verdicts.MAX_GROUP:
        raise TooLarge(f"A group has at most {verdicts.MAX_GROUP} articles.")
    members, target = [find(each) for each in body.ids], None if body.target is None else find(body.target)
    return reply(verdicts.decide_group(wiki().index, members, target, body.verdict, body.signature()))


@blueprint.post("/series")
@returns(blueprint, Recorded, body=SeriesVerdict)
def mark_series() -> Response:
    """Mark a series distinct. Likely copies inside it stay in the queue."""
    body = typed_body(SeriesVerdict)
    return reply(series.mark_distinct(wiki().index, find(body.id), body.signature(), body.kind))


@blueprint.post("/undo")
@returns(blueprint, Recorded, body=Undo)
def undo() -> Response:
    """Reverse one action."""
    body = typed_body(Undo)
    return reply(verdicts.undo(wiki().index, body.action, body.signature()))


@blueprint.get("")
@blueprint.input(HistoryQuery, location="query", arg_name="query")
@returns(blueprint, history.HistoryPage)
def listing(query: HistoryQuery) -> Response:
    """The log, newest first. `verdict=unsure&state=standing` is the unsure list."""
    limit = query.limit or (50 if query.format == "json" else None)
    page = history.history(wiki().index, limit, query.cursor, query.verdict, query.state, query.reviewer)
    if query.format == "wikitable":
        return Response(history.as_wikitable(page.results), mimetype="text/plain")
    if query.format == "csv":
        # Without the byte order mark, Excel takes UTF-8 for the local code page.
        attachment = {"Content-Disposition": 'attachment; filename="verdicts.csv"'}
        return Response("\ufeff" + history.as_csv(page.results), mimetype="text/csv", headers=attachment)
    return reply(page)
