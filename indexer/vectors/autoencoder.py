"""An autoencoder with one hidden layer, trained with Adam (Kingma and Ba, 2015)."""

import numpy as np

from indexer.arrays import Bools, Floats

BATCH = 128
MAX_STEPS = 3000
MAX_EPOCHS = 300
RATE = 2e-3


def encode(rows: Floats, known: Bools, dimensions: int, seed: int) -> Floats:
    """Each row's hidden layer, after training to give the rows back. Cells that are not `known` carry no loss."""
    random = np.random.default_rng(seed)
    count, width = rows.shape
    start = (random.standard_normal((width, dimensions)) / np.sqrt(width)).astype(np.float32)
    weights = [start, start.T.copy()]
    means, squares = ([np.zeros_like(matrix) for matrix in weights] for _ in range(2))
    steps = min(MAX_STEPS, MAX_EPOCHS * -(-count // BATCH))
    for step in range(1, steps + 1):
        batch = random.integers(count, size=BATCH)
        given = rows[batch]
        hidden = np.tanh(given @ weights[0])
        error = (hidden @ weights[1] - given) * known[batch] / BATCH
        gradients = given.T @ (error @ weights[1].T * (1 - hidden**2)), hidden.T @ error
        rate = RATE * min(1.0, 2 * (1 - step / steps)) * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)
        for matrix, mean, square, gradient in zip(weights, means, squares, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            matrix -= rate * mean / (np.sqrt(square) + 1e-8)
    codes: Floats = np.tanh(rows @ weights[0])
    return codes
