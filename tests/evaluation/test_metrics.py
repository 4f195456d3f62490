import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from searchapi.evaluation import metrics

SCORED = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 5), st.booleans()), min_size=1, max_size=30)


def columns(rows):
    questions, scores, right = zip(*rows, strict=True)
    return np.array(questions), np.array(scores) / 5, np.array(right)


@given(SCORED)
def test_a_rank_is_the_place_of_the_first_right_candidate_when_ties_go_to_the_wrong(rows):
    expected = []
    for question in range(4):
        ordered = sorted((-score, right) for asked, score, right in rows if asked == question)
        expected.append(next((rank for rank, (_, right) in enumerate(ordered, 1) if right), np.inf))
    assert metrics.first_right_ranks(*columns(rows), 4).tolist() == expected


@given(SCORED)
def test_average_precision_is_the_mean_precision_at_each_right_score_with_unfound_pairs_as_zero(rows):
    _, scores, right = columns(rows)
    total = right.sum() + 2
    expected = sum(right[scores >= score].mean() for score in scores[right]) / total
    assert metrics.average_precision(scores, right, total) == pytest.approx(expected)


def test_the_queue_counts_flagged_pairs_from_one_half():
    figures = metrics.queue_figures(np.array([0.1, 0.9, 0.5, 0.49]), np.array([True, True, False, False]), 2)
    assert figures == metrics.QueueFigures(0.75, 2, 2, 1)


def test_an_empty_queue_finds_nothing():
    assert metrics.queue_figures(np.zeros(0), np.zeros(0, dtype=bool), 3) == metrics.QueueFigures(0, 0, 0, 0)


def test_calibration_has_a_bin_for_each_tenth_that_holds_a_score():
    bins = metrics.calibration(np.array([0.0, 0.05, 0.95, 1.0]), np.array([False, True, True, True]))
    assert bins == [metrics.Bin(0.025, 0.5, 2), metrics.Bin(0.975, 1, 2)]


def test_spearman_shares_ranks_between_equal_values():
    a, b = np.array([1, 2, 2, 5, 3, 3]), np.array([0.1, 0.5, 0.2, 0.4, 0.4, 0.9])
    assert metrics.spearman(a, b) == pytest.approx(stats.spearmanr(a, b).statistic)


def test_ratings_that_never_vary_have_no_correlation():
    assert metrics.pearson(np.array([1, 2, 3]), np.ones(3)) is None
