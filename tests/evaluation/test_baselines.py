import numpy as np
import pytest

from indexer.article import Article
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.vectors.keyed import keyed_vectors
from indexer.vectors.table import WordVectors
from indexer.vectors.texts import Texts
from searchapi.evaluation.baselines import Baselines

TEXTS = ["The cat, the Cat and a dog.", "A dog and a horse.", "Iron and tin.", ""]


@pytest.fixture(scope="module")
def baselines():
    pages = [Page.of(Article(str(key), text), key) for key, text in enumerate(TEXTS)]
    texts = Texts.of([pages[:1], pages[1:]], Recipe("en", frozenset({"the", "a", "and"})))
    vectors = WordVectors(keyed_vectors(["cat", "dog", "horse"], np.array([[1, 0], [0, 1], [0, 2]])))
    return Baselines(texts, {"toy": vectors}, {})


def test_each_method_follows_its_formula(baselines):
    scores = {method.name: each[0] for method, each in baselines.between(np.array([0]), np.array([1]))}
    cosine, rare, common = 1 / 5**0.5, np.log(5 / 2), np.log(5 / 3)
    assert scores["Jaccard"] == pytest.approx(1 / 3)
    assert scores["TF-IDF"] == pytest.approx(common**2 / np.hypot(2 * rare, common) / np.hypot(rare, common), 1e-5)
    assert scores["Vectors: toy"] == pytest.approx(cosine)
    assert scores["Vectors: toy + Jaccard"] == pytest.approx(cosine + 1 / 3)
    assert scores["Weighted: sigmoid"] == pytest.approx((1 / 3 / (1 + np.e) + cosine / (1 + 1 / np.e)) / (3 * 2))


def test_scores_against_all_articles_equal_those_of_single_pairs_and_are_finite(baselines):
    left, right = np.indices((4, 4)).reshape(2, -1)
    paired = dict(baselines.between(left, right))
    for method, scores in baselines.against_all(np.arange(4)):
        assert np.isfinite(scores).all()
        assert scores.ravel() == pytest.approx(paired[method], abs=1e-5)
