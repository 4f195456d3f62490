"""Compare an index grown page by page with one built at once: python -m training.growth DATA [--articles N]

The wiki is part of `twins`, untitled, in which a fifth of the articles have their twin.
"""

import argparse
import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from indexer.matching.model import LIKELY
from indexer.settings import Settings
from searchapi.merges.queue import pairs
from searchapi.wiki import Wiki
from training import made, wikis


def _flagged(wiki: Wiki) -> set[frozenset[str]]:
    return {frozenset((each.source.id, each.target.id)) for each in pairs(wiki.index, 1000, LIKELY).results}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int, default=1500)
    arguments, random = parser.parse_args(), Random(0)
    twins = made.untitled(wikis.read(arguments.data / "twins", 0))
    corpus = made.part_of(twins, lambda _: (), arguments.articles, 0.1, random).articles
    random.shuffle(corpus)
    with TemporaryDirectory() as folder, Wiki(Settings(data=folder)) as wiki:
        for article in corpus:
            wiki.write([article], wait=False)
            wiki.runner.settle()
        grown, view = _flagged(wiki), wiki.index.view()
        assert view
        wiki.runner.settle(rebuild=True)
        built = _flagged(wiki)
    agreement = round(len(grown & built) / len(grown | built), 3)
    since = len(corpus) - view.generation.size
    print(
        json.dumps({"grown": len(grown), "built": len(built), "agreement": agreement, "added to the generation": since})
    )


if __name__ == "__main__":
    main()
