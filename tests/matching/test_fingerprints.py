import re
from collections import Counter

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.arrays import best_of_rows
from indexer.article import Article
from indexer.fingerprint.batch import Fingerprints
from indexer.fingerprint.centroids import CLUSTERS, cluster
from indexer.fingerprint.terms import Kind, kinds
from indexer.text.words import Vocabulary
from indexer.vectors.table import pretrained
from tests.matching.pages import fingerprinter, news, pages


def words_of(text):
    prints = fingerprinter().fingerprint(pages([Article("a", text)]))
    return prints.terms[kinds(prints.terms) <= Kind.NUMBER]


@given(st.lists(st.text("abcXYZ019 .,-_\n", max_size=40), max_size=6))
def test_words_are_the_runs_of_letters_and_digits(texts):
    assert Vocabulary("en", frozenset()).words(texts) == [re.findall("[a-z0-9]+", text.lower()) for text in texts]


def test_a_vocabulary_keeps_its_numbers_as_it_grows():
    vocabulary = Vocabulary("en", frozenset())
    first = vocabulary.split(["river mill"])[0]
    vocabulary.split([" ".join(f"word{n}" for n in range(5000))])
    assert vocabulary.split(["river mill"])[0].tolist() == first.tolist()


def test_terms_count_stems_from_their_first_position_without_function_words():
    words = words_of("The mill and the Rivers. A river feeds the mills of this river.")
    assert words[["position", "count"]].tolist() == [(0, 2), (1, 3), (3, 1)]


def test_accents_and_unicode_forms_make_no_difference():
    assert len({int(words_of(text)["hash"][0]) for text in ("café", "cafe\u0301", "CAFE", "ｃａｆｅ")}) == 1


def test_word_vectors_are_keyed_vectors_that_know_every_word():
    assert isinstance(pretrained().keyed, KeyedVectors)
    assert pretrained().spell(["river", "Krzekotowo", "東京", "1951"])[1].min() >= 1


def test_a_fingerprint_does_not_depend_on_its_batch():
    batch = pages(news(40))
    alone = [next(fingerprinter().fingerprint([page]).encode()) for page in batch[::7]]
    assert list(fingerprinter().fingerprint(batch).encode())[::7] == alone


@settings(max_examples=40)
@given(st.text(max_size=200), st.text(max_size=20).filter(lambda title: "\0" not in title))
def test_any_text_has_a_fingerprint_that_survives_storage(text, title):
    prints = fingerprinter().fingerprint(pages([Article("a", text, title), Article("b", "")]))
    stored = Fingerprints.decode(prints.encode())
    assert (stored.heads == prints.heads).all() and (stored.terms == prints.terms).all()
    assert np.isfinite(prints.heads["weights"]).all()


@pytest.mark.parametrize(("text", "clusters"), [("", 0), ("the of and", 0), ("river", 1), ("river mill river", 2)])
def test_a_short_article_has_only_as_many_clusters_as_words(text, clusters):
    (head,) = fingerprinter().fingerprint(pages([Article("a", text)])).heads
    assert np.count_nonzero(head["weights"]) == np.count_nonzero(head["centroids"].any(axis=1)) == clusters
    assert head["weights"].sum() == pytest.approx(min(clusters, 1))


def test_centroids_are_the_weighted_means_of_well_separated_groups():
    random = np.random.default_rng(0)
    groups = random.permutation(np.arange(40) % CLUSTERS)
    vectors = (10 * np.eye(CLUSTERS, 16)[groups] + random.normal(0, 0.1, (40, 16))).astype(np.float32)
    weights = np.sort(random.uniform(1, 3, 40).astype(np.float32))[::-1].copy()
    found = cluster(vectors, weights, np.array([0, 40]), 16)
    assert len(Counter(zip(groups, found.members, strict=True))) == len(set(found.members)) == CLUSTERS
    for number in range(CLUSTERS):
        members = found.members == number
        assert found.centroids[0, number] == pytest.approx(np.average(vectors[members], 0, weights[members]), abs=1e-4)
        assert found.weights[0, number] == pytest.approx(weights[members].sum())


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-9, 9)), max_size=40), st.integers(1, 4))
def test_the_best_of_rows_are_those_that_sorting_gives(cells, limit):
    rows, scores = np.array(cells, dtype=np.int64).reshape(-1, 2).T
    expected = [
        place
        for row in range(6)
        for place in sorted(np.flatnonzero(rows == row), key=lambda place: -scores[place])[:limit]
    ]
    assert best_of_rows(rows, scores.astype(np.float32), limit).tolist() == expected
