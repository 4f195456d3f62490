"""The optimiser of Kingma and Ba (2015), for the few small networks that are fitted here."""

from collections.abc import Sequence

import numpy as np

from indexer.arrays import Floats

_MOMENTUM = 0.9


class Adam:
    """Changes the parameters in place. `memory` is how slowly the size of each gradient is forgotten."""

    def __init__(self, parameters: Sequence[Floats], memory: float) -> None:
        self._parameters, self._memory, self._steps = parameters, memory, 0
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in parameters]

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        """The momentum starts from rest, which warms the rate up."""
        self._steps += 1
        for parameter, gradient, (speed, size) in zip(self._parameters, gradients, self._moments, strict=True):
            speed += (1 - _MOMENTUM) * (gradient - speed)
            size += (1 - self._memory) * (gradient**2 - size)
            parameter -= rate * speed / (np.sqrt(size / (1 - self._memory**self._steps)) + 1e-7)
