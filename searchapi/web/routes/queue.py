"""The merge queue, and what a reviewer reads before deciding."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from indexer.stores.articles import Entry
from searchapi.limits import MAX_PAIRS, MAX_RESULTS
from searchapi.merges import queue
from searchapi.triage import backlog, groups, review, series
from searchapi.triage.filters import Band, Filters
from searchapi.triage.paperwork import Profile
from searchapi.web.api import PREFIX, Results, find, reply, returns, wiki

blueprint = APIBlueprint("queue", __name__, url_prefix=PREFIX)


class FiltersQuery(BaseModel):
    band: Band | None = None
    category: str = ""
    namespace: str = Field("", description="`(main)` is the main namespace.")
    title: str = Field("", description="Any part of a title.")
    since: str = Field("", description="An ISO date or time since which an article was added or changed.")

    def filters(self) -> Filters:
        return Filters(self.band, self.category, self.namespace, self.title, self.since)


class PairsQuery(FiltersQuery):
    limit: int = Field(50, ge=1, le=MAX_PAIRS)
    min_score: float | None = Field(None, ge=0, le=1, description="By default, what is worth reading.")
    cursor: str | None = None


class PairQuery(BaseModel):
    source: str
    target: str

    def entries(self) -> tuple[Entry, Entry]:
        return find(self.source), find(self.target)


class PlanQuery(PairQuery):
    profile: Profile | None = None


class GroupsQuery(BaseModel):
    limit: int = Field(20, ge=1, le=MAX_RESULTS)


class SeriesQuery(GroupsQuery):
    offset: int = Field(0, ge=0)


class MemberQuery(BaseModel):
    id: str = Field(description="Of any member.")
    kind: series.Kind | None = None
    offset: int = Field(0, ge=0)


@blueprint.get("/pairs")
@blueprint.input(PairsQuery, location="query", arg_name="query")
@returns(blueprint, queue.QueuePage)
def pairs(query: PairsQuery) -> Response:
    """Undecided pairs, best first."""
    return reply(queue.pairs(wiki().index, query.limit, query.min_score, query.cursor, query.filters()))


@blueprint.get("/progress")
@returns(blueprint, backlog.Progress)
def progress() -> Response:
    """How many pairs are decided, and how many wait."""
    return reply(backlog.progress(wiki().index))


@blueprint.get("/groups")
@blueprint.input(GroupsQuery, location="query", arg_name="query")
@returns(blueprint, Results[groups.Group])
def every_group(query: GroupsQuery) -> Response:
    """Undecided groups of three or more articles on one subject."""
    return reply(Results(groups.groups(wiki().index, query.limit)))


@blueprint.get("/pair")
@blueprint.input(PairQuery, location="query", arg_name="query")
@returns(blueprint, review.Review)
def pair(query: PairQuery) -> Response:
    """Two articles aligned sentence by sentence, with their matched topics."""
    return reply(review.review(wiki().index, *query.entries()))


@blueprint.get("/plan")
@blueprint.input(PlanQuery, location="query", arg_name="query")
@returns(blueprint, review.Plan)
def plan(query: PlanQuery) -> Response:
    """What to carry from the source to the target, and the paperwork."""
    return reply(review.plan(wiki().index, *query.entries(), query.profile))


@blueprint.get("/series")
@blueprint.input(SeriesQuery, location="query", arg_name="query")
@returns(blueprint, series.SeriesPage)
def every_series(query: SeriesQuery) -> Response:
    """The series that were found, largest first."""
    return reply(series.every_series(wiki().index, query.limit, query.offset))


@blueprint.get("/series/members")
@blueprint.input(MemberQuery, location="query", arg_name="query")
@returns(blueprint, series.SeriesDetail)
def one_series(query: MemberQuery) -> Response:
    """The series that an article is in, with 50 of its members and what differs in each."""
    return reply(series.series_of(wiki().index, find(query.id), query.offset, query.kind))
