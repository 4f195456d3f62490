"""Trees over articles of the index: a search's results, an article's related ones, a category or a list."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from indexer.arrays import Records, lengths_of, run_starts
from indexer.article import fold
from indexer.errors import BadInput, NotFound
from indexer.index import Index, View
from indexer.matching.model import LIKELY
from indexer.stores import articles, neighbours
from indexer.stores.articles import Entry
from indexer.stores.cards import Card
from indexer.text.phrases import key_phrases
from indexer.text.words import Vocabulary
from searchapi.limits import check_limit
from searchapi.related import related_in
from searchapi.search import check_offset, check_query, holding, ranked
from searchapi.trees.build import MAX_ARTICLES, Method, Triplet, build_tree, check_size
from searchapi.trees.formats import to_dict
from searchapi.trees.scores import tree_scores
from searchapi.trees.tree import Leaf, Tree
from searchapi.triage.standing import without_distinct

DEFAULT_SIZE = 50
_FEW_HOLDERS = 25

_phrases = lru_cache(4 * MAX_ARTICLES)(key_phrases)


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """One of `ids`, `q` and `related`, or else all that pass the filters. The filters also narrow `q`."""

    ids: Sequence[str] | None = None
    """Ids or, failing that, titles."""
    q: str | None = None
    related: str | None = None
    """An article, which is in the tree with those related to it."""
    category: str | None = None
    namespace: str | None = None
    limit: int = DEFAULT_SIZE
    """How many results of `q`, or related articles, to take."""
    offset: int = 0


@dataclass(slots=True)
class LikelyDuplicate:
    source: str
    target: str
    score: float


@dataclass(slots=True)
class ArticleTree:
    tree: Tree
    duplicates: list[LikelyDuplicate]
    """The likeliest merge of each marked article, best first. Its partner need not be in the tree."""

    def as_json(self) -> dict[str, Any]:
        return {"tree": to_dict(self.tree), "duplicates": self.duplicates}


def tree(
    index: Index,
    selection: Selection,
    method: Method = "average",
    *,
    levels: int | None = None,
    triplets: Sequence[Triplet] = (),
    seed: int = 0,
) -> ArticleTree:
    """Binary, or folded into `levels` levels of groups."""
    entries, view = select(index, selection), index.view()
    if not view or not entries:
        return ArticleTree(build_tree([], [], method, levels=levels, triplets=triplets, seed=seed), [])
    keys = sorted(entries)
    triplets = _by_id(triplets, entries.values())
    fingerprints = view.snapshot.take(np.array(keys)).fingerprints
    lists = neighbours.lists(view.catalog, view.generation.number, fingerprints.keys.tolist())
    # An article that was written a moment ago has no fingerprint yet, and is like no other.
    scores, rows = np.eye(len(keys), dtype=np.float32), np.searchsorted(keys, fingerprints.keys)
    if len(rows) > 1:
        scores[np.ix_(rows, rows)] = tree_scores(view, fingerprints, lists)
    duplicates = _duplicates(view, lists)
    marked = {article for pair in duplicates for article in (pair.source, pair.target)}
    cards, dropped = view.cards(keys), view.generation.recipe.function_words
    leaves = [_leaf(entries[key], cards.get(key, Card()), dropped, marked) for key in keys]
    commonplace = partial(_commonplace, view)
    made = build_tree(leaves, scores, method, levels=levels, triplets=triplets, seed=seed, commonplace=commonplace)
    return ArticleTree(made, duplicates)


def _by_id(triplets: Sequence[Triplet], entries: Collection[Entry]) -> list[Triplet]:
    """People name articles by title, which will do where only one in the tree has it."""
    if not triplets:
        return []
    ids, uses = {entry.id for entry in entries}, Counter(fold(entry.title) for entry in entries)
    titled = {name: entry.id for entry in entries if (name := fold(entry.title)) and uses[name] == 1}

    def find(name: str) -> str:
        return name if name in ids else titled.get(fold(name), name)

    return [(find(a), find(b), find(odd)) for a, b, odd in triplets]


def _commonplace(view: View, words: Sequence[str]) -> set[str]:
    vocabulary = Vocabulary(view.generation.recipe.language, frozenset())
    tokens, offsets = vocabulary.split(words)
    # Each text ends in a sentence's end, so a single word makes two tokens.
    single = np.flatnonzero((lengths_of(offsets) == 2) & (tokens[offsets[:-1]] >= 0))
    holders = view.snapshot.count_holders(vocabulary.traits[tokens[offsets[single]], 0])
    return {words[row] for row in single[holders > max(_FEW_HOLDERS, len(view.snapshot) // 2)].tolist()}


def _leaf(entry: Entry, card: Card, function_words: frozenset[str], marked: set[str]) -> Leaf:
    phrases = _phrases(entry.title, card.opening, function_words)
    return Leaf(entry.id, entry.title, phrases, card.categories, entry.id in marked)


def select(index: Index, selection: Selection) -> dict[int, Entry]:
    """The articles, by key."""
    _check(selection)
    catalog, view = index.catalog, index.view()
    if selection.ids is not None:
        names = list(dict.fromkeys(selection.ids))
        check_size(len(names))
        known = articles.with_ids(catalog, names)
        entries = [known.get(name) or articles.find(catalog, name) for name in names]
    elif selection.related is not None:
        entries = [articles.find(catalog, selection.related)]
        others = related_in(view, entries[0].key, min(selection.limit, MAX_ARTICLES - 1)) if view else []
        entries += articles.with_ids(catalog, [each.id for each in others]).values()
    elif not view:
        entries = []
    elif selection.q is not None:
        found = ranked(view, selection.q, selection.offset + selection.limit, selection.category, selection.namespace)
        entries = [each.entry for each in found[selection.offset :]]
    else:
        keys = holding(view, selection.category, selection.namespace)
        if keys is None or not len(keys):
            raise NotFound(f"No article is in that {'category' if selection.category else 'namespace'}.")
        check_size(len(keys))
        return articles.entries(catalog, keys.tolist())
    return {entry.key: entry for entry in entries}


def _check(selection: Selection) -> None:
    ways = sum(way is not None for way in (selection.ids, selection.q, selection.related))
    is_filtered = bool(selection.category) or selection.namespace is not None
    if ways + (is_filtered and selection.q is None) != 1:
        raise BadInput("A tree needs exactly one of these: a query, an article to relate to, a category, or ids.")
    check_limit(selection.limit, MAX_ARTICLES)
    check_offset(selection.offset)
    if selection.q is not None:
        check_query(selection.q)


def _duplicates(view: View, lists: Records) -> list[LikelyDuplicate]:
    likely = lists[lists["score"] >= LIKELY]
    best = {}
    for edges in np.split(likely, run_starts(likely["owner"]))[1:]:
        if found := without_distinct(view, edges)[["score", "owner", "other", "outward"]].tolist():
            score, owner, other, outward = max(found)
            best[frozenset((owner, other))] = (score, owner, other) if outward else (score, other, owner)
    entries = articles.entries(view.catalog, list({key for pair in best for key in pair}))
    return [
        LikelyDuplicate(entries[source].id, entries[target].id, round(score, 5))
        for score, source, target in sorted(best.values(), reverse=True)
        if source in entries and target in entries
    ]
