"""Small wikis in memory, and real text to fill them with."""

from importlib.resources import files
from random import Random

import numpy as np

from indexer.article import Article
from indexer.fingerprint.maker import Fingerprinter
from indexer.fingerprint.page import Page
from indexer.fingerprint.recipe import Recipe
from indexer.matching.measures import measure
from indexer.stores.segment import Segment
from indexer.stores.snapshot import Snapshot
from indexer.text.function_words import listed
from indexer.vectors.table import pretrained


def news(count):
    """Distinct news items from gensim's package."""
    lines = (files("gensim") / "test/test_data/lee_background.cor").read_text(encoding="latin-1").splitlines()
    return [Article(f"news-{n}", text) for n, text in enumerate(list(dict.fromkeys(lines))[:count])]


def villages(count):
    random = Random(1)

    def name():
        return "".join(random.choice("bdgklmnprstwz") + random.choice("aeiouy") for _ in range(4)).title()

    towns = [name() for _ in range(6)]
    return [
        Article(
            f"village-{n}",
            f"{title} is a village in the district of {random.choice(towns)}, in the northern province. "
            f"It lies about {random.randint(2, 30)} kilometres from {random.choice(towns)}. "
            f"The village has a population of {random.randint(40, 900)}.",
            title,
        )
        for n in range(count)
        for title in [name()]
    ]


def fingerprinter():
    return Fingerprinter(Recipe(function_words=listed("en")), pretrained())


def pages(articles):
    return [Page.of(article, key) for key, article in enumerate(articles)]


def snapshot_of(articles):
    return Snapshot.of(Segment.build(fingerprinter().fingerprint(pages(articles))))


def measured(articles, a=0, b=1):
    profiles = snapshot_of(articles).base.profiles
    return {name: values[..., 0] for name, values in measure(profiles, np.array([a]), profiles, np.array([b])).items()}
