"""A made-up corpus in which each article keeps to one of two topics."""

import random

import numpy as np

ANIMALS = [f"animal{number}" for number in range(20)]
METALS = [f"metal{number}" for number in range(20)]


def corpus(articles=60, length=40):
    chance = random.Random(0)
    return [chance.choices(METALS if number % 2 else ANIMALS, k=length) for number in range(articles)]


def separation(keyed):
    """The mean cosine within a topic less that between the topics."""
    animals, metals = (np.array([keyed.get_vector(w, norm=True) for w in topic]) for topic in (ANIMALS, METALS))
    return (animals @ animals.T).mean() - (animals @ metals.T).mean()
