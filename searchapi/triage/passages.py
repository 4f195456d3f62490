"""Aligns two articles sentence by sentence."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import get_args

import numpy as np
from scipy import sparse

from indexer.text.document import Document
from searchapi.triage.alignment import AlignedSection, Alignment, Claim, Disagreement, Mark, Passage, Side
from searchapi.triage.facts import Fact, disagreements, find_facts, unconfirmed
from searchapi.triage.likeness import Corpus, Nearest, Vectors, coverage, nearest, vectors_of
from searchapi.triage.sentences import plain_words, sentence_key, sentence_spans

MAX_SENTENCES = 10_000
"""Of each article, about 200,000 words. The rest is shown but not compared."""
MAX_CHECKED_FACTS = 5_000
"""Of each article, in sentences that have a partner but are no exact copy of it."""
BOILERPLATE_ARTICLES = 5
"""Fewer articles that share a sentence are more likely copies of one page than users of one template."""
REWORDED_SCORE = 0.3
CONFLICT_SCORE = 0.35
"""Looser partners often tell of different events, whose dates rightly differ."""
COPIED_OVERLAP = 0.8
SAME_TOPIC_SCORE = 0.3
COVERED_SHARE = 0.5
_MAX_LINKS = 4

_NEGATION = re.compile(r"\b(?:no|not|never|nobody|none|cannot|without)\b|n['’]t\b")


def align(source: Document, target: Document, corpus: Corpus) -> Alignment:
    """Marks each sentence of either article, links it to its partner and finds the facts on which partners differ."""
    left, right = _side(source), _side(target)
    a, b = ([passage for passage in side.passages if passage.mark != "unchecked"] for side in (left, right))
    conflicts: list[Disagreement] = []
    all_facts = True
    if a or b:
        words, dense, articles = corpus.describe([passage.text for passage in a + b])
        for passage, count in zip(a + b, articles.tolist(), strict=True):
            passage.boilerplate = count >= BOILERPLATE_ARTICLES
        if a and b:
            vectors = vectors_of(words, dense)
            own = vectors.without_subject()
            conflicts, all_facts = _match_sentences(a, b, own[: len(a)], own[len(a) :])
            _match_sections(left, right, vectors[: len(a)], vectors[len(a) :])
    left.shares, right.shares = _shares(left), _shares(right)
    all_sentences = len(a) + len(b) == len(left.passages) + len(right.passages)
    return Alignment(left, right, conflicts, all_sentences and all_facts)


def _side(document: Document) -> Side:
    side = Side([], [])
    passages, paragraph = side.passages, -1
    for number, section in enumerate(document.sections):
        first, previous, text = len(passages), 0, section.text
        for start, stop in sentence_spans(text):
            paragraph += len(passages) == first or "\n" in text[previous:start]
            if len(passages) >= MAX_SENTENCES:
                passages.append(Passage(len(passages), number, paragraph, text[start:].rstrip(), "unchecked"))
                break
            passages.append(Passage(len(passages), number, paragraph, text[start:stop]))
            previous = stop
        side.sections.append(AlignedSection(section.heading, section.level, section.references, first, len(passages)))
    return side


def _match_sentences(
    a: list[Passage], b: list[Passage], vectors_a: Vectors, vectors_b: Vectors
) -> tuple[list[Disagreement], bool]:
    """Marks the passages. Returns the conflicts, and whether every fact was checked."""
    forward, backward = nearest(vectors_a, vectors_b)
    keys_a, keys_b = ([sentence_key(passage.text) for passage in side] for side in (a, b))
    inexact_a = _find_partners(a, b, keys_a, keys_b, forward)
    inexact_b = _find_partners(b, a, keys_b, keys_a, backward)
    links = _links(a, b)
    back_links = links.T.tocsr()
    for passages, covered in (
        (inexact_a, coverage(vectors_a, vectors_b, links)),
        (inexact_b, coverage(vectors_b, vectors_a, back_links)),
    ):
        for passage in passages:
            passage.adds_detail |= bool(covered[passage.index] < COVERED_SHARE)
    facts = cache(find_facts)
    open_a, all_of_a = _open_facts(inexact_a, b, links, facts)
    open_b, all_of_b = _open_facts(inexact_b, a, back_links, facts)
    return _conflicts(a, b, links, open_a, open_b), all_of_a and all_of_b


def _find_partners(
    passages: list[Passage], others: list[Passage], keys: list[str], other_keys: list[str], best: Nearest
) -> list[Passage]:
    """Marks the passages, and returns those whose partner is not the very same sentence."""
    places = defaultdict(list)
    for row, key in enumerate(other_keys):
        places[key].append(row)
    seen: Counter[str] = Counter()
    inexact = []
    for passage, key, row, score in zip(passages, keys, best.rows.tolist(), best.scores.tolist(), strict=True):
        if same := places.get(key):
            passage.mark, passage.partner, passage.score = "copied", same[min(seen[key], len(same) - 1)], 1.0
            seen[key] += 1
        elif score >= REWORDED_SCORE:
            passage.partner, passage.score = others[row].index, round(score, 3)
            words, other_words = plain_words(key), plain_words(other_keys[row])
            copied = _overlap(words, other_words) >= COPIED_OVERLAP
            passage.mark = "copied" if copied else "reworded"
            # The vectors leave out function words, but a "not", or an edit of a copy, may reverse the meaning.
            negated = bool(_NEGATION.search(key)) != bool(_NEGATION.search(other_keys[row]))
            passage.adds_detail = negated or (copied and not set(words) <= set(other_words))
            inexact.append(passage)
    return inexact


def _open_facts(
    passages: list[Passage], others: list[Passage], links: sparse.csr_array, facts: Callable[[str], list[Fact]]
) -> tuple[dict[int, list[Fact]], bool]:
    """Each passage's facts that the other side does not state, and whether all were checked."""
    unstated, budget = {}, MAX_CHECKED_FACTS
    for passage in passages:
        if budget < 0:
            passage.adds_detail = True
        elif found := facts(passage.text):
            # One sentence may have become two, so a fact stands if any sentence linked to it has it.
            linked = links.indices[links.indptr[passage.index] : links.indptr[passage.index + 1]]
            rows = {passage.partner, *linked[:_MAX_LINKS].tolist()}
            stated = [fact for row in rows if row is not None for fact in facts(others[row].text)]
            unstated[passage.index] = unconfirmed(found, stated)
            passage.adds_detail |= bool(unstated[passage.index])
            budget -= len(found)
    return unstated, budget >= 0


def _overlap(a: list[str], b: list[str]) -> float:
    """Dice's coefficient of the pairs of neighbouring words."""
    one, other = (set(pairwise(["", *words, ""])) for words in (a, b))
    return 2 * len(one & other) / (len(one) + len(other))


def _links(a: list[Passage], b: list[Passage]) -> sparse.csr_array:
    pairs = {(passage.index, passage.partner) for passage in a if passage.partner is not None}
    pairs |= {(passage.partner, passage.index) for passage in b if passage.partner is not None}
    rows, columns = np.array(sorted(pairs), np.intp).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(pairs), np.float32), (rows, columns)), shape=(len(a), len(b)))


def _conflicts(
    a: list[Passage],
    b: list[Passage],
    links: sparse.csr_array,
    open_a: dict[int, list[Fact]],
    open_b: dict[int, list[Fact]],
) -> list[Disagreement]:
    linked = [(a[row], b[column]) for row, column in zip(*links.nonzero(), strict=True)]
    linked = [(one, other) for one, other in linked if min(one.score, other.score) >= CONFLICT_SCORE]
    conflicts = []
    # The closest partners go first, because each fact is disputed once.
    for one, other in sorted(linked, key=lambda pair: -min(pair[0].score, pair[1].score)):
        facts, rivals = open_a.get(one.index, []), open_b.get(other.index, [])
        for fact, rival in disagreements(facts, rivals):
            facts.remove(fact)
            rivals.remove(rival)
            conflicts.append(Disagreement(fact.kind, _dispute(one, fact), _dispute(other, rival)))
    return sorted(conflicts, key=lambda conflict: (conflict.source.passage, conflict.source.span))


def _dispute(passage: Passage, fact: Fact) -> Claim:
    span = (fact.start, fact.stop)
    passage.disputed = sorted([*passage.disputed, span])
    return Claim(passage.index, passage.text, span, passage.text[fact.start : fact.stop])


def _match_sections(left: Side, right: Side, vectors_a: Vectors, vectors_b: Vectors) -> None:
    (numbers_a, groups_a), (numbers_b, groups_b) = (
        np.unique([passage.section for passage in side.passages[:MAX_SENTENCES]], return_inverse=True)
        for side in (left, right)
    )
    forward, backward = nearest(vectors_a.pooled(groups_a), vectors_b.pooled(groups_b))
    for side, numbers, other_numbers, best in (
        (left, numbers_a, numbers_b, forward),
        (right, numbers_b, numbers_a, backward),
    ):
        for row in np.flatnonzero(best.scores >= SAME_TOPIC_SCORE):
            side.sections[numbers[row]].nearest = int(other_numbers[best.rows[row]])


def _shares(side: Side) -> dict[str, float]:
    lengths = dict.fromkeys((*get_args(Mark), "boilerplate"), 0)
    for passage in side.passages:
        lengths["boilerplate" if passage.boilerplate else passage.mark] += len(passage.text)
    total = sum(lengths.values()) or 1
    return {mark: length / total for mark, length in lengths.items()}
