import itertools
import math

import numpy as np
import pytest

from indexer.errors import BadInput, TooLarge
from searchapi.trees.average import MAX_DEPTH, average_tree
from searchapi.trees.build import build_tree
from searchapi.trees.contrast import contrast
from searchapi.trees.cut import maximum_cut
from searchapi.trees.formats import to_dict
from searchapi.trees.odd_one_out import FLOOR, PENALTY, fold_triplets
from searchapi.trees.tree import Leaf

both_methods = pytest.mark.parametrize("method", ["average", "odd-one-out"])


def leaves(count):
    return [Leaf(f"{number:04}", f"Title {number}") for number in range(count)]


def noise(count, seed=0):
    cells = np.random.default_rng(seed).random((count, count), dtype=np.float32)
    return (cells + cells.T) / 2


def subjects(*sizes):
    subject = np.random.default_rng(1).permutation(np.repeat(range(len(sizes)), sizes))
    matrix = 0.4 * (subject[:, None] == subject) + 0.2 * noise(len(subject))
    return matrix, [frozenset(np.flatnonzero(subject == number).tolist()) for number in range(len(sizes))]


def groups(tree):
    return {frozenset(tree.leaves_under(number)) for number in range(len(tree.leaves), tree.root + 1)}


def obeys(found, a, b, odd):
    return any(a in group and b in group and odd not in group for group in found)


def as_ids(triplets):
    return [tuple(f"{number:04}" for number in triplet) for triplet in triplets]


@both_methods
@pytest.mark.parametrize("sizes", [(3, 3, 2, 2), (30, 12, 5, 3), (120, 60, 40, 20)])
def test_each_subject_becomes_one_group_of_a_binary_tree(method, sizes):
    matrix, expected = subjects(*sizes)
    tree = build_tree(leaves(len(matrix)), matrix, method)
    assert set(expected) <= groups(tree)
    assert sorted(tree.leaves_under(tree.root)) == list(range(len(matrix)))
    heights = tree.heights()
    for group in tree.groups:
        assert len(group.children) == 2
        assert all(heights[child] <= group.height for child in group.children)


@both_methods
@pytest.mark.parametrize("levels", [None, 2])
@pytest.mark.parametrize(("count", "label"), [(0, "No articles"), (1, "Title 0"), (2, "Title 0, Title 1")])
def test_a_tiny_set_gets_one_labelled_root(method, levels, count, label):
    root = to_dict(build_tree(leaves(count), np.eye(count), method, levels=levels))
    assert root == {"label": label, "children": [{"id": leaf.id, "title": leaf.title} for leaf in leaves(count)]}


@both_methods
@pytest.mark.parametrize("level", [0.0, 0.3, 1.0])
@pytest.mark.parametrize("jitter", [0, 1e-6])
def test_ties_give_a_balanced_tree(method, level, jitter):
    matrix = level + jitter * np.minimum.outer(range(200), range(200)) / 200
    assert build_tree(leaves(200), matrix, method).depth() <= 10


@both_methods
def test_articles_with_only_noise_in_common_do_not_form_a_chain(method):
    assert build_tree(leaves(200), 1e-3 * noise(200), method).depth() <= 20


@both_methods
def test_a_chain_of_ever_weaker_links_stays_shallow_enough_for_json_parsers(method):
    assert build_tree(leaves(600), np.minimum.outer(range(600), range(600)) / 600, method).depth() <= MAX_DEPTH


def test_average_linkage_limits_the_depth_of_a_true_chain():
    chain = (np.minimum.outer(range(400), range(400)) / 400).astype(np.float32)
    assert average_tree(leaves(400), chain).depth() <= MAX_DEPTH


@both_methods
def test_two_copies_of_an_article_are_siblings(method):
    rows = [*range(30), 7]
    matrix = 0.6 * noise(30)
    np.fill_diagonal(matrix, 1)
    assert {7, 30} in groups(build_tree(leaves(31), matrix[np.ix_(rows, rows)], method))


@both_methods
def test_the_order_of_the_articles_does_not_change_the_tree(method):
    articles, matrix = leaves(150), noise(150)
    order = np.random.default_rng(2).permutation(150)
    shuffled = build_tree([articles[row] for row in order], matrix[np.ix_(order, order)], method)
    assert shuffled == build_tree(articles, matrix, method)


def test_broad_articles_are_not_grouped_for_being_broad():
    matrix, (first, second) = subjects(6, 6)
    broad, other_broad, narrow = min(first), min(second), max(first)
    breadth = np.isin(range(12), [broad, other_broad]) * 0.25
    matrix = (matrix / 2 + breadth[:, None] + breadth).astype(np.float32)
    assert matrix[broad, other_broad] > matrix[broad, narrow]
    assert contrast(matrix)[broad, other_broad] < contrast(matrix)[broad, narrow]


def reward(similarity, side):
    total = 0.0
    for triplet in itertools.combinations(range(len(side)), 3):
        readings = [(*(x for x in triplet if x != odd), odd) for odd in triplet]
        closest = max(similarity[a, b] for a, b, _ in readings)
        readings = [(a, b, odd) for a, b, odd in readings if similarity[a, b] == closest]
        for a, b, odd in readings:
            ab, ao, bo = (similarity[pair] + FLOOR for pair in ((a, b), (a, odd), (b, odd)))
            oddity = math.log(ab / math.sqrt(ao * bo)) / len(readings)
            total += oddity * ((side[a] == side[b] != side[odd]) * 1 - PENALTY * (side[a] != side[b]))
    return total


@pytest.mark.parametrize("decimals", [1, 6])
def test_a_cut_of_the_folded_weights_equals_the_reward_summed_over_triplets(decimals):
    similarity = noise(9).round(decimals)
    weights = fold_triplets(similarity, np.arange(9))
    for side in np.random.default_rng(3).random((20, 9)) < 0.5:
        assert weights[side][:, ~side].sum() == pytest.approx(reward(similarity, side), abs=1e-3)


def test_folding_in_blocks_equals_folding_one_third_article_at_a_time():
    similarity = noise(70)
    parts = sum(fold_triplets(similarity, np.array([third])) for third in range(70))
    assert fold_triplets(similarity, np.arange(70)) == pytest.approx(parts, abs=1e-3)


def test_the_greedy_cut_finds_the_best_division_of_a_small_set():
    weights = noise(12) - 0.5
    np.fill_diagonal(weights, 0)
    side = maximum_cut(weights, np.ones(12), 11, np.random.default_rng(0))
    every = map(np.array, itertools.product([True, False], repeat=12))
    assert weights[side][:, ~side].sum() == pytest.approx(max(weights[other][:, ~other].sum() for other in every))


def test_the_greedy_cut_respects_the_largest_side_even_when_no_cut_pays():
    side = maximum_cut(np.eye(40) - 1, np.ones(40), 30, np.random.default_rng(0))
    assert side.sum() in (10, 30)


@pytest.mark.parametrize("count", [8, 40, 150])
def test_peoples_consistent_triplets_all_hold_against_the_computed_ones(count):
    theirs = groups(build_tree(leaves(count), noise(count, seed=5)))
    random = np.random.default_rng(4)
    drawn = [random.choice(count, 3, replace=False).tolist() for _ in range(3 * count)]
    triplets = [triplet for triplet in drawn if obeys(theirs, *triplet)]
    matrix, _ = subjects(count // 2, count // 2)
    unaided = groups(build_tree(leaves(count), matrix, "odd-one-out"))
    found = groups(build_tree(leaves(count), matrix, "odd-one-out", triplets=as_ids(triplets)))
    assert not all(obeys(unaided, *triplet) for triplet in triplets)
    assert all(obeys(found, *triplet) for triplet in triplets)


def test_the_majority_wins_where_people_contradict_each_other():
    matrix = [[1, 0.1, 0.1], [0.1, 1, 0.9], [0.1, 0.9, 1]]
    triplets = as_ids([(0, 1, 2), (1, 0, 2), (1, 2, 0)])
    assert {0, 1} in groups(build_tree(leaves(3), matrix, "odd-one-out", triplets=triplets))


@both_methods
@pytest.mark.parametrize("levels", [1, 2, 3])
def test_a_folded_tree_keeps_every_article_within_its_levels(method, levels):
    matrix, expected = subjects(*[15] * 7)
    tree = build_tree(leaves(105), matrix, method, levels=levels)
    assert tree.depth() <= levels + 1
    assert sorted(tree.leaves_under(tree.root)) == list(range(105))
    assert 3 <= len(tree.children(tree.root)) <= 12
    if levels > 1:
        assert set(expected) <= groups(tree)


def test_identical_articles_fold_into_one_list():
    assert build_tree(leaves(40), np.ones((40, 40)), levels=2).depth() == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"method": "ward"}, "method must be"),
        ({"levels": 0}, "at least one level"),
        ({"seed": -1}, "seed"),
        ({"relatedness": np.eye(2)}, "3 rows of 3"),
        ({"relatedness": np.full((3, 3), np.nan)}, "3 rows of 3"),
        ({"leaves": [Leaf("a")] * 3}, "twice"),
        ({"method": "average", "triplets": as_ids([(0, 1, 2)])}, "Only the odd-one-out"),
        ({"triplets": as_ids([(0, 1, 1)])}, "three different"),
        ({"triplets": as_ids([(0, 1, 9)])}, "names '0009'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, message):
    with pytest.raises(BadInput, match=message):
        build_tree(**{"leaves": leaves(3), "relatedness": np.eye(3), "method": "odd-one-out"} | changes)


def test_too_many_articles_are_refused():
    with pytest.raises(TooLarge, match="2,000"):
        build_tree(leaves(2001), [])
