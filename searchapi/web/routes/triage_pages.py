"""The pages on which verdicts are given and looked up."""

from dataclasses import asdict, replace
from itertools import groupby
from operator import attrgetter
from typing import Any, TypeVar

from apiflask import APIBlueprint
from flask import redirect, render_template, request, url_for
from pydantic import BaseModel, ValidationError
from werkzeug.wrappers import Response

from indexer.errors import BadInput
from indexer.matching.model import LIKELY
from searchapi.merges import queue
from searchapi.triage import groups, history, review, series
from searchapi.triage.alignment import AlignedSection, Passage, Side
from searchapi.triage.backlog import backlog
from searchapi.triage.filters import BANDS, NO_FILTERS, Filters
from searchapi.triage.markup import join_paragraphs
from searchapi.triage.plan import Addition, MergePlan, Place
from searchapi.triage.skeleton import MAX_MEMBERS
from searchapi.triage.standing import Standing
from searchapi.triage.verdicts import current_view
from searchapi.web.api import find, wiki
from searchapi.web.routes.queue import FiltersQuery, MemberQuery, PairQuery, PlanQuery, SeriesQuery
from searchapi.web.routes.verdicts import HistoryQuery

blueprint = APIBlueprint("triage", __name__, enable_openapi=False)

Query = TypeVar("Query", bound=BaseModel)


def _query(kind: type[Query]) -> Query:
    """A form sends its empty fields too."""
    try:
        return kind.model_validate({name: value for name, value in request.args.items() if value})
    except ValidationError as error:
        problem = error.errors()[0]
        raise BadInput(f"The address is wrong at “{problem['loc'][0]}”: {problem['msg'].lower()}.") from None


def _filters() -> Filters:
    return _query(FiltersQuery).filters()


@blueprint.app_template_global()
def filtered(endpoint: str, **arguments: Any) -> str:
    """The address of a page, with the queue's filters carried along."""
    carried: dict[str, Any] = {name: request.args.get(name) or None for name in asdict(NO_FILTERS)}
    return url_for(f"triage.{endpoint}", **(carried | arguments))


@blueprint.app_template_global()
def catalog_name() -> str:
    return wiki().index.name


@blueprint.app_template_global()
def paragraphs(side: Side, section: AlignedSection) -> list[list[Passage]]:
    return [list(run) for _, run in groupby(side.passages[section.start : section.stop], lambda each: each.paragraph)]


@blueprint.get("/")
def waiting() -> str:
    filters, view = _filters(), wiki().index.view()
    if not view:
        return render_template("unindexed.html")
    standing = Standing(view)
    rows, cursor = groups.rows(standing, queue.position_at(request.args.get("cursor")), filters)
    return render_template(
        "queue.html",
        rows=rows,
        cursor=cursor,
        filters=filters,
        is_filtered=filters != NO_FILTERS,
        progress=backlog(standing).progress,
        bands=BANDS,
    )


@blueprint.get("/next")
def following() -> Response:
    """The pair after a place in the queue, or else the queue, where what was skipped still waits."""
    index, after = wiki().index, request.args.get("at")
    if request.args.get("list") == "unsure":
        return redirect(url_for("triage.unsure"))
    found = queue.waiting(Standing(current_view(index)), 2, queue.position_at(after), _filters())
    for position, pair in found:
        if {pair.source.id, pair.target.id} != set(request.args.getlist("not")):
            return redirect(
                filtered("pair", source=pair.source.id, target=pair.target.id, at=queue.cursor_at(position))
            )
    return redirect(filtered("waiting"))


@blueprint.get("/pair")
def pair() -> str:
    index, (source, target) = wiki().index, _query(PairQuery).entries()
    found = review.review(index, source, target)
    left = backlog(Standing(current_view(index)))
    members = left.groups[source.key][1] if source.key in left.groups else frozenset()
    return render_template(
        "pair.html",
        review=found,
        pair=found.pair,
        progress=left.progress,
        group_size=len(members) if target.key in members else 0,
    )


@blueprint.get("/plan")
def plan() -> str:
    query = _query(PlanQuery)
    found = review.plan(wiki().index, *query.entries(), query.profile)
    return render_template("plan.html", plan=found, pair=found.pair, places=_by_place(found.content))


_setting = attrgetter("place", "boilerplate", "unchecked")


def _joined(additions: list[Addition]) -> list[Addition]:
    """Paragraphs that follow each other to one place are copied as one, as are the rows of a table."""
    runs: list[list[Addition]] = []
    for each in additions:
        last = runs[-1][-1] if runs else None
        if last and _setting(last) == _setting(each) and last.passages[-1] + 1 == each.passages[0]:
            runs[-1].append(each)
        else:
            runs.append([each])
    return [
        replace(run[0], text="\n".join(each.text for each in run), markup=join_paragraphs(each.markup for each in run))
        for run in runs
    ]


def _by_place(plan: MergePlan) -> list[tuple[Place, dict[str, list[Any]]]]:
    """What goes into each section of the target, in the target's order, with new sections last."""
    places: dict[Place, dict[str, list[Any]]] = {}
    for name, items in (
        ("additions", _joined(plan.additions)),
        ("details", plan.details),
        ("references", plan.references),
    ):
        for each in items:
            places.setdefault(each.place, {}).setdefault(name, []).append(each)
    return sorted(places.items(), key=lambda item: (item[0].section is None, item[0].section or 0))


@blueprint.get("/group")
def group() -> str | Response:
    found = groups.group_of(wiki().index, find(_query(MemberQuery).id))
    return render_template("group.html", group=found) if found else redirect(filtered("waiting"))


@blueprint.get("/series")
def every_series() -> str:
    index = wiki().index
    if request.args.get("id"):
        member = _query(MemberQuery)
        detail = series.series_of(index, find(member.id), member.offset, member.kind)
        return render_template("one_series.html", detail=detail, offset=member.offset, step=MAX_MEMBERS, likely=LIKELY)
    query = _query(SeriesQuery)
    return render_template("series.html", page=series.every_series(index, query.limit, query.offset), query=query)


@blueprint.get("/history")
def log() -> str:
    query = _query(HistoryQuery)
    page = history.history(wiki().index, 50, query.cursor, query.verdict, query.state, query.reviewer)
    return render_template("history.html", page=page, chosen=query.model_dump(include={"verdict", "state", "reviewer"}))


@blueprint.get("/unsure")
def unsure() -> str:
    page = history.history(wiki().index, 50, _query(HistoryQuery).cursor, "unsure", "standing")
    return render_template("unsure.html", page=page)
