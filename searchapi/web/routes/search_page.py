"""The search page: results, with an outline of them and a dendrogram."""

from dataclasses import asdict, replace
from typing import Any, get_args

from apiflask import APIBlueprint
from flask import render_template
from pydantic import BaseModel, Field

from indexer.errors import BadInput, NotFound
from indexer.index import Index
from indexer.stores import articles
from searchapi.related import related
from searchapi.search import MAX_DEPTH, search
from searchapi.trees.asking import DEFAULT_SIZE, Selection, select, tree
from searchapi.trees.build import Method
from searchapi.trees.formats import EXPORTS
from searchapi.triage.filters import MAIN_NAMESPACE
from searchapi.web.api import wiki

blueprint = APIBlueprint("search_page", __name__, enable_openapi=False)

_LEVELS = 2
_RELATED_SHOWN = 30


class SearchPageQuery(BaseModel):
    q: str = ""
    related: str = ""
    category: str = ""
    namespace: str = ""
    offset: int = Field(0, ge=0, lt=MAX_DEPTH)
    method: Method = "average"

    def selection(self) -> Selection | None:
        if self.related:
            return Selection(related=self.related, limit=_RELATED_SHOWN)
        namespace = "" if self.namespace == MAIN_NAMESPACE else self.namespace.strip() or None
        selection = Selection(q=self.q.strip() or None, category=self.category.strip() or None, namespace=namespace)
        return None if selection == Selection() else replace(selection, offset=self.offset)


@blueprint.get("/search")
@blueprint.input(SearchPageQuery, location="query", arg_name="asked")
def page(asked: SearchPageQuery) -> tuple[str, int]:
    selection, shown, status = asked.selection(), dict[str, Any](), 200
    try:
        shown = _found(wiki().index, selection, asked.method) if selection else {}
    except (BadInput, NotFound) as error:
        shown, status = {"problem": str(error)}, 404 if isinstance(error, NotFound) else 400
    options = {"methods": get_args(Method), "main_namespace": MAIN_NAMESPACE, "page_size": DEFAULT_SIZE}
    return render_template("search.html", asked=asked, selection=selection, **options, **shown), status


def _found(index: Index, selection: Selection, method: Method) -> dict[str, Any]:
    shown: dict[str, Any]
    if selection.related:
        subject = articles.find(index.catalog, selection.related)
        shown = {"subject": subject, "results": [subject, *related(index, subject, selection.limit)]}
    elif selection.q:
        found = search(index, selection.q, selection.limit, selection.offset, selection.category, selection.namespace)
        shown = {"results": found.results, "following": found.next}
    else:
        shown = {"results": sorted(select(index, selection).values(), key=lambda entry: entry.title.casefold())}
    made = tree(index, Selection(ids=[each.id for each in shown["results"]]), method, levels=_LEVELS)
    return shown | {
        "tree": made.tree,
        "sizes": made.tree.sizes(),
        "pairs": {end: pair for pair in reversed(made.duplicates) for end in (pair.source, pair.target)},
        "tree_query": asdict(selection) | {"method": method},
        "levels": _LEVELS,
        "exports": EXPORTS,
    }
