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
_MEASURES = frozenset((*"$€£¥₹%", "mm", "cm", "m", "km", "mile", "g", "kg", "lb", "kb", "mb", "gb", "tb"))
_FUNCTION_WORD = re.compile("an?|and|are|as|at|by|for|from|in|is|of|on|or|since|the|to|until|was")

_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?"
    r"|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_WORD = "|".join(sorted(_NUMBER_WORDS, key=len, reverse=True))
# Most words are ruled out by their first letters, which is quicker than trying each alternative.
_WORD_START = "|".join(sorted({w[:2].title() for w in (*_MONTHS, *_NUMBER_WORDS)} | {w[:2] for w in _NUMBER_WORDS}))
_FACT = re.compile(
    rf"""(?<![A-Za-z\d_])(?=[-−$€£¥₹\d]|{_WORD_START})(?<!\d[.,:])(?:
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
    values: tuple[float, ...] = ()
    """Every way to read it: `1.000` is one or a thousand."""
    dates: tuple[Date, ...] = ()
    """Every way to read it as a year, month and day, any of which may be unstated."""
    label: str = ""
    """A version, address or identifier, which is compared as text."""
    rounding: float = 0.0
    days: float = 0.0
    """The length of its unit, if it is a duration."""
    unit: str = ""
    after: str = ""
    """The word before it."""

    @property
    def meaning(self) -> tuple[object, ...]:
        return self.values, self.dates, self.label, self.days, self.unit


def find_facts(sentence: str) -> list[Fact]:
    found = zip(range(MAX_FACTS), _FACT.finditer(sentence), strict=False)
    return [_number(match) if match["number"] else _moment(match) for _, match in found]


def unconfirmed(facts: Sequence[Fact], others: Sequence[Fact]) -> list[Fact]:
    """The facts that none of the others states."""
    stated = {other.meaning for other in others}
    return [fact for fact in facts if fact.meaning not in stated and not any(_agree(fact, other) for other in others)]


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
    if a.dates and b.dates and not (a.rounding or b.rounding):
        return any(_same_date(one, other) for one in a.dates for other in b.dates)
    if a.days and b.days:
        # Months and years have no fixed length, and "3 months" agrees with "90 days".
        slack = 2 if a.days != b.days and max(a.days, b.days) > 7 else 1e-9
        return any(abs(x * a.days - y * b.days) <= slack for x in a.values for y in b.values)
    if _other_measure(a, b):
        return False
    if a.label or b.label:
        return a.label == b.label
    return any(abs(x - y) <= max(a.rounding, b.rounding) for x in a.values for y in b.values)


def _same_date(a: Date, b: Date) -> bool:
    for x, y in zip(a, b, strict=True):
        if x != y and x is not None and y is not None:
            return False
    return _overlap(a, b)


def _overlap(a: Date, b: Date) -> bool:
    return any(x is not None and y is not None for x, y in zip(a, b, strict=True))


def _other_measure(a: Fact, b: Fact) -> bool:
    return a.unit != b.unit and a.unit in _MEASURES and b.unit in _MEASURES


def _comparable(a: Fact, b: Fact) -> bool:
    if a.kind == b.kind == "date":
        return _overlap(a.dates[0], b.dates[0])
    if a.kind == b.kind == "time":
        return True
    if a.unit and b.unit:
        # Other figures in other units may be a conversion, but the same figure cannot be.
        return a.unit == b.unit or (_other_measure(a, b) and a.values == b.values)
    return bool(a.after) and a.after == b.after and _is_quantity(a) and _is_quantity(b)


def _is_quantity(fact: Fact) -> bool:
    """Four digits are a year in "since 2049", but not in "port 2049"."""
    if fact.kind == "date":
        return fact.dates[0][1] is None and not _FUNCTION_WORD.fullmatch(fact.after)
    return fact.kind != "time"


def _moment(match: re.Match[str]) -> Fact:
    text = match[0].lower()
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if match["time"]:
        hour = numbers[0] % 12 + 12 * ("p" in text) if "m" in text else numbers[0]
        hours = (hour,) if "m" in text or text.startswith("0") else (hour, hour + 12)
        return Fact(*match.span(), "time", tuple(each + sum(numbers[1:]) / 60 for each in hours))
    dates: tuple[Date, ...]
    if match["named"]:
        month = next(number for number, name in enumerate(_MONTHS, 1) if name in text)
        year, day = (next((n for n in numbers if (n > 99) == is_year), None) for is_year in (True, False))
        dates = ((year, month, day),)
    elif match["ordered"]:
        dates = ((numbers[0], numbers[1], numbers[2] if len(numbers) > 2 else None),)
    else:
        dates = ((numbers[2], numbers[1], numbers[0]), (numbers[2], numbers[0], numbers[1]))
    years = () if dates[0][0] is None else (dates[0][0],)
    return Fact(*match.span(), "date", years, dates, after=_word_before(match))


def _number(match: re.Match[str]) -> Fact:
    text, after = match["number"], _word_before(match)
    values = _readings(text)
    if not values:
        return Fact(*match.span(), "version", label=text, after=after)
    unit, rounding = _unit(match), 0.0
    days = _DAYS.get(unit, 0.0)
    if scale := _SCALES.get(match["scale"]):
        # "2.4 million" is a rounded figure, and agrees with 2,412,000.
        rounding = scale / 2 / 10 ** len(text.partition(".")[2])
        values = [value * scale for value in values]
    elif len(text) == 4 and text.isdecimal() and 1000 <= values[0] < 2100 and not (match["currency"] or days):
        if match.string.startswith("0s", match.end() - 1):  # A decade.
            values, rounding = [values[0] + 4.5], 4.5
        year = (int(text), None, None)
        return Fact(*match.span(), "date", tuple(values), (year,), rounding=rounding, unit=unit, after=after)
    unit = "day" if days else unit
    return Fact(*match.span(), "number", tuple(values), rounding=rounding, days=days, unit=unit, after=after)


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
    word = "" if _FUNCTION_WORD.fullmatch(word) else word.removesuffix("s") or word
    return f"nth {word}" if match["ordinal"] else _SAME_UNIT.get(word, word)


def _word_before(match: re.Match[str]) -> str:
    word = _LAST_WORD.search(match.string, max(0, match.start() - 24), match.start())
    return word[1].lower() if word else ""
