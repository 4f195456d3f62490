"""Fits a network to labelled pairs, for the shipped model and for a team's own verdicts."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np

from indexer.adam import Adam
from indexer.arrays import Bools, Floats, Ints
from indexer.matching.network import Inputs, Network, either_way, sigmoid


@dataclass(frozen=True, slots=True)
class Examples:
    matrix: Floats
    """Pairs × inputs."""
    targets: Floats
    """Pairs × 2: the probability that left goes into right, and that right goes into left."""
    weights: Floats
    """How much each pair counts towards "merge at all"."""
    difficulty: Floats
    """Above 0. A difficult pair is drawn more often and counts less each time, which only lowers the variance."""
    lists: Ints = field(default_factory=lambda: np.zeros((0, 1), dtype=np.int64))
    """For "which target": rows of pairs of one source, the right one first, padded with -1."""
    turned: Bools = field(default_factory=lambda: np.zeros((0, 1), dtype=bool))
    """Where in the lists the source is the right side of the pair."""
    list_weights: Floats = field(default_factory=lambda: np.zeros(0, dtype=np.float32))

    @classmethod
    def join(cls, parts: list[Self]) -> Self:
        starts = np.cumsum([0] + [len(part.matrix) for part in parts])
        lists = [np.where(part.lists < 0, -1, part.lists + start) for part, start in zip(parts, starts, strict=False)]
        return cls(
            np.concatenate([part.matrix for part in parts]),
            np.concatenate([part.targets for part in parts]),
            np.concatenate([part.weights for part in parts]),
            np.concatenate([part.difficulty for part in parts]),
            np.concatenate(lists),
            np.concatenate([part.turned for part in parts]),
            np.concatenate([part.list_weights for part in parts]),
        )


@dataclass(frozen=True, slots=True)
class Schedule:
    hidden: int = 32
    steps: int = 1500
    rate: float = 0.01
    decay: float = 1e-3
    """The pull of the weights towards where they started from: zero, or the network being refitted."""
    noise: float = 0.1
    """Added to the standardised inputs, in standard deviations."""
    ranking: float = 1.0
    """The weight of the ranking loss beside that of the probability."""
    pairs_a_step: int = 768
    lists_a_step: int = 32
    seed: int = 0


def _rank_gradient(logits: Floats, present: Bools) -> Floats:
    """Of the cross-entropy of picking the first of each list, by the log odds of a merge either way."""
    combined = np.where(present, either_way(logits).reshape(present.shape), -np.inf)
    chances = np.exp(combined - combined.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    chances[:, 0] -= 1
    gradient: Floats = chances.reshape(-1) * sigmoid(logits - logits[::-1])
    return gradient


def _merge_gradient(logits: Floats, targets: Floats) -> Floats:
    """Of the cross-entropy over three outcomes: no merge, left into right, right into left."""
    gradient: Floats = sigmoid(either_way(logits)) * sigmoid(logits - logits[::-1]) - targets.T
    return gradient


def fit(inputs: Inputs, examples: Examples, schedule: Schedule, start: Network | None = None) -> Network:
    """Adam on both losses. The same examples and seed give the same network."""
    random = np.random.default_rng(schedule.seed)
    swapped = inputs.swapped
    matrix = examples.matrix
    pairs, weights = _draw_pairs(random, examples, schedule)
    lists = _draw(
        random,
        examples.lists,
        examples.list_weights,
        (schedule.steps, schedule.lists_a_step if len(examples.lists) else 0),
    )
    seen = matrix[pairs[:50].ravel()]
    seen = np.vstack([seen, seen[:, swapped]])
    mean, scale = seen.mean(axis=0), seen.std(axis=0) + np.float32(0.02)

    if start:
        parameters = [
            start.weights * scale,
            start.biases + start.weights @ mean,
            start.outputs.copy(),
            np.array([start.offset]),
        ]
    else:
        shape = schedule.hidden, len(mean)
        parameters = [
            random.normal(0, shape[1] ** -0.5, shape),
            np.zeros(shape[0]),
            random.normal(0, 0.2, shape[0]),
            np.array([-4.0]),
        ]
    parameters = [each.astype(np.float32) for each in parameters]
    anchors = [each.copy() if start else np.zeros_like(each) for each in parameters]
    adam = Adam(parameters, memory=0.99)
    noise = random.normal(0, schedule.noise, (2 * (pairs.shape[1] + lists[0].size), len(mean))).astype(np.float32)
    for step in range(schedule.steps):
        first, biases, outputs, offset = parameters
        present, count = lists[step] >= 0, pairs.shape[1]
        x = (matrix[np.concatenate([pairs[step], lists[step].ravel()])] - mean) / scale
        x += noise[random.integers(len(noise) - len(x)) :][: len(x)]
        hidden = np.maximum(x @ inputs.both_ways(first).T + np.tile(biases, 2), 0).reshape(len(x), 2, -1)
        logits = (hidden.reshape(2 * len(x), -1) @ outputs + offset).reshape(-1, 2).T
        errors = np.hstack(
            [
                _merge_gradient(logits[:, :count], examples.targets[pairs[step]]) * weights[step],
                _rank_gradient(logits[:, count:], present) * np.float32(schedule.ranking / schedule.lists_a_step),
            ]
        ).T
        back = (errors[..., None] * outputs * (hidden > 0)).reshape(len(x), -1)
        forward, backward = np.split(back.T @ x, 2)
        gradients = [
            forward + backward[:, swapped] + schedule.decay * (first - anchors[0]),
            back.sum(axis=0).reshape(2, -1).sum(axis=0),
            errors.ravel() @ hidden.reshape(2 * len(x), -1) + schedule.decay * (outputs - anchors[2]),
            errors.sum(keepdims=True)[0],
        ]
        adam.step(gradients, schedule.rate * min((step + 1) / 50, 1 - step / schedule.steps))
    first, biases, outputs, offset = parameters
    alive = np.abs(outputs) * np.linalg.norm(first, axis=1) > 1e-3
    return Network(
        inputs, (first / scale)[alive], (biases - first / scale @ mean)[alive], outputs[alive], float(offset[0])
    )


def _draw_pairs(random: np.random.Generator, examples: Examples, schedule: Schedule) -> tuple[Ints, Floats]:
    """The pairs of every step, and their weights. Merges are rare, so they are drawn apart, as a third of each step."""
    merges = examples.targets.sum(axis=1) > 0
    drawn, weights = [], []
    for rows, count in ((np.flatnonzero(merges), 1), (np.flatnonzero(~merges), 2)):
        count = count * schedule.pairs_a_step // 3
        chances = examples.weights[rows] * examples.difficulty[rows]
        drawn.append(_draw(random, rows, chances, (schedule.steps, count)))
        weights.append(chances.sum() / count / examples.difficulty[drawn[-1]])
    return np.hstack(drawn), np.hstack(weights) / examples.weights[merges].sum()


def _draw(random: np.random.Generator, rows: Ints, weights: Floats, shape: tuple[int, int]) -> Ints:
    bounds = np.cumsum(weights, dtype=np.float64)
    return rows[np.searchsorted(bounds, random.random(shape) * (bounds[-1] if len(bounds) else 0))]


def average(networks: list[Network]) -> Network:
    """The mean of several networks' log odds, which is again one network, with all their hidden units."""
    return Network(
        networks[0].inputs,
        np.vstack([each.weights for each in networks]),
        np.concatenate([each.biases for each in networks]),
        np.concatenate([each.outputs for each in networks]) / len(networks),
        float(np.mean([each.offset for each in networks])),
    )
