"""The banners, messages and redirect that go with a merge, ready to copy. Nothing here edits a wiki."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from typing import Literal, get_args

from indexer.errors import BadInput
from searchapi.escaping import (
    is_wiki_title,
    markdown_link,
    markdown_text,
    one_line,
    wikitext_argument,
    wikitext_link,
    wikitext_text,
)
from searchapi.triage.plan import MergePlan

Profile = Literal["classic", "enwiki", "plain"]
PROFILES: tuple[Profile, ...] = get_args(Profile)
MAX_LISTED_CONFLICTS = 10


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    url: str = ""
    namespace: str = ""
    """Empty for the main namespace. The title starts with it."""


@dataclass(frozen=True, slots=True)
class Step:
    name: Literal["source_banner", "target_banner", "discussion", "target_summary", "redirect", "source_summary"]
    instruction: str
    """Plain text that says where `text` goes."""
    text: str


def paperwork(plan: MergePlan, source: Page, target: Page, profile: Profile, today: date) -> list[Step]:
    """The steps in the order in which they are taken."""
    if profile not in PROFILES:
        raise BadInput(f"The profile must be one of {', '.join(PROFILES)}.")
    section = plan.place.heading if plan.place else ""
    if profile == "plain":
        return _plain(plan, source, target, section)
    for page in (source, target):
        if not is_wiki_title(page.title):
            raise BadInput(f"No MediaWiki page can have the title {page.title!r}, so use the plain profile.")
    # `calendar.month_name` follows the locale only if a program sets one, which this one does not.
    month = f"{calendar.month_name[today.month]} {today.year}"
    proposal = _enwiki_proposal if profile == "enwiki" else _classic_proposal
    reason = _wikitext_reason(plan, source, target, section)
    return proposal(source, target, reason, month) + _wiki_merge(source, target, section)


def _classic_proposal(source: Page, target: Page, reason: str, month: str) -> list[Step]:
    talk, topic = _talk_page(target), f"Merge proposal: {source.title}"
    tail = f"{wikitext_argument('discuss', talk, topic)}|date={month}"
    return [
        *_banners(
            source,
            target,
            "{{Merge to" + wikitext_argument("1", target.title) + tail + "}}",
            "{{Merge from" + wikitext_argument("1", source.title) + tail + "}}",
        ),
        Step("discussion", f"Add this to {talk}.", f"== {wikitext_text(topic)} ==\n{reason}"),
    ]


def _enwiki_proposal(source: Page, target: Page, reason: str, month: str) -> list[Step]:
    into = wikitext_argument("target", target.title)
    arguments = wikitext_argument("1", source.title) + into + wikitext_argument("afd", source.title)
    return [
        *_banners(
            source,
            target,
            "{{subst:afd|help=off|outcome=merging" + into + "}}",
            "{{Merge from" + arguments + f"|date={month}" + "}}",
        ),
        Step("discussion", "Give this as the reason in the discussion that the first banner links to.", reason),
    ]


def _banners(source: Page, target: Page, on_source: str, on_target: str) -> list[Step]:
    return [
        Step("source_banner", f"Put this at the top of {source.title}.", on_source),
        Step("target_banner", f"Put this at the top of {target.title}.", on_target),
    ]


def _wiki_merge(source: Page, target: Page, section: str) -> list[Step]:
    link = wikitext_link(target.title, section)
    return [
        Step(
            "target_summary",
            f"Save the merged {target.title} with this edit summary, which credits the authors of the text.",
            f"Merged content from {wikitext_link(source.title)}; see that page's history for attribution",
        ),
        Step(
            "redirect",
            f"Replace the text of {source.title} with this. Do not delete the page: its history names the authors.",
            f"#REDIRECT {link}\n\n" + "{{R from merge}}",
        ),
        Step("source_summary", "Save the redirect with this edit summary.", f"Merged content to {link}"),
    ]


def _talk_page(page: Page) -> str:
    if not page.namespace:
        return f"Talk:{page.title}"
    return f"{page.namespace} talk:{page.title.removeprefix(f'{page.namespace}:')}"


def _wikitext_reason(plan: MergePlan, source: Page, target: Page, section: str) -> str:
    lines = [f"I propose merging {wikitext_link(source.title)} into {wikitext_link(target.title, section)}."]
    return "\n* ".join(lines + [wikitext_text(finding) for finding in _findings(plan, source)]) + "\n~~~~"


def _plain(plan: MergePlan, source: Page, target: Page, section: str) -> list[Step]:
    anchor = "#" + re.sub(r"[^\w -]", "", section.lower()).replace(" ", "-") if section and target.url else ""
    old, new = markdown_link(source.title, source.url), markdown_link(target.title, target.url + anchor)
    findings = "\n".join(f"- {markdown_text(finding)}" for finding in _findings(plan, source))
    return [
        *_banners(
            source,
            target,
            f"> **Merge proposed:** this page may be merged into {new}.",
            f"> **Merge proposed:** {old} may be merged into this page.",
        ),
        Step("discussion", "Open an issue or pull request with this.", f"Merge {old} into {new}.\n\n{findings}"),
        Step(
            "target_summary",
            f"Commit the merged {target.title} with this message.",
            one_line(f"Merge content from {source.title} into {target.title}"),
        ),
        Step(
            "redirect",
            f"Redirect {source.title} in the site's settings, or replace its text with this.",
            f"This page has moved to {new}.",
        ),
        Step(
            "source_summary",
            "Commit the redirect with this message.",
            one_line(f"Redirect {source.title} to {target.title}"),
        ),
    ]


def _findings(plan: MergePlan, source: Page) -> list[str]:
    """What the plan found, as plain sentences."""
    counts = (
        (sum(len(addition.passages) for addition in plan.additions if not addition.unchecked), "sentence"),
        (len(plan.details), "detail"),
        (len(plan.references), "reference"),
    )
    findings = []
    if unique := ", ".join(f"{count:,} {noun}{'s' * (count > 1)}" for count, noun in counts if count):
        findings.append(f"To carry over from {source.title}: {unique}.")
    findings += [
        f"The pages disagree: {conflict.source.value} against {conflict.target.value}, in “{conflict.source.sentence}”"
        for conflict in plan.conflicts[:MAX_LISTED_CONFLICTS]
    ]
    if len(plan.conflicts) > MAX_LISTED_CONFLICTS:
        findings.append(f"Further disagreements: {len(plan.conflicts) - MAX_LISTED_CONFLICTS:,}.")
    if not plan.complete:
        findings.append("The pages were too long to compare in full.")
    return findings or [f"Every sentence of {source.title} has a counterpart in the other page."]
