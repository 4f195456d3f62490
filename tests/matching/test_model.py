import numpy as np
import pytest

from indexer.matching.fitting import Examples, Schedule, average, fit
from indexer.matching.model import Model, shipped
from indexer.matching.network import Inputs, Network, either_way, sigmoid

INPUTS = Inputs(("alike",), ("size",))


def test_a_network_is_one_hidden_layer_applied_in_both_directions():
    random = np.random.default_rng(0)
    weights, biases, outputs, matrix = (
        random.normal(size=shape).astype(np.float32) for shape in ((4, 3), 4, 4, (3, 5))
    )
    logits = Network(INPUTS, weights, biases, outputs, 0.5).logits(matrix)
    for pair, (alike, left, right) in enumerate(matrix.T):
        expected = [
            outputs @ np.maximum(weights @ x + biases, 0) + 0.5 for x in ([alike, left, right], [alike, right, left])
        ]
        assert logits[:, pair] == pytest.approx(expected, abs=1e-4)


def test_fitting_recovers_probability_and_direction():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(20_000, 3)).astype(np.float32)
    truth = sigmoid(2 * matrix[:, 0] - 2)
    merged, left_is_smaller = random.random(len(matrix)) < truth, matrix[:, 1] < matrix[:, 2]
    targets = np.column_stack([merged & left_is_smaller, merged & ~left_is_smaller]).astype(np.float32)
    examples = Examples(matrix, targets, np.ones(len(matrix), np.float32), 0.1 + truth)
    network = average([fit(INPUTS, examples, Schedule(hidden=12, steps=400, noise=0, seed=seed)) for seed in (0, 1)])
    logits = network.logits(matrix.T)
    assert np.abs(sigmoid(either_way(logits)) - truth).mean() < 0.04
    assert ((logits[0] > logits[1]) == left_is_smaller).mean() > 0.95


def test_the_model_is_text_that_reads_back_the_same():
    text = shipped().dumps()
    assert text.isascii() and Model.loads(text).dumps() == text
