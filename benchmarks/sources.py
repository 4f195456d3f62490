"""Time `index` on sources of any kind, such as dumps and docs folders: python -m benchmarks.sources SOURCE...

Prints one JSON line a source.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.measuring import report
from benchmarks.product import Product
from indexer.article import Article
from indexer.sources.choose import open_source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", nargs="+")
    for source in parser.parse_args().sources:
        sizes = [len(each.text.encode()) for each in open_source(source).read() if isinstance(each, Article)]
        with tempfile.TemporaryDirectory() as folder:
            first, again = (Product(Path(folder)).run("index", source) for _ in range(2))
        figures = {"text_mb": sum(sizes) / 1e6, "peak_gb": first.peak_gb, "again_seconds": again.seconds}
        report(len(sizes), "mergewise", f"index {Path(source).name}", seconds=first.seconds, **figures)


if __name__ == "__main__":
    main()
