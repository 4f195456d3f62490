"""The wikis that are timed: parts of a real one, and larger or harder ones made from it."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

Record = dict[str, str]

_WORD = re.compile(r"([^\W\d_]{4,})")
_RARE_UP_TO = 30
COPY = "+copy"


def real(data: Path) -> list[Record]:
    """Shuffled, and without titles, which in this set would give the duplicates away."""
    with lzma.open(data / "twins/corpus.jsonl.xz") as lines:
        records = [{"id": each["id"], "text": each["text"]} for each in map(json.loads, lines)]
    Random(0).shuffle(records)
    return records


def write(records: Iterable[Record], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(each, ensure_ascii=False)}\n" for each in records)
    return path


def multiplied(records: list[Record], size: int) -> Iterator[Record]:
    """Rounds of the corpus, each with its rare words renamed and its paragraphs recombined.

    An article keeps its first paragraph, so series stay series. One in a thousand comes with a shortened copy.
    """
    holders = Counter(word for each in records for word in set(_WORD.findall(each["text"].lower())))
    marked = [
        "".join(
            f"{part}\0" if at % 2 and holders[part.lower()] <= _RARE_UP_TO else part
            for at, part in enumerate(_WORD.split(each["text"]))
        ).split("\n")
        for each in records
    ]
    later, random = (
        [paragraph for paragraphs in marked for paragraph in paragraphs[1:] if len(paragraph) > 80],
        Random(0),
    )
    for number in range(size):
        turn, place = divmod(number, len(records))
        first, *rest = marked[place]
        mixed = (random.choice(later) if turn and len(paragraph) > 80 else paragraph for paragraph in rest)
        text = "\n".join([first, *mixed]).replace(
            "\0", "".join("qxzjkvwbgh"[int(digit)] * 2 for digit in str(turn)) if turn else ""
        )
        yield {"id": str(number), "text": text}
        if number % 1000 == 0 and len(text) > 300:
            yield {"id": f"{number}{COPY}", "text": text[: len(text) * 9 // 10]}


def series(size: int) -> Iterator[Record]:
    """Stubs that differ in a name and two numbers, with a copy of one in a thousand."""
    random = Random(0)
    for number in range(size):
        name = "".join(random.choice("bdgklmnprstwz") + random.choice("aeiouy") for _ in range(5)).title()
        text = (
            f"{name} is a village in the administrative district of the northern province. It lies about "
            f"{random.randint(2, 60)} kilometres from the capital, and has a population of {random.randint(40, 2000)}."
        )
        yield {"id": str(number), "title": name, "text": text}
        if number % 1000 == 0:
            yield {"id": f"{number}{COPY}", "title": f"{name} (village)", "text": text}


def copies(records: list[Record], size: int) -> Iterator[Record]:
    page = next(each for each in records if 2000 < len(each["text"]) < 3000)
    return ({"id": f"{number}{COPY}", "text": page["text"]} for number in range(size))
