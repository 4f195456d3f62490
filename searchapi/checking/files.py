"""The pairs that files would bring into the queue if they were indexed now."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from indexer.arrays import Records
from indexer.errors import NotFound
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.page import Page
from indexer.index import Index, View
from indexer.matching.model import LIKELY
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from indexer.stores.catalog import batches
from indexer.stores.writes import draft_row
from indexer.work.rematching import rematch
from searchapi.checking.baseline import Ids
from searchapi.checking.checkout import Checkout, Draft
from searchapi.limits import check_score
from searchapi.merges.duplicates import Duplicate, as_duplicate
from searchapi.merges.pairs import DRAFT_KEY, describe
from searchapi.triage.corpus import IndexCorpus
from searchapi.triage.ledger import unordered
from searchapi.triage.passages import align
from searchapi.triage.standing import without_distinct

_PAGES_AT_ONCE = 500
_PASSAGES = 3
_OPENING_WORDS = 8


@dataclass(slots=True)
class SharedPassage:
    line: int
    mark: str
    """`copied` or `reworded`."""
    text: str
    other_text: str


@dataclass(slots=True)
class Finding:
    file: str
    id: str
    line: int
    other: Duplicate
    other_file: str | None
    passages: list[SharedPassage]
    """The few that are most alike, in the file's order."""


@dataclass(slots=True)
class Checked:
    files: int
    skipped: list[str]
    """Files that are deleted, or are no pages."""
    problems: list[str]
    baseline: set[Ids]
    """The baseline that would accept every pair that the files have now."""
    results: list[Finding] = field(default_factory=list)
    accepted: int = 0
    """How many more pairs were found, and are in the baseline."""


def check_files(
    index: Index,
    paths: Iterable[Path],
    root: Path | None = None,
    min_score: float = LIKELY,
    accepted: Set[Ids] = frozenset(),
) -> Checked:
    """Each pair is reported once, and at the new file if only one of the two is new."""
    check_score(min_score)
    if not (view := index.view()):
        raise NotFound("The index is empty; fill it with `mergewise index SOURCE`.")
    checkout = Checkout(view.catalog, paths, root)
    ordered = sorted(checkout.drafts, key=_is_indexed_as_it_is)
    drafts = {each.stored.key if each.stored else DRAFT_KEY - number: each for number, each in enumerate(ordered)}
    aliases = {each.key: each.aliases for each in articles.load(view.catalog, list(drafts))}
    pages = {key: Page.of(each.article, key, aliases.get(key, ())) for key, each in drafts.items()}
    entries = [
        Entry(key, page.article.id, page.article.title, page.article.url, "", 0, 0) for key, page in pages.items()
    ]
    outlines = {key: page.outline() for key, page in pages.items()}

    renamed = {each.stored.id: each.article.id for each in ordered if each.stored}
    accepted = {unordered(*(renamed.get(id, id) for id in pair)) for pair in accepted}
    outdated = {entry.id for entry in entries} | {row.id for row in checkout.gone}
    kept = {pair for pair in accepted if outdated.isdisjoint(pair)}
    checked, met = Checked(len(drafts), checkout.skipped, checkout.problems, kept), set()
    for key, edges in _edges(view, pages, [row.key for row in checkout.gone]).items():
        likely = without_distinct(view, edges[edges["score"] >= min_score], pages[key].document)
        for described in describe(view, likely, entries, outlines) if len(likely) else ():
            ours, other = described.source, described.target
            ours, other = (ours, other) if ours.key == key else (other, ours)
            if (keys := frozenset((key, other.key))) in met:
                continue
            met.add(keys)
            checked.baseline.add(ids := unordered(ours.id, other.id))
            if ids in accepted:
                checked.accepted += 1
                continue
            passages = _shared(view, pages[key], pages.get(other.key) or _stored_page(view, other.key))
            file = drafts[other.key].path if other.key in drafts else checkout.file_of(other.id)
            line = passages[0].line if passages else 1
            found = as_duplicate(key, described)
            checked.results.append(
                Finding(_shown(drafts[key].path), ours.id, line, found, _shown(file) if file else None, passages)
            )
    return checked


def _is_indexed_as_it_is(draft: Draft) -> tuple[bool, bool]:
    stored = draft.stored
    return stored is not None, stored is not None and stored.text_digest == draft_row(draft.article).text_digest


def _shown(path: Path) -> str:
    """Relative to the working folder where it can be, as annotations need it."""
    whole = Path(os.path.abspath(path))  # noqa: PTH100
    return (whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole).as_posix()


def _edges(view: View, pages: Mapping[int, Page], gone: Sequence[int]) -> dict[int, Records]:
    """The work of indexing, on a private snapshot, so that the pages meet each other and not their old versions."""
    if not pages:
        return {}
    generation, by_key = view.generation, [pages[key] for key in sorted(pages)]
    prints = Fingerprints.join([generation.fingerprinter.fingerprint(some) for some in batches(by_key, _PAGES_AT_ONCE)])
    keys = sorted([*pages, *gone])
    altered = rematch(generation, view.snapshot.changed(np.array(keys, dtype=np.int32), prints), keys, by_key)
    unaltered = neighbours.load(view.catalog, generation.number, [key for key in pages if key not in altered])
    lists = {key: neighbours.edges_in([each.edges]) for key, each in (unaltered | altered).items() if key in pages}
    return {key: lists[key].take(np.argsort(-lists[key]["score"], kind="stable")) for key in pages if key in lists}


def _stored_page(view: View, key: int) -> Page | None:
    (stored,) = articles.load(view.catalog, [key])
    return Page.of(stored.article, key) if stored.article else None


def _shared(view: View, page: Page, other: Page | None) -> list[SharedPassage]:
    if not other:
        return []
    alignment = align(page.document, other.document, IndexCorpus(view))
    partnered = [(each, each.partner) for each in alignment.source.passages if each.partner is not None]
    partnered.sort(key=lambda pair: (pair[0].boilerplate, -pair[0].score * min(len(pair[0].text), 100)))
    lines = page.article.text.split("\n")
    return [
        SharedPassage(_line_of(each.text, lines), each.mark, each.text, alignment.target.passages[partner].text)
        for each, partner in sorted(partnered[:_PASSAGES], key=lambda pair: pair[0].index)
    ]


def _line_of(sentence: str, lines: Sequence[str]) -> int:
    """The first line with the longest run of the sentence's opening words. Markup may stand between them."""
    words = re.findall(r"\w+", sentence)[:_OPENING_WORDS]

    def run(line: str) -> int:
        place = 0
        for count, word in enumerate(words):
            if (place := line.find(word, place)) < 0:
                return count
        return len(words)

    runs = [run(line) for line in lines]
    return runs.index(max(runs)) + 1
