"""Labelled trees of articles."""

from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
from apiflask import APIBlueprint
from flask import Response
from pydantic import BaseModel, Field

from searchapi.trees.asking import DEFAULT_SIZE, LikelyDuplicate, Selection, tree
from searchapi.trees.build import MAX_ARTICLES, Method, Triplet
from searchapi.trees.formats import EXPORTS
from searchapi.web.api import PREFIX, Id, reply, returns, typed_body, wiki

blueprint = APIBlueprint("trees", __name__, url_prefix=PREFIX)

Format = Literal["json", "text", "newick", "wikitext", "markdown", "svg"]


@dataclass
class TreeNode:
    """A group has `label` and `children`; an article has `id` and `title`."""

    label: str = ""
    children: list["TreeNode"] = field(default_factory=list)
    id: str = ""
    title: str = ""
    duplicate: bool = False


@dataclass
class TreeReply:
    tree: TreeNode
    duplicates: list[LikelyDuplicate]


class TreeRequest(msgspec.Struct, forbid_unknown_fields=True):
    """One of `ids`, `q`, `related` and `category`; `category` and `namespace` also narrow `q`.

    Without `levels` the tree is binary. A triplet is two articles that belong together, then the odd one.
    """

    ids: list[Id] | None = None
    q: str | None = None
    related: Id | None = None
    category: str | None = None
    namespace: str | None = None
    limit: int = DEFAULT_SIZE
    offset: int = 0
    method: Method = "average"
    levels: int | None = None
    triplets: list[tuple[Id, Id, Id]] = []
    seed: int = 0
    format: Format = "json"


class TreeQuery(BaseModel):
    q: str | None = None
    related: str | None = None
    category: str | None = None
    namespace: str | None = None
    limit: int = Field(DEFAULT_SIZE, ge=1, le=MAX_ARTICLES)
    offset: int = Field(0, ge=0)
    method: Method = "average"
    levels: int | None = Field(None, ge=1, description="Without it the tree is binary.")
    seed: int = Field(0, ge=0)
    format: Format = "json"


@blueprint.post("/trees")
@returns(blueprint, TreeReply, body=TreeRequest)
def of_any_set() -> Response:
    """Sort articles into a labelled tree. Nothing is stored."""
    body = typed_body(TreeRequest)
    ids = None if body.ids is None else list(map(str, body.ids))
    return _answer(body, [(str(a), str(b), str(odd)) for a, b, odd in body.triplets], ids=ids)


@blueprint.get("/trees")
@blueprint.input(TreeQuery, location="query", arg_name="query")
@returns(blueprint, TreeReply)
def by_link(query: TreeQuery) -> Response:
    """The same as a link, for a query, an article's related ones or a category."""
    return _answer(query, [])


def _answer(asked: TreeRequest | TreeQuery, triplets: list[Triplet], **selected: Any) -> Response:
    selected |= {name: getattr(asked, name) for name in ("q", "category", "namespace", "limit", "offset")}
    selection = Selection(related=None if asked.related is None else str(asked.related), **selected)
    made = tree(wiki().index, selection, asked.method, levels=asked.levels, triplets=triplets, seed=asked.seed)
    if asked.format == "json":
        return reply(made.as_json())
    export = EXPORTS[asked.format]
    return Response(export.write(made.tree), mimetype=export.media_type)
