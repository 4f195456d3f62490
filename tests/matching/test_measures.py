"""Each formula against a slow, obvious version of it."""

import math

import numpy as np
import pytest

from indexer.arrays import joined, unit
from indexer.article import Article
from indexer.fingerprint.batch import CENTROID_SCALE
from indexer.fingerprint.terms import POSITIONS, Kind, kinds
from indexer.matching import connecting
from indexer.matching.edge import EDGE, mirror
from indexer.matching.neighbourhood import Summaries
from indexer.stores.postings import Queries
from tests.matching.pages import fingerprinter, measured, news, pages, snapshot_of

ARTICLES = [*news(12), Article("short", "Bushfire"), Article("other", "Quantum chromodynamics")]
PAIRS = [(0, 8), (1, 2), (3, 3), (0, 12), (12, 13)]


def weighted_words(row):
    terms = snapshot_of(ARTICLES).take(np.array([row])).fingerprints.terms
    return {
        int(term["hash"]): (1 + math.log(int(term["count"])))
        * (int(term["rarity"]) / 255)
        * (1 + 3 * math.exp(-POSITIONS[term["position"]] / 10))
        / math.sqrt(1 + POSITIONS[term["position"]] / 200)
        for term in terms[kinds(terms) <= Kind.NUMBER]
    }


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_jaccard_cosine_and_containment(a, b):
    left, right, found = weighted_words(a), weighted_words(b), measured(ARTICLES, a, b)
    shared = left.keys() & right.keys()
    squares = [sum(weight**2 for weight in side.values()) for side in (left, right)]
    assert found["jaccard"] == pytest.approx(len(shared) / len(left.keys() | right.keys()), abs=1e-5)
    product = sum(left[word] * right[word] for word in shared)
    assert found["cosine"] == pytest.approx(product / math.sqrt(squares[0] * squares[1]), abs=1e-4)
    contained = [
        sum(side[word] ** 2 for word in shared) / total for side, total in zip((left, right), squares, strict=True)
    ]
    assert found["contained"] == pytest.approx(contained, abs=1e-4)


@pytest.mark.parametrize(("a", "b"), PAIRS)
def test_the_similarity_index_is_the_papers_with_empty_clusters_left_out(a, b):
    heads = snapshot_of(ARTICLES).base.profiles.fingerprints.heads

    def clusters(row):
        both = zip(heads["weights"][row], heads["centroids"][row] / CENTROID_SCALE, strict=True)
        return [(weight, centroid) for weight, centroid in both if weight]

    def towards(x, y):
        return sum(weight * max(own @ other for _, other in clusters(y)) for weight, own in clusters(x))

    assert measured(ARTICLES, a, b)["similarity_index"] == pytest.approx((towards(a, b) + towards(b, a)) / 2, abs=1e-4)


def test_measures_are_the_same_from_either_side():
    forward, backward = measured(ARTICLES, 0, 8), measured(ARTICLES, 8, 0)
    for name, values in forward.items():
        assert np.flip(backward[name]) == pytest.approx(values, abs=1e-5), name


def test_a_passage_is_found_in_its_section():
    first, second, third = (article.text for article in news(3))
    whole = Article("whole", f"{first}\n\n## Second\n\n{second}\n\n## Third\n\n{third}", format="markdown")
    found = measured([Article("part", second), whole])
    assert (found["section"][0], found["copied"][0]) == (1, pytest.approx(1))
    assert found["copied"][1] < 0.6


def test_a_link_counts_in_its_own_direction():
    found = measured([Article("a", "Grinds corn.", "Mill", links=("weir",)), Article("b", "Holds water.", "Weir")])
    assert found["links_to"].tolist() == [1, 0]
    assert found["inbound"] == pytest.approx([0, math.log(2)])


def test_bm25_ranks_as_the_formula_does():
    snapshot = snapshot_of(ARTICLES)
    prints = snapshot.base.profiles.fingerprints
    query = {digest: 1 + n for n, digest in enumerate(list(weighted_words(0))[:12])}

    def score(row):
        terms = prints.slice(row, row + 1).terms
        damping = 2 * (0.25 + 0.75 * len(terms) / (len(prints.terms) / len(prints)))
        total = 0
        for term in terms[np.isin(terms["hash"], list(query))]:
            position = POSITIONS[term["position"]]
            opening = (1 + 3 * math.exp(-position / 10)) / math.sqrt(1 + position / 200)
            frequency = int(term["count"]) + 2 * max(opening - 1, 0)
            total += query[int(term["hash"])] * frequency / (frequency + damping)
        return total

    queries = Queries(np.array(list(query), np.uint32), np.array(list(query.values()), np.float32), np.array([0, 12]))
    (keys,), (scores,) = snapshot.search_terms(queries, 3)
    assert keys.tolist() == sorted(range(len(ARTICLES)), key=score, reverse=True)[:3]
    assert scores == pytest.approx([score(key) for key in keys], rel=0.03)


def test_a_changed_snapshot_finds_the_new_text_and_not_the_old():
    before = snapshot_of(ARTICLES)
    edited = fingerprinter().fingerprint(pages([Article("first", "Quantum chromodynamics of gluons")]))
    after = before.changed(np.array([0, 13]), edited)
    (quantum, _) = weighted_words(13)
    assert (before.holders(quantum).tolist(), after.holders(quantum).tolist()) == ([13], [0])
    assert after.keys().tolist() == list(range(13))
    assert after.take(np.array([5, 13, 0])).keys.tolist() == [5, 0]
    nearest = after.search_centroids(unit(edited.heads["centroids"][:, 0]), 100, 1)[0]
    assert nearest[0, 0] == 0 and 13 not in nearest


def test_a_large_faiss_index_finds_most_of_what_exact_search_does():
    from indexer.fingerprint.batch import HEAD
    from indexer.stores.centroids import CentroidIndex

    random = np.random.default_rng(0)
    heads = np.zeros(3000, dtype=HEAD)
    topics = random.normal(size=(300, 64))[random.integers(300, size=(3000, 8))]
    heads["weights"], heads["centroids"] = 1 / 8, 100 * unit(topics + random.normal(size=topics.shape))
    queries, index = unit(heads["centroids"][:200, 3]), CentroidIndex.build(heads)
    assert (index.search(queries, 5, 4)[0] == np.arange(200)[:, None]).any(axis=1).mean() > 0.95
    rows, cosines = index.search(queries, 5, 16)
    assert (rows[:, 0] == np.arange(200)).all() and (np.diff(cosines) <= 0).all()
    odd = np.arange(3000) % 2 == 1
    assert odd[index.search(queries, 5, 4, odd)[0]].all()


def test_neighbours_chosen_range_by_range_are_those_chosen_at_once(monkeypatch):
    random = np.random.default_rng(0)
    edges = np.zeros(3000, dtype=EDGE)
    edges["owner"], edges["other"] = random.integers(100, size=(2, len(edges))) ** 2
    edges["affinity"], edges["sided"] = random.permutation(len(edges)), random.random(edges["sided"].shape)
    monkeypatch.setattr(connecting, "_PART", 200)
    parts = connecting.nearest_both_ways(edges)
    whole = connecting.nearest(joined([edges, mirror(edges)]))
    assert len(parts) > 10 and joined(parts).tobytes() == whole.tobytes()
    assert (Summaries.join([Summaries.of(part) for part in parts]).values == Summaries.of(whole).values).all()
