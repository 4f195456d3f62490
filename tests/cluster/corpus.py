"""Made-up articles that have little in common, and ways to look at an index."""

import random

from indexer.article import Article
from searchapi.merges import queue

_WORDS = [a + b + c for a in ("ba", "ke", "lo", "mu", "ni", "pra", "sto") for b in "dfgklmnprtvz" for c in (
    "ak", "eb", "id", "om", "un", "ar", "ep", "ix", "ot", "ul", "av", "ez", "ip", "ob", "uk", "am", "ek", "il"
)]  # fmt: skip


def text(seed):
    chance = random.Random(str(seed))
    topic = chance.sample(_WORDS, 40)
    return " ".join(" ".join(chance.choices(topic, k=10)).capitalize() + "." for _ in range(10))


def article(id, seed=None, **fields):
    """Two articles with one seed are copies."""
    return Article(id, fields.pop("text", None) or text(seed or id), title=f"Page {id}", **fields)


def articles(count):
    return [article(f"a{number}") for number in range(count)]


def queued(wiki, copied=0.8):
    """The queue's pairs whose source is mostly a copy, whatever the model makes of such nonsense."""
    pairs = queue.pairs(wiki.index, 1000, 0).results
    return {frozenset((pair.source.id, pair.target.id)) for pair in pairs if pair.measures.source_copied >= copied}


def paired(wiki):
    return set().union(*queued(wiki, 0))
