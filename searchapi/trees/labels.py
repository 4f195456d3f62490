"""Names for a tree's groups, from the categories and phrases that their articles share."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from searchapi.trees.tree import Group, Leaf, Tree

MAX_LENGTH = 60
MAX_PARTS = 3
MAX_CATEGORIES = 30
MAX_PHRASES = 20
CANDIDATES = 16
SMALL = 5
WEAK = 0.55
"""A term that weighs less than this in its articles is a passing mention."""
ENOUGH = 0.7
"""A label is complete when it speaks for this share of its articles."""
CATEGORY_WEIGHT = 2.0
EMPTY = "No articles"

_UPKEEP = re.compile(
    r"\b(stubs?|articles|pages|wikidata|cs1|use \w+ (dates|english)|\d+s? (births|deaths)|living people)\b", re.I
)
"""Categories that sort pages for upkeep, or people by year, and name no subject."""
_LIST = re.compile("[,;] ")


@dataclass(slots=True)
class _Term:
    """A category, phrase or part of a phrase, in all its spellings."""

    spellings: list[str]
    weights: dict[int, float]
    """How much it says about each leaf that has it."""
    words: frozenset[str]
    leaves: int = 0
    """Those leaves as a bit set."""


Commonplace = Callable[[Sequence[str]], Collection[str]]
"""Picks out the words that most of the wiki uses, such as "file" in a manual, and that so name no group."""


def label_tree(tree: Tree, commonplace: Commonplace | None = None) -> Tree:
    """The tree with a label on each group that differs from its parent's and its siblings'."""
    count = len(tree.leaves)
    if not count:
        return Tree((), [Group((), 0.0, EMPTY)])
    terms = _shared_terms(tree.leaves)
    if commonplace:
        # A category is somebody's choice of name, however common its word.
        plain = [term.spellings[0] for term in terms if max(term.weights.values()) < CATEGORY_WEIGHT]
        dropped = commonplace([name for name in plain if " " not in name])
        terms = [term for term in terms if term.spellings[0] not in dropped]
    masks = [1 << leaf for leaf in range(count)]
    # For each node, the summed weight of each term among its leaves.
    totals: list[dict[int, float]] = [{} for _ in range(count)]
    for number, term in enumerate(terms):
        for leaf, weight in term.weights.items():
            totals[leaf][number] = weight
            term.leaves |= masks[leaf]
    for group in tree.groups:
        masks.append(sum(masks[child] for child in group.children))
        totals.append(_add([totals[child] for child in group.children]))

    labels: dict[int, str] = {}
    families: list[tuple[int | None, Sequence[int]]] = [(None, [tree.root])]
    families += [(parent, tree.children(parent)) for parent in range(tree.root, count - 1, -1)]
    above: dict[int | None, tuple[str, ...]] = {None: ()}  # each group's own label and its nearest ancestors'
    for parent, children in families:
        taken = {label.casefold() for label in above[parent]}
        # Under "Window manager", "Manager" adds nothing. Under "Painter, Composer", "Painter" does.
        said = frozenset(_key(word) for label in above[parent] if not _LIST.search(label) for word in label.split())
        for child in children:
            if child >= count:
                siblings = 0 if parent is None else masks[parent] ^ masks[child]
                ranked = _rank(terms, totals[child], masks[child], siblings)
                ranked = [(score, term) for score, term in ranked if not term.words <= said]
                if masks[child].bit_count() == 2:
                    ranked = [(score, term) for score, term in ranked if _names_pair(tree, child, term)]
                labels[child] = _first_free(_proposals(tree, child, ranked, masks), taken)
                taken.add(labels[child].casefold())
                above[child] = (*above[parent][-3:], labels[child])
    return Tree(tree.leaves, [Group(g.children, g.height, labels[count + i]) for i, g in enumerate(tree.groups)])


def _names_pair(tree: Tree, pair: int, term: _Term) -> bool:
    """Two articles often share a plain word by chance, and their titles then say more."""
    leaves = tree.children(pair)
    if len(term.words) > 1 or max(term.weights.get(leaf, 0) for leaf in leaves) == CATEGORY_WEIGHT:
        return True
    titles = " ".join(tree.leaves[leaf].title for leaf in tree.leaves_under(pair)).replace("/", " ")
    return not titles.strip() or not term.words.isdisjoint(map(_key, titles.split()))


def _add(totals: list[dict[int, float]]) -> dict[int, float]:
    largest, *others = sorted(totals, key=len, reverse=True)
    total = largest.copy()
    for other in others:
        for term, weight in other.items():
            total[term] = total.get(term, 0.0) + weight
    return total


def _weighted_names(leaf: Leaf) -> Iterator[tuple[str, float, bool]]:
    """What a leaf could be filed under, each with a weight and whether it is only the front of a phrase."""
    for category in leaf.categories[:MAX_CATEGORIES]:
        if not _UPKEEP.search(name := " ".join(category.replace("_", " ").split())):
            yield name, CATEGORY_WEIGHT, False
    yield " ".join(leaf.title.split()), 1.0, False
    for rank, phrase in enumerate(leaf.phrases[:MAX_PHRASES]):
        weight = 1 / (1 + rank / 10)
        words = phrase.split()
        if len(words) < 2:
            yield phrase.strip(), weight, False
            continue
        # "French painter" and "Dutch painter" share "painter". A word of a name ("States") says less.
        yield phrase, 1.3 * weight, False
        yield words[-1], weight * (0.9 if words[-1].islower() else 0.7), False
        yield words[-2], 0.7 * weight, True
        if len(words) > 2:
            yield " ".join(words[1:]), 1.2 * weight, False
            yield " ".join(words[:-1]), weight, True
            yield words[0], 0.6 * weight, True


def _key(name: str) -> str:
    """The same for a name's capitalised and plural forms. It is only compared, never shown."""
    key = name.casefold()
    if len(key) > 3 and key[-1] == "s":
        return key[:-3] + "y" if key.endswith("ies") else key[:-1]
    return key


def _shared_terms(leaves: Sequence[Leaf]) -> list[_Term]:
    uses: dict[str, list[tuple[int, str, float, bool]]] = {}
    for row, leaf in enumerate(leaves):
        for name, weight, front in _weighted_names(leaf):
            if 1 < len(name) <= MAX_LENGTH:
                uses.setdefault(_key(name), []).append((row, name, weight, front))
    terms = []
    for key, found in uses.items():
        # What only ever stands before another word ("ethnic", "bright") names nothing.
        if found[0][0] != found[-1][0] and (spellings := [name for _, name, _, front in found if not front]):
            weights: dict[int, float] = {}
            for row, _, weight, _ in found:
                weights[row] = max(weight, weights.get(row, 0.0))
            terms.append(_Term(spellings, weights, frozenset(map(_key, key.split()))))
    return terms


def _rank(terms: list[_Term], totals: dict[int, float], inside: int, siblings: int) -> list[tuple[float, _Term]]:
    """Terms that are common in the group, rare among its siblings and not spread over the whole tree; best first."""
    size, sibling_count = inside.bit_count(), max(1, siblings.bit_count())
    ranked = []
    for number in sorted(totals, key=totals.__getitem__, reverse=True)[: 3 * CANDIDATES]:
        term = terms[number]
        having = (term.leaves & inside).bit_count()
        if having > 1 and totals[number] > WEAK * having:
            apart = 1 - (term.leaves & siblings).bit_count() / sibling_count / (having / size)
            if apart > 0.2:
                ranked.append((totals[number] * apart * (having / len(term.weights)) ** 0.3, term))
    return sorted(ranked, key=lambda entry: -entry[0])[:CANDIDATES]


def _proposals(tree: Tree, group: int, ranked: list[tuple[float, _Term]], masks: list[int]) -> Iterator[str]:
    """Labels for a group, best first, ending with one made of titles."""
    for skipped in range(min(len(ranked), MAX_PARTS)):
        yield _cover(tree, group, ranked[skipped:], masks)
    yield _cover(tree, group, [], masks)


def _cover(tree: Tree, group: int, ranked: list[tuple[float, _Term]], masks: list[int]) -> str:
    """Add the term that says most about the articles not yet spoken for; in a small group, then add their titles."""
    inside = left = masks[group]
    size = inside.bit_count()
    spare = (1 - ENOUGH) * size
    parts: list[str] = []
    while ranked and len(parts) < MAX_PARTS and left.bit_count() > spare:
        gains = [
            score * (term.leaves & left).bit_count() / (term.leaves & inside).bit_count() for score, term in ranked
        ]
        _, best = ranked[gains.index(max(gains))]
        parts.append(_spelling(best))
        left &= ~best.leaves
        ranked = [
            (score, term)
            for score, term in ranked
            if (term.leaves & left).bit_count() > 1 and not term.words & best.words
        ]
    if left.bit_count() > spare and (not parts or size <= SMALL):
        # Each child's first article before any second, so that the titles span the group.
        queues = [(leaf for leaf in tree.leaves_under(child) if left >> leaf & 1) for child in tree.children(group)]
        for leaf in chain.from_iterable(zip_longest(*queues)):
            if len(parts) == MAX_PARTS:
                break
            if leaf is not None:
                left ^= masks[leaf]
                if _key(name := tree.leaves[leaf].name) not in map(_key, parts):
                    parts.append(name)
    return _join(parts, more=left.bit_count() > size / 2)


def _spelling(term: _Term) -> str:
    """The commonest spelling, with a capital unless it has its own ("iOS")."""
    spelling = Counter(term.spellings).most_common(1)[0][0]
    return spelling[0].upper() + spelling[1:] if spelling.partition(" ")[0].islower() else spelling


def _join(parts: list[str], more: bool) -> str:
    while len(parts) > 1 and len(", ".join(parts)) + 3 > MAX_LENGTH:
        parts, more = parts[:-1], True
    comma = "; " if any(", " in part for part in parts) else ", "
    label = comma.join([*parts, "…"] if more else parts)
    return label if len(label) <= MAX_LENGTH else label[: MAX_LENGTH - 1].rstrip(" ,;") + "…"


def _first_free(proposals: Iterator[str], taken: set[str]) -> str:
    """The first proposal that is not taken. Copies of one article have nothing to tell them apart but a number."""
    label = ""
    for label in proposals:
        if label.casefold() not in taken:
            return label
    number = 2
    while f"{label} ({number})".casefold() in taken:
        number += 1
    return f"{label} ({number})"
