"""Plant copies in wikis of other languages and count those found: python -m training.languages DUMPS [--show]

DUMPS is a folder of MediaWiki exports. English ones, and those of fewer than 100 articles, are passed over.
"""

import argparse
import itertools
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from indexer.article import Article
from indexer.matching.model import LIKELY
from indexer.settings import Settings
from indexer.sources.dump import DumpSource
from indexer.stores.writes import write
from indexer.text.parse import parse
from indexer.text.words import Vocabulary
from searchapi.limits import MAX_PAIRS
from searchapi.merges.queue import pairs
from searchapi.wiki import Wiki

ORIGINALS_A_KIND = 15
_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=。)|\n")

Planted = tuple[str, Article, list[str]]
"""The kind, the original, and the texts of its copies."""


def _by_sameness(articles: Sequence[Article], texts: dict[str, str]) -> list[Article]:
    """The likeliest members of a series first: those whose runs of three words several other articles have too."""
    words = Vocabulary("", frozenset()).words([texts[article.id][:1500] for article in articles])
    runs = [set(zip(each, each[1:], each[2:], strict=False)) for each in words]
    holders = Counter(run for each in runs for run in each)
    shares = [sum(holders[run] > 4 for run in each) / (len(each) + 1) for each in runs]
    return [articles[place] for place in sorted(range(len(articles)), key=lambda place: -shares[place])]


def _without_a_sentence(text: str, random: Random) -> str:
    sentences = [each for each in _SENTENCE.split(text) if each]
    del sentences[random.randrange(1, len(sentences))]
    return " ".join(sentences)


def _passage(text: str, random: Random) -> str:
    """About 1,400 characters of paragraphs, or a quarter of the text if that is less, from after the opening."""
    lines = [line for line in text.split("\n") if len(line) > 80]
    lines = lines[random.randrange(1, max(2, len(lines) // 2)) :]
    starts = itertools.accumulate(map(len, lines), initial=0)
    return " ".join(line for line, at in zip(lines, starts, strict=False) if at < min(1400, len(text) / 4))


def _plant(articles: Sequence[Article], random: Random) -> Iterator[Planted]:
    documents = {article.id: parse(article) for article in articles}
    texts = {name: document.text for name, document in documents.items() if not document.disambiguation}
    free = [article for article in articles if len(texts.get(article.id, "")) >= 200]
    random.shuffle(free)

    def take(fitting: Sequence[Article]) -> Iterator[tuple[Article, str]]:
        for article in fitting[:ORIGINALS_A_KIND]:
            free.remove(article)
            yield article, texts[article.id]

    long = [each for each in free if sum(len(line) for line in texts[each.id].split("\n") if len(line) > 80) > 3000]
    yield from (("section", article, [_passage(text, random)]) for article, text in take(long))
    for article, text in take(_by_sameness(free, texts)):
        yield "inside-series", article, [" ".join(text.split())]
    for article, text in take([each for each in free if len(_SENTENCE.split(texts[each.id])) > 5]):
        yield "one-of-four", article, [" ".join(text.split()), *(_without_a_sentence(text, random) for _ in range(2))]
    yield from (("exact", article, [text]) for article, text in take(list(free)))


def measure(articles: list[Article], seed: int, show: bool) -> dict[str, object]:
    kinds: dict[frozenset[str], str] = {}
    fellows: set[frozenset[str]] = set()
    for kind, original, texts in list(_plant(articles, Random(seed))):
        copies = [
            Article(f"{original.id}+{number}", text, " ".join(text.split()[:3])[:30], language=original.language)
            for number, text in enumerate(texts)
        ]
        kinds |= {frozenset((copy.id, original.id)): kind for copy in copies}
        fellows |= {frozenset((a.id, b.id)) for a, b in itertools.combinations(copies, 2)}
        articles = articles + copies
    with tempfile.TemporaryDirectory() as folder, Wiki(Settings(data=folder)) as wiki:
        write(wiki.index.catalog, articles)
        wiki.runner.settle()
        queue = {frozenset((each.source.id, each.target.id)): each for each in pairs(wiki.index, MAX_PAIRS).results}
    flagged = {pair for pair, each in queue.items() if each.score >= LIKELY}
    alarms = flagged - kinds.keys() - fellows
    if show:
        titles = {article.id: article.title for article in articles}
        for pair in sorted(alarms | (kinds.keys() - flagged), key=sorted):
            score = f"{queue[pair].score:.2f}" if pair in queue else "weak"
            print(f"missed {kinds[pair]}" if pair in kinds else "alarm", score, {each: titles[each] for each in pair})
    planted, found = Counter(kinds.values()), Counter(kinds[pair] for pair in flagged & kinds.keys())
    recall = {kind: round(found[kind] / count, 2) for kind, count in planted.items()}
    return {"articles": len(articles), "copies": len(kinds), **recall, "other_alarms": len(alarms)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dumps", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="list the missed copies and the other alarms")
    arguments = parser.parse_args()
    for path in sorted(arguments.dumps.glob("*.xml*")):
        articles = [item for item in DumpSource(path).read() if isinstance(item, Article)]
        if len(articles) >= 100 and articles[0].language != "en":
            figures = measure(articles, arguments.seed, arguments.show)
            print(json.dumps({"language": articles[0].language} | figures), flush=True)


if __name__ == "__main__":
    main()
