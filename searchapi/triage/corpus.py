"""What the index knows about sentences and topics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from indexer.arrays import Floats, Ints, offsets_of, owners, unit
from indexer.article import Article
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.page import Page
from indexer.fingerprint.terms import Kind, kinds
from indexer.index import View
from indexer.stores.catalog import batches
from indexer.text.document import Document, Section

_UNTITLED = Article("sentence", "")
_SENTENCES_AT_ONCE = 256
_WORDS_A_TOPIC = 3
_SAME_TOPIC = 0.5


@dataclass(frozen=True, slots=True)
class IndexCorpus:
    """The `likeness.Corpus` of a wiki."""

    view: View

    def describe(self, sentences: Sequence[str]) -> tuple[sparse.csr_array, Floats, Ints]:
        fingerprinter, snapshot = self.view.generation.fingerprinter, self.view.snapshot
        parts, means = [], []
        for batch in batches(sentences, _SENTENCES_AT_ONCE):
            analysis = fingerprinter.analyse([Page(0, _UNTITLED, Document([Section("", text)])) for text in batch])
            parts.append(analysis.fingerprints)
            means.append(analysis.means)
        prints, count = Fingerprints.join(parts), len(sentences)
        hashes, kind, rows = prints.terms["hash"], kinds(prints.terms), owners(prints.offsets)

        is_word = kind <= Kind.NUMBER
        stems, columns = np.unique(hashes[is_word], return_inverse=True)
        weights = snapshot.rarity(stems)[columns]
        weights /= np.sqrt(np.bincount(rows[is_word], weights**2))[rows[is_word]]
        offsets = offsets_of(np.bincount(rows[is_word], minlength=count))
        words = sparse.csr_array((weights, columns, offsets), shape=(count, max(1, len(stems))))

        # The index may cut a sentence in two, as at "e.g."; it is then as common as its rarest part.
        is_sentence = kind == Kind.SENTENCE
        holders = np.zeros(count, dtype=np.int64)
        holders[rows[is_sentence]] = len(snapshot)
        np.minimum.at(holders, rows[is_sentence], snapshot.count_holders(hashes[is_sentence]))
        return words, unit(np.concatenate(means)), holders


@dataclass(slots=True)
class Topic:
    """One of an article's word clusters."""

    words: list[str]
    weight: float


@dataclass(slots=True)
class TopicMatch:
    source: int
    target: int
    cosine: float


@dataclass(slots=True)
class Topics:
    source: list[Topic]
    """Heaviest first."""
    target: list[Topic]
    """In the order of their matches, so that lines between the two lists seldom cross."""
    matches: list[TopicMatch]
    """Each topic with the nearest of the other side, if that is near."""


def match_topics(view: View, source: Page, target: Page) -> Topics:
    analysis = view.generation.fingerprinter.analyse([source, target])
    heads, sides = analysis.fingerprints.heads, []
    for row in (0, 1):
        span = slice(*analysis.word_offsets[row : row + 2])
        words, members = analysis.words[span], analysis.clusters.members[span]
        by_weight = np.argsort(-analysis.clusters.weights[row], kind="stable")
        sides.append(
            [
                Topic([analysis.spellings[word] for word in words[members == each][:_WORDS_A_TOPIC]], round(weight, 3))
                for each, weight in zip(by_weight, heads["weights"][row].tolist(), strict=True)
                if weight > 0
            ]
        )
    ours, theirs = (unit(heads["centroids"][row][: len(sides[row])]) for row in (0, 1))
    cosines = ours @ theirs.T
    nearest = (cosines == cosines.max(axis=0, initial=-1)) | (cosines == cosines.max(axis=1, initial=-1)[:, None])
    links = np.argwhere(nearest & (cosines >= _SAME_TOPIC)).tolist()
    order = list(dict.fromkeys([*(b for _, b in links), *range(len(theirs))]))
    matches = [TopicMatch(a, order.index(b), round(min(1.0, float(cosines[a, b])), 2)) for a, b in links]
    return Topics(sides[0], [sides[1][b] for b in order], matches)
