"""Labelled pairs, ratings or triplets from a CSV or TSV file. Its header says which."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

from indexer.article import fold
from indexer.errors import BadInput, TooLarge
from indexer.sources.columns import column_key
from indexer.sources.items import Problem
from indexer.sources.table import Row, read_table
from indexer.stores import articles
from indexer.stores.catalog import Catalog
from searchapi.evaluation.labels import Labelled, Labels, PairLabels, Ratings, Triplets

MAX_ROWS = 200_000

_DIRECTED = (("source", "target"), ("from", "to"), ("from", "into"), ("duplicate", "original"))
_ANCHORED = ("anchor", "positive")
_SIDES = (*_DIRECTED, _ANCHORED, ("a", "b"), ("1", "2"), ("first", "second"), ("left", "right"))
_OTHERS = {
    "odd": ("odd", "oddoneout", "negative"),
    "verdict": ("verdict", "label", "merge", "duplicate", "isduplicate"),
    "rating": ("rating", "relatedness", "similarity", "score"),
}
_NOUN = re.compile(r"(?:article|page)?(?:id|title)?(.+?)(?:article|page)?(?:id|title)?")
_VERDICTS = {
    **dict.fromkeys(("merge", "duplicate", "yes", "y", "true", "1"), True),
    **dict.fromkeys(("distinct", "related", "no", "n", "false", "0"), False),
    **dict.fromkeys(("unsure", "?", "", "n/a", "na", "nan", "-"), None),
}
_WHOLE = re.compile(r"(\d+)[.,]0+")
_NUMBER = re.compile(r"([+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?) *(%?)")


def _key(column: str) -> str:
    """`Source page`, `source_id` and `source` are one name."""
    found = _NOUN.fullmatch(column_key(column))
    return found[1] if found else ""


def _choose(header: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    # Of `source_id` and `source_title`, the id.
    for name in sorted(header, key=lambda name: "id" not in column_key(name)):
        columns.setdefault(_key(name), name)
    sides = next((pair for pair in _SIDES if columns.keys() >= set(pair)), None)
    if not sides:
        raise BadInput("The header has neither the columns source and target, nor a and b.")
    chosen = {"a": columns.pop(sides[0]), "b": columns.pop(sides[1])}
    for part, names in _OTHERS.items():
        if found := [columns[name] for name in names if name in columns]:
            chosen[part] = found[0]
            break
    for name in chosen.values():
        if sum(column_key(other) == column_key(name) for other in header) > 1:
            raise BadInput(f"The header has the column {name!r} twice.")
    return chosen


def _cell(row: Row, part: str) -> str:
    return row.cells.get(row.chosen[part], "").rstrip("\0").strip()


def _word(row: Row, part: str) -> str:
    return fold(_cell(row, part)).removesuffix(".")


def _verdict(row: Row) -> bool | None:
    if "verdict" not in row.chosen:
        return True
    word = _WHOLE.sub(r"\1", _word(row, "verdict"))
    if word not in _VERDICTS:
        raise BadInput(f"{row.place}: {word[:40]!r} is none of merge, distinct, related, unsure, yes and no.")
    return _VERDICTS[word]


def _rating(row: Row) -> float | None:
    """A comma is a decimal mark: no scale of ratings reaches the thousands."""
    text = _word(row, "rating").replace("\N{MINUS SIGN}", "-")
    if _VERDICTS.get(text, True) is None:
        return None
    found = _NUMBER.fullmatch(text)
    if not found or not math.isfinite(value := float(found[1].replace(",", "."))):
        raise BadInput(f"{row.place}: the rating {text[:40]!r} is not a number.")
    return value / 100 if found[2] else value


def _resolve(catalog: Catalog, names: Sequence[str]) -> dict[str, list[int]]:
    """The keys that each name of a column may mean. "1984" is a title among titles, and an id among ids."""
    names = list(dict.fromkeys(names))
    plain = {name: whole[1] if (whole := _WHOLE.fullmatch(name)) else name for name in names}
    known = articles.with_ids(catalog, list({*names, *plain.values()}))
    by_id = {name: [entry.key] for name in names if (entry := known.get(name) or known.get(plain[name]))}
    by_title = {}
    for name in names:
        if found := articles.titled(catalog, name):
            by_title[name] = [entry.key for entry in found if entry.title == name] or [entry.key for entry in found]
    return by_id | by_title if len(by_title) > len(by_id) else by_title | by_id


def _rows(path: Path) -> list[Row]:
    rows: list[Row] = []
    for row in read_table(path, _choose, ("a", "b")):
        if isinstance(row, Problem):
            raise BadInput(str(row))
        if len(rows) == MAX_ROWS:
            raise TooLarge(f"{path} has more than {MAX_ROWS:,} rows.")
        rows.append(row)
    if not rows:
        raise BadInput(f"{path} has no rows under its header.")
    return rows


def triplet_names(path: Path) -> list[tuple[str, str, str]]:
    rows = _rows(path)
    if "odd" not in rows[0].chosen:
        raise BadInput(f"The header of {path} must name the columns a, b and odd.")
    return [(_cell(row, "a"), _cell(row, "b"), _cell(row, "odd")) for row in rows]


def from_table(catalog: Catalog, path: Path) -> Labels:
    """A row whose articles are not in the index is skipped, as the source of a completed merge is."""
    rows = _rows(path)
    chosen, first = rows[0].chosen, _key(rows[0].chosen["a"])
    kind = Triplets if "odd" in chosen else Ratings if "rating" in chosen else PairLabels
    labels: Labels = kind(path.name)
    meanings = {
        part: _resolve(catalog, [_cell(row, part) for row in rows]) for part in ("a", "b", "odd") if part in chosen
    }
    for row in rows:
        verdict, rating = _verdict(row), _rating(row) if "rating" in chosen else None
        found = {part: meanings[part].get(_cell(row, part), []) for part in meanings}
        keys = [each[0] for each in found.values() if len(each) == 1]
        if unclear := next((part for part in found if len(found[part]) != 1), None):
            why = "is the title of several articles" if found[unclear] else "is no article's id or title"
            labels.skipped.append(f"{row.place}: {_cell(row, unclear)[:200]!r} {why}.")
        elif len(set(keys)) < len(keys):
            labels.skipped.append(f"{row.place}: two of the names are now one article.")
        elif isinstance(labels, Triplets):
            labels.rows.append((keys[0], keys[1], keys[2]))
            labels.anchored = first == _ANCHORED[0]
        elif isinstance(labels, PairLabels):
            if labels.add(Labelled(keys[0], keys[1], verdict, first in dict(_DIRECTED))).merge is not verdict:
                raise BadInput(f"{row.place}: an earlier row gives this pair another verdict.")
        elif isinstance(labels, Ratings) and rating is not None:
            labels.rows.append((keys[0], keys[1], rating))
        else:
            labels.skipped.append(f"{row.place}: there is no rating.")
    return labels
