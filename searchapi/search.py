"""Search: candidates by BM25 and by FAISS, ranked together by their words, their titles and their meaning."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np

from indexer.arrays import Floats, Ints, offsets_of, unit
from indexer.article import Article, fold
from indexer.errors import BadInput, TooLarge
from indexer.fingerprint.batch import CENTROID_DIMENSIONS
from indexer.fingerprint.page import Page
from indexer.fingerprint.terms import Kind, kinds, label_hash
from indexer.index import Index, View
from indexer.matching.overlap import Profiles
from indexer.matching.sums import COLUMNS
from indexer.stores import articles
from indexer.stores.articles import Entry
from indexer.stores.postings import Queries
from indexer.stores.snapshot import WHOLE_LIST
from indexer.stores.text import TextQuery
from indexer.text.document import Document, Section
from searchapi.limits import MAX_QUERY_LENGTH, check_limit
from searchapi.merges.pairs import DRAFT_KEY
from searchapi.snippets import Snippet, snippets

MAX_DEPTH = 2000
"""How far paging goes."""

# Candidates by words and by centroids. Each round is ranked apart, so a page never depends on how far one reads.
_ROUNDS = ((50, 30), (MAX_DEPTH, MAX_DEPTH))
_PROBES = 8
_DEPTH = 30_000
"""Postings read of a word, strongest first. A word in more articles than this says little about the rest."""
_LEAST_MEANING = 0.2
"""What an article needs when it has none of the query's words."""


@dataclass(slots=True)
class SearchMeasures:
    bm25: float
    """As a share of the best article's."""
    words: float
    """The share of the query's words, weighted by rarity, that the article has."""
    title: float
    """How far the query and the title agree."""
    meaning: float
    """The cosine of the mean word vectors."""


_WEIGHTS = np.array([0.35, 0.1, 0.2, 0.3], dtype=np.float32)
"""Of the measures, in their order. They sum to less than 1, which is the score of an exact title."""


@dataclass(slots=True)
class Ranked:
    entry: Entry
    score: float
    reason: str
    measures: SearchMeasures


@dataclass(slots=True)
class Hit:
    id: str
    title: str
    url: str
    score: float
    """From 0 to 1. Only an exact title or alias has 1."""
    reason: str
    measures: SearchMeasures
    snippet: str
    highlights: list[tuple[int, int]]
    """Where the query's words start and end in the snippet, in code points."""


@dataclass(slots=True)
class SearchPage:
    results: list[Hit]
    next: int | None
    """The offset of the next page."""


def search(
    index: Index,
    query: str,
    limit: int = 10,
    offset: int = 0,
    category: str | None = None,
    namespace: str | None = None,
) -> SearchPage:
    """The query is only ever words. The `namespace` "" is the main one."""
    check_limit(limit)
    check_query(query)
    check_offset(offset)
    if not (view := index.view()):
        return SearchPage([], None)
    found = ranked(view, query, offset + limit + 1, category, namespace)
    page = found[offset : offset + limit]
    shown = snippets(view, _content_words(view, query), {each.entry.key: each.measures.words > 0 for each in page})
    hits = [_hit(each, snippet) for each, snippet in zip(page, shown, strict=True)]
    return SearchPage(hits, offset + limit if len(found) > offset + limit else None)


def check_query(query: str) -> None:
    if not query.strip():
        raise BadInput("The query is empty.")
    if len(query) > MAX_QUERY_LENGTH:
        raise TooLarge(f"The query is longer than {MAX_QUERY_LENGTH:,} characters.")


def check_offset(offset: int) -> None:
    if not 0 <= offset < MAX_DEPTH:
        raise BadInput(f"The offset is not between 0 and {MAX_DEPTH - 1:,}.")


def _content_words(view: View, query: str) -> list[str]:
    """Or all its words, if it has no others."""
    (words,) = view.generation.fingerprinter.words([query])
    return [word for word in words if word not in view.generation.recipe.function_words] or words


def _hit(found: Ranked, snippet: Snippet) -> Hit:
    entry = found.entry
    return Hit(entry.id, entry.title, entry.url, found.score, found.reason, found.measures, *snippet)


def holding(view: View, category: str | None, namespace: str | None) -> Ints | None:
    """The keys of the articles that pass the filters, or None if there is no filter."""
    wanted = ((Kind.CATEGORY, category or None), (Kind.NAMESPACE, namespace))
    found = [view.snapshot.holders(label_hash(kind, fold(name))) for kind, name in wanted if name is not None]
    return reduce(np.intersect1d, found) if found else None


def ranked(view: View, query: str, count: int, category: str | None, namespace: str | None) -> list[Ranked]:
    """The best `count` articles."""
    asked = _Query(view, query, category, namespace)
    best, found = asked.best(), list[Ranked]()
    count = min(count, MAX_DEPTH)
    while batch := list(islice(best, count - len(found))):
        entries = articles.entries(view.catalog, [key for key, _, _ in batch])
        for key, score, values in batch:
            if key in entries:
                measures = SearchMeasures(*values)
                found.append(Ranked(entries[key], score, _reason(query, entries[key], score, measures), measures))
    return found


class _Query:
    def __init__(self, view: View, text: str, category: str | None, namespace: str | None) -> None:
        self._view, self._text, self._snapshot = view, text, view.snapshot
        self._filters = fold(category) if category else None, None if namespace is None else fold(namespace)
        self._among = holding(view, category, namespace)
        page = Page(DRAFT_KEY, Article("query", ""), Document([Section("", text)]))
        self._profile = self._snapshot.weigh(view.generation.fingerprinter.fingerprint([page]))

    def best(self) -> Iterator[tuple[int, float, list[float]]]:
        """Keys with their scores and measures, best first."""
        exact = [entry.key for entry in articles.titled(self._view.catalog, self._text)]
        exact = [key for key in exact if self._among is None or key in self._among]
        seen, ceiling = set[int](), 1.0
        for by_words, by_centroids in _ROUNDS:
            bm25 = self._by_words(by_words)
            candidates = dict.fromkeys([*exact, *bm25, *self._by_centroids(by_centroids)])
            keys = np.array([key for key in candidates if key not in seen], dtype=np.int32)
            seen.update(candidates)
            measures = self._measure(keys)
            measures[:, 0] = [bm25.get(key, 0) for key in keys.tolist()]
            scores = measures @ _WEIGHTS
            scores[(measures[:, :2].max(axis=1) == 0) & (measures[:, 3] < _LEAST_MEANING)] = 0
            if ceiling == 1:
                scores[: len(exact)] = 1
            order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
            scores = scores[order].astype(float) * min(1, ceiling / scores.max(initial=1e-9))
            rows = measures[order].astype(float).round(3).tolist()
            yield from zip(keys[order].tolist(), scores.round(4).tolist(), rows, strict=True)
            if len(bm25) < by_words and len(order) < len(keys) and self._among is None:
                return  # no other article has the words, and the nearest in meaning were already too far
            ceiling = float(scores.min(initial=0.99))

    def _by_words(self, limit: int) -> dict[int, float]:
        if server := self._view.generation.text_server:
            kept = _content_words(self._view, self._text)
            (hits,) = server.search([TextQuery(dict.fromkeys(kept, 1.0), *self._filters)], limit) if kept else [[]]
        else:
            terms = self._profile.fingerprints.terms
            terms = terms.compress(kinds(terms) <= Kind.NUMBER)
            depth = _DEPTH if self._among is None else WHOLE_LIST
            query = Queries(terms["hash"].copy(), terms["rarity"] / np.float32(255), offsets_of([len(terms)]))
            (keys,), (scores,) = self._snapshot.search_terms(query, limit, depth, self._among)
            hits = list(zip(keys[keys >= 0].tolist(), scores.tolist(), strict=False))
        return {key: score / hits[0][1] for key, score in hits if score > 0}

    def _by_centroids(self, limit: int) -> list[int]:
        vector = unit(self._profile.fingerprints.heads["mean"][:, :CENTROID_DIMENSIONS])
        if not vector.any():
            return []
        # A filter's few articles may be in any of FAISS's lists.
        probes = _PROBES if self._among is None else _PROBES * len(self._snapshot) // max(len(self._among), 1)
        (keys,), _ = self._snapshot.search_centroids(vector, limit, min(probes, 4096), self._among)
        found: list[int] = keys[keys >= 0].tolist()
        return found

    def _measure(self, keys: Ints) -> Floats:
        """Candidates × the fields of `SearchMeasures`, with BM25 left at 0."""
        measures = np.zeros((len(keys), len(_WEIGHTS)), dtype=np.float32)
        for profiles, places, rows in self._snapshot.locate(keys):
            measures[places, 1:] = _agreement(self._profile, profiles, rows)
        return measures


def _agreement(query: Profiles, profiles: Profiles, rows: Ints) -> Floats:
    sums = query.overlap(np.zeros_like(rows), profiles, rows)
    rarity, title = COLUMNS["rarity"], COLUMNS["title"]
    asked, in_title = query.totals[0, rarity] + 1e-9, sums[:, 1, title]
    agreement = in_title / np.sqrt(asked * (profiles.totals[rows, title] + 1e-9))
    return np.array([sums[:, 0, rarity] / asked, agreement, sums[:, 0, COLUMNS["mean"]]]).T.clip(0, 1)


def _reason(query: str, entry: Entry, score: float, measures: SearchMeasures) -> str:
    if score == 1:
        return "The title is the query." if fold(entry.title) == fold(query) else "The query is another name for it."
    if not (measures.words or measures.bm25):
        return "Close in meaning, though it has none of the query’s words."
    share = "all" if measures.words > 0.995 else "most" if measures.words > 0.5 else "some"
    title = ", with a match in its title" if measures.title else ""
    return f"It has {share} of the query’s words{title}{', and is close in meaning' * (measures.meaning > 0.4)}."
