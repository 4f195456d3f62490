"""The numbers and dates in a sentence, and which of them contradict another sentence's.

Digits are read in any language. Month names, number words and units of time are read in English.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

MAX_FACTS = 24
"""A sentence with more is a row of data, and only its first are compared."""

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SMALL} eighteen nineteen".split(), 1)} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "万": 1e4, "億": 1e8, "亿": 1e8}
_DAYS = {"second": 1 / 86400, "minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "month": 30.4375, "year": 365.25}
_SAME_UNIT = {"percent": "%", "per cent": "%", "euro": "€", "eur": "€", "dollar": "$", "usd": "$", "gbp": "£"} | {
    "kilometre": "km",
    "kilometer": "km",
    "metre": "m",
    "meter": "m",
}
_NO_UNIT = frozenset(("a", "an", "and", "are", "as", "at", "by", "for", "in", "is", "of", "on", "or", "the", "to"))

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
_FACT = re.compile(
    rf"""(?<![A-Za-z\d_])(?<!\d[.,:])(?:
      (?P<named> {_DAY}\ (?:of\ )?{_MONTH}(?:\.?,?\ \d{{4}}\b)?
               | {_MONTH}\.?\ {_DAY}(?:,?\ \d{{4}}\b)? | {_MONTH}\.?,?\ \d{{4}}\b )
    | (?P<ordered> \d{{4}}[-/]\d\d?[-/]\d\d?(?!\d) | \d{{4}}年\d\d?月(?:\d\d?日)? )
    | (?P<ambiguous> \d\d?[-/.]\d\d?[-/.]\d{{4}}(?!\d) )
    | (?P<time> \d\d?(?::\d\d)?\ ?(?i:[ap]\.?m)\b | \d\d?:\d\d(?!\d) )
    | (?P<currency>[$€£¥₹]\ ?)?
      (?P<number> (?:(?<![^\s(])[-−])?
                  (?:\d{{1,3}}(?:[ \u00a0\u202f'’]\d{{3}}){{1,5}}(?!\d)(?:[.,]\d+)? | \d+(?:[.,]\d+)*)
                | \b(?i:(?:{_WORD})(?:-(?:{_WORD}))?)\b )
      (?P<ordinal>(?:st|nd|rd|th)\b)?
      (?:\ ?(?P<scale>{"|".join(_SCALES)}))?
    )""",
    re.VERBOSE,
)
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d+)?")
_GROUPED_BY_DOTS = re.compile(r"-?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_DECIMAL = re.compile(r"-?\d+(?:[.,]\d+)?")
_NEXT_WORD = re.compile(r"[\s-]?(per cent|[%°$€£\u3040-\u9fff]|[^\W\d]+)")
_LAST_WORD = re.compile(r"(\w+)\W*\Z")

Date = tuple[int | None, int | None, int | None]


@dataclass(frozen=True, slots=True)
class Fact:
    start: int
    stop: int
    kind: Literal["date", "time", "number", "version"]
    values: tuple[float | str, ...] = ()
    """Every way to read it: `1.000` is one or a thousand."""
    dates: tuple[Date, ...] = ()
    """Every way to read it as a year, month and day, any of which may be unstated."""
    tolerance: float = 0.0
    unit: str = ""
    after: str = ""
    """The word before it."""


def find_facts(sentence: str) -> list[Fact]:
    found = zip(range(MAX_FACTS), _FACT.finditer(sentence), strict=False)
    return [_number(match) if match["number"] else _moment(match) for _, match in found]


def unconfirmed(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    """The facts that none of the others states."""
    return [fact for fact in facts if not any(_agree(fact, other) for other in others)]


def disagreements(facts: Sequence[Fact], others: Sequence[Fact]) -> list[tuple[Fact, Fact]]:
    """Pairs up unconfirmed facts that speak of the same thing. One that is left over is merely extra."""
    pairs, left = [], list(others)
    for fact in facts:
        rivals = [other for other in left if _comparable(fact, other)]
        if rivals:
            rival = max(rivals, key=lambda other: other.after == fact.after)
            left.remove(rival)
            pairs.append((fact, rival))
    return pairs


def _agree(a: Fact, b: Fact) -> bool:
    if any(
        all(x is None or y is None or x == y for x, y in zip(one, other, strict=True)) and _overlap(one, other)
        for one in a.dates
        for other in b.dates
    ):
        return True
    tolerance = max(a.tolerance, b.tolerance)
    return any(
        x == y if isinstance(x, str) or isinstance(y, str) else abs(x - y) <= tolerance
        for x in a.values
        for y in b.values
    )


def _overlap(a: Date, b: Date) -> bool:
    return any(x is not None and y is not None for x, y in zip(a, b, strict=True))


def _comparable(a: Fact, b: Fact) -> bool:
    if a.kind == b.kind == "date":
        return _overlap(a.dates[0], b.dates[0])
    if a.kind == b.kind == "time":
        return True
    if a.unit and a.unit == b.unit:
        return True
    return a.after == b.after and not (a.unit and b.unit) and {a.kind, b.kind} <= {"number", "version"}


def _moment(match: re.Match[str]) -> Fact:
    text = match[0].lower()
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if match["time"]:
        hour = numbers[0] % 12 + 12 * ("p" in text) if "m" in text else numbers[0]
        hours = (hour,) if "m" in text or text.startswith("0") else (hour, hour + 12)
        return Fact(*match.span(), "time", tuple(f"{each}:{sum(numbers[1:])}" for each in hours))
    dates: tuple[Date, ...]
    if match["named"]:
        month = next(number for number, name in enumerate(_MONTHS, 1) if name in text)
        year, day = (next((n for n in numbers if (n > 99) == is_year), None) for is_year in (True, False))
        dates = ((year, month, day),)
    elif match["ordered"]:
        dates = ((numbers[0], numbers[1], numbers[2] if len(numbers) > 2 else None),)
    else:
        dates = ((numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1]))
    return Fact(*match.span(), "date", dates=dates, after=_word_before(match))


def _number(match: re.Match[str]) -> Fact:
    text, after = match["number"], _word_before(match)
    values = _readings(text)
    if not values:
        return Fact(*match.span(), "version", (text,), after=after)
    unit, tolerance = _unit(match), 0.0
    if scale := _SCALES.get(match["scale"]):
        # "2.4 million" is a rounded figure, and agrees with 2,412,000.
        tolerance = scale / 2 / 10 ** len(text.partition(".")[2][:9])
        values = [value * scale for value in values]
    if days := _DAYS.get(unit):
        # Months and years have no fixed length: "3 months" agrees with "90 days".
        tolerance = max(tolerance * days, 2 if days > 7 else 1e-9)
        values, unit = [value * days for value in values], "day"
    elif len(text) == 4 and text.isdecimal() and 1000 <= values[0] < 2100 and not match["currency"]:
        year: Date = (int(text), None, None)
        return Fact(*match.span(), "date", tuple(values), (year,), unit=unit, after=after)
    return Fact(*match.span(), "number", tuple(values), tolerance=tolerance, unit=unit, after=after)


def _readings(text: str) -> list[float]:
    if text[0].isalpha():
        return [sum(_NUMBER_WORDS.get(word, 0) for word in text.casefold().split("-"))]
    digits = re.sub(r"[\s'’]", "", unicodedata.normalize("NFKC", text)).replace("−", "-")
    if len(digits) > 15:  # An identifier, whose last digits a float would lose.
        return []
    if _GROUPED.fullmatch(digits):
        return [float(digits.replace(",", ""))]
    readings = [float(digits.replace(",", "."))] if _DECIMAL.fullmatch(digits) else []
    if _GROUPED_BY_DOTS.fullmatch(digits):
        readings.append(float(digits.replace(".", "").replace(",", ".")))
    return readings


def _unit(match: re.Match[str]) -> str:
    if match["currency"]:
        return match["currency"].strip()
    following = _NEXT_WORD.match(match.string, match.end())
    word = following[1].lower() if following else ""
    word = "" if word in _NO_UNIT else word.removesuffix("s") or word
    return f"nth {word}" if match["ordinal"] else _SAME_UNIT.get(word, word)


def _word_before(match: re.Match[str]) -> str:
    word = _LAST_WORD.search(match.string, max(0, match.start() - 24), match.start())
    return word[1].lower() if word else ""
