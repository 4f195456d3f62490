import numpy as np
import pytest
from scipy.linalg import fractional_matrix_power

from indexer.errors import BadInput
from indexer.vectors import combine
from indexer.vectors.combine import RIDGE, WINDOW, combine_vectors, fit_transfer
from indexer.vectors.keyed import keyed_vectors
from indexer.vectors.table import pretrained
from tests.vectors.topics import ANIMALS, METALS, corpus, separation

WORDS = ANIMALS + METALS


def faint(width, seed, words=WORDS):
    """Noise, but for one dimension that tells the topics apart."""
    table = np.random.default_rng(seed).standard_normal((len(words), width))
    table[:, 0] = [1 if word in ANIMALS else -1 for word in words]
    return keyed_vectors(words, table)


def obvious_loss(vectors, texts):
    gaps = []
    for text in texts:
        for place, word in enumerate(text):
            context = [*text[max(0, place - WINDOW) : place], *text[place + 1 : place + 1 + WINDOW]]
            gaps.append(((vectors[word] - vectors[context].mean(axis=0)) ** 2).sum())
    return np.mean(gaps)


def test_transfer_matrices_meet_the_constraint_and_no_others_that_do_have_a_lower_loss(monkeypatch):
    monkeypatch.setattr(combine, "BLOCK", 50)
    rows = np.hstack([faint(4, 0).vectors, faint(3, 1).vectors])
    texts = [np.array([WORDS.index(word) for word in text]) for text in corpus(16, 12)]
    running = rows[np.concatenate(texts)]
    covariance = np.cov(running.T, bias=True)
    mean, best = fit_transfer(rows, texts, 3)
    assert mean == pytest.approx(running.mean(axis=0), abs=1e-5)
    assert best.T @ covariance @ best == pytest.approx(np.eye(3), abs=1e-4)

    def loss(matrices):
        return obvious_loss(rows @ matrices, texts) + RIDGE * np.trace(covariance) / 7 * (matrices**2).sum()

    random = np.random.default_rng(2)
    for step in [0.01, 0.1, 10] * 10:
        other = best + step * random.standard_normal(best.shape)
        other = other @ fractional_matrix_power(other.T @ covariance @ other, -0.5).real
        assert loss(best) < loss(other)


def test_transfer_puts_what_the_corpus_keeps_together_first():
    sources = [faint(8, 0), faint(6, 1)]
    assert separation(combine_vectors(sources, corpus(), dimensions=1)) > 1.9 > 4 * separation(sources[0])


def test_the_same_set_twice_adds_no_empty_dimensions():
    assert combine_vectors([faint(6, 0), faint(6, 0)], corpus()).vector_size == 6


def test_linear_averages_the_unit_vectors_of_the_sets_that_know_a_word():
    first = keyed_vectors(["oak", "elm"], np.array([[2.0, 0], [0, 3]]))
    second = keyed_vectors(["oak"], np.array([[0, 0, 5.0]]))
    keyed = combine_vectors([first, second], [["oak", "unknown", "elm"]], "linear")
    assert {word: keyed[word].tolist() for word in keyed.index_to_key} == {"oak": [0.5, 0, 0.5], "elm": [0, 1, 0]}


def test_the_autoencoder_keeps_what_the_sets_agree_on_and_is_repeatable():
    sources = [faint(6, seed) for seed in range(4)]
    first, second = (combine_vectors(sources, corpus(), "autoencoder", dimensions=2) for _ in range(2))
    assert np.array_equal(first.vectors, second.vectors)
    assert separation(first) > 1.5 * max(map(separation, sources))


@pytest.mark.parametrize("method", ["transfer", "linear", "autoencoder"])
def test_words_that_one_set_or_the_corpus_lacks_still_get_vectors(method):
    keyed = combine_vectors([faint(5, 0, WORDS[5:]), faint(4, 1, [*WORDS[:30], "quartz"])], corpus(), method)
    assert set(keyed.index_to_key) == {*WORDS, "quartz"}
    assert keyed.vectors.dtype == np.float32
    assert np.linalg.norm(keyed.vectors, axis=1).min() > 0


def test_the_built_in_vectors_can_be_one_of_the_sets():
    keyed = combine_vectors([pretrained(), faint(4, 0)], [["violin", "cello", "granite"], WORDS], "linear")
    assert keyed.similarity("violin", "cello") > keyed.similarity("violin", "granite")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sources": []}, "no word vectors"),
        ({"method": "sum"}, "method must be"),
        ({"dimensions": 0}, "dimensions"),
        ({"corpus": []}, "no words"),
        ({"corpus": [["unknown"]]}, "Set 1 of the word vectors knows none"),
        ({"corpus": [["metal1"]]}, "too few words"),
        ({"corpus": [["metal1", "metal1"]]}, "too few words"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, message):
    with pytest.raises(BadInput, match=message):
        combine_vectors(**{"sources": [faint(4, 0)], "corpus": corpus()} | changes)
