"""Everything about one pair: its two sides aligned, and the plan for merging them."""

from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np

from indexer.arrays import owners
from indexer.article import Article, fold
from indexer.errors import BadInput, NotFound, Unavailable
from indexer.fingerprint.page import Page
from indexer.fingerprint.terms import Kind, kinds, label_hash
from indexer.index import Index, View
from indexer.stores import articles
from indexer.stores.articles import Entry
from indexer.text.parse import parse
from indexer.work.asking import edge_between
from searchapi.escaping import is_wiki_title
from searchapi.merges import queue
from searchapi.merges.pairs import Named
from searchapi.merges.queue import Queued
from searchapi.triage import paperwork
from searchapi.triage.alignment import Alignment
from searchapi.triage.corpus import IndexCorpus, Topics, match_topics
from searchapi.triage.ledger import unordered
from searchapi.triage.markup import marking_up
from searchapi.triage.paperwork import Profile, Step
from searchapi.triage.passages import align
from searchapi.triage.plan import MergePlan, plan_merge
from searchapi.triage.standing import Standing
from searchapi.triage.verdicts import current_view

MAX_LINKING = 200


@dataclass(slots=True)
class Review:
    pair: Queued
    alignment: Alignment
    topics: Topics
    version: int
    """Of the catalog, to send with a verdict as `seen`."""


@dataclass(slots=True)
class Plan:
    pair: Queued
    """Its target survives."""
    content: MergePlan
    linking: list[Named]
    """The pages that link to the source."""
    more_linking: int
    """At most this many were left out."""
    profile: Profile
    paperwork: list[Step]


def review(index: Index, source: Entry, target: Entry) -> Review:
    view = current_view(index)
    pair, ours, theirs = _open(view, source, target)
    alignment = align(ours.document, theirs.document, IndexCorpus(view))
    return Review(pair, alignment, match_topics(view, ours, theirs), view.state.version)


def plan(index: Index, source: Entry, target: Entry, profile: Profile | None = None) -> Plan:
    """Without a profile, the paperwork is that of the kind of site that the two come from."""
    view = current_view(index)
    pair, ours, theirs = _open(view, source, target)
    alignment = align(ours.document, theirs.document, IndexCorpus(view))
    mark_up = marking_up(ours.article, theirs.article, [each.text for each in alignment.source.passages])
    content = plan_merge(alignment, source.title or source.id, mark_up)
    profile = profile or _usual_profile(ours.article, theirs.article)
    old, new = (paperwork.Page(each.title or each.id, each.url, each.namespace) for each in (source, target))
    steps = paperwork.paperwork(content, old, new, profile, datetime.now(UTC).date())
    return Plan(pair, content, *_linking(view, ours), profile, steps)


def _open(view: View, source: Entry, target: Entry) -> tuple[Queued, Page, Page]:
    """The pair in the direction asked for, and its two pages."""
    if source.key == target.key:
        raise BadInput("A pair needs two different articles.")
    stored = articles.load(view.catalog, [source.key, target.key])
    pages = {key: Page.of(article, key, aliases) for key, _, article, aliases in stored if article}
    edge = edge_between(view, source.key, target.key).copy()
    if not len(edge):
        raise Unavailable("One of the two articles is not indexed yet; try again in a moment.")
    edge["outward"] = edge["owner"] == source.key
    found = queue.annotate(Standing(view), [(float(edge["score"][0]), *unordered(source.key, target.key))], edge)
    if not found or len(pages) < 2:
        raise NotFound("One of the two articles has just been removed.")
    return found[0][1], pages[source.key], pages[target.key]


def _usual_profile(*pages: Article) -> Profile:
    # A wiki's search dump has plain text, but keeps its page ids and addresses.
    from_wiki = (each.format == "wikitext" or (each.id.isdigit() and "/wiki/" in each.url) for each in pages)
    if not all(from_wiki) or not all(is_wiki_title(each.title) for each in pages):
        return "plain"
    return "enwiki" if pages[0].url.startswith("https://en.wikipedia.org/") else "classic"


def _linking(view: View, page: Page) -> tuple[list[Named], int]:
    names = {name for kind, name in page.labels() if kind == Kind.NAME}
    hashes, snapshot = [label_hash(Kind.LINK, name) for name in names], view.snapshot
    holders = sorted({key for digest in hashes for key in snapshot.holders(digest).tolist()} - {page.key})
    prints = snapshot.take(np.array(holders[:MAX_LINKING], dtype=np.int32)).fingerprints
    is_link = np.isin(prints.terms["hash"], hashes) & (kinds(prints.terms) == Kind.LINK)
    keys = set(prints.keys[owners(prints.offsets)[is_link]].tolist())
    # A subpage holds its parent's name as the same term, so only its markup tells whether it also links there.
    for key, _, article, _ in articles.load(view.catalog, list(set(holders[:MAX_LINKING]) - keys)):
        if article and not names.isdisjoint(map(fold, parse(article).links)):
            keys.add(key)
    found = sorted(articles.entries(view.catalog, list(keys)).values(), key=lambda entry: fold(entry.title))
    return [Named.of(entry) for entry in found], len(holders[MAX_LINKING:])
