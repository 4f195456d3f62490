"""What has to be carried from the source to the target before the source can become a redirect."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from indexer.article import fold
from searchapi.triage.alignment import AlignedSection, Alignment, Disagreement, Passage
from searchapi.triage.markup import MarkUp

SECTION_SHARE = 0.7
"""The source belongs in one section if this much of its text goes there."""

_URL = re.compile(r"https?://(?:www\.)?([^/]*)(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Place:
    """A section of the target."""

    heading: str
    """Empty for the lead."""
    section: int | None
    """None for a section that has yet to be made."""


@dataclass(frozen=True, slots=True)
class Addition:
    """Neighbouring sentences of one paragraph that only the source has."""

    text: str
    markup: str
    """The same to paste into the target, with its links and references where both pages have one format."""
    passages: list[int]
    place: Place
    boilerplate: bool
    unchecked: bool


@dataclass(frozen=True, slots=True)
class Detail:
    """A sentence of the source that says more than its partner in the target."""

    text: str
    markup: str
    passage: int
    partner_text: str
    place: Place


@dataclass(frozen=True, slots=True)
class Reference:
    text: str
    place: Place


@dataclass(frozen=True, slots=True)
class MergePlan:
    additions: list[Addition]
    details: list[Detail]
    references: list[Reference]
    conflicts: list[Disagreement]
    place: Place | None
    """The section in which the source as a whole belongs, or None if it belongs to the whole target."""
    complete: bool


def plan_merge(alignment: Alignment, source_title: str, mark_up: MarkUp = str) -> MergePlan:
    """The plan for merging the alignment's source into its target. The title heads a new section for its lead."""
    source, target = alignment.source, alignment.target
    known = {_reference_key(reference) for section in target.sections for reference in section.references}
    headings = {fold(section.heading): number for number, section in enumerate(target.sections) if section.heading}
    disputed = Counter(conflict.source.passage for conflict in alignment.conflicts)
    additions: list[Addition] = []
    details, references = [], []
    destinations: Counter[Place] = Counter()
    for section in source.sections:
        passages = source.passages[section.start : section.stop]
        home = _home(alignment, section, headings, source_title)
        places = _places(alignment, passages, home)
        additions += _additions(passages, places, mark_up)
        for passage, place in zip(passages, places, strict=True):
            destinations[place] += len(passage.text)
            if passage.adds_detail and passage.partner is not None and passage.index not in disputed:
                partner = target.passages[passage.partner].text
                details.append(Detail(passage.text, mark_up(passage.text), passage.index, partner, place))
        for reference in section.references:
            if (key := _reference_key(reference)) not in known:
                known.add(key)
                references.append(Reference(reference, home))
    return MergePlan(additions, details, references, alignment.conflicts, _main_place(destinations), alignment.complete)


def _existing(alignment: Alignment, section: int) -> Place:
    return Place(alignment.target.sections[section].heading, section)


def _home(alignment: Alignment, section: AlignedSection, headings: dict[str, int], source_title: str) -> Place:
    """Where a section of the source goes, apart from the paragraphs that have a partner elsewhere."""
    heading = section.heading or source_title
    number = headings.get(fold(heading), section.nearest)
    return Place(heading, None) if number is None else _existing(alignment, number)


def _places(alignment: Alignment, passages: list[Passage], home: Place) -> list[Place]:
    """A sentence goes to its partner's section, or else follows the sentence before it in its paragraph."""
    places = []
    for _, members in groupby(passages, lambda passage: passage.paragraph):
        found = [
            None
            if passage.partner is None
            else _existing(alignment, alignment.target.passages[passage.partner].section)
            for passage in members
        ]
        current = next(filter(None, found), home)
        for place in found:
            current = place or current
            places.append(current)
    return places


def _additions(passages: list[Passage], places: list[Place], mark_up: MarkUp) -> list[Addition]:
    runs = groupby(
        zip(passages, places, strict=True), lambda pair: (pair[0].mark, pair[0].boilerplate, pair[1], pair[0].paragraph)
    )
    additions = []
    for (mark, boilerplate, place, _), members in runs:
        if mark in ("only", "unchecked"):
            run = [passage for passage, _ in members]
            text, markup = (
                re.sub("(?<=[。！？]) ", "", " ".join(form(each.text) for each in run)) for form in (str, mark_up)
            )
            indices = [each.index for each in run]
            additions.append(Addition(text, markup, indices, place, boilerplate, mark == "unchecked"))
    return additions


def _main_place(destinations: Counter[Place]) -> Place | None:
    for place, length in destinations.most_common(1):
        if place.heading and length >= SECTION_SHARE * destinations.total():
            return place
    return None


def _reference_key(reference: str) -> str:
    url = _URL.fullmatch(reference.strip())
    return url[1].lower() + url[2].rstrip("/") if url else fold(reference).rstrip(".")
