"""An autoencoder with one hidden layer."""

import numpy as np

from indexer.adam import Adam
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
    adam = Adam(weights, memory=0.999)
    steps = min(MAX_STEPS, MAX_EPOCHS * -(-count // BATCH))
    for step in range(1, steps + 1):
        batch = random.integers(count, size=BATCH)
        given = rows[batch]
        hidden = np.tanh(given @ weights[0])
        error = (hidden @ weights[1] - given) * known[batch] / BATCH
        gradients = given.T @ (error @ weights[1].T * (1 - hidden**2)), hidden.T @ error
        adam.step(gradients, RATE * min(1.0, 2 * (1 - step / steps)))
    codes: Floats = np.tanh(rows @ weights[0])
    return codes
