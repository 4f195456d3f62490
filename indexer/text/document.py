"""An article without its markup."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class Section:
    heading: str
    """Empty for the lead."""
    text: str
    """Clean text without the heading: one paragraph, list item, table row or line of code a line."""
    level: int = 0
    references: list[str] = field(default_factory=list)
    """The citations and outside links in this section, each as a URL if it has one and else as text."""


@dataclass(frozen=True, slots=True)
class MergeTag:
    """An editor's proposal to merge this page `to` another, another page (`from`) into it, or either (`with`)."""

    direction: Literal["to", "from", "with"]
    title: str


@dataclass(slots=True)
class Document:
    sections: list[Section]
    links: list[str] = field(default_factory=list)
    """Titles or ids of the pages linked to, each once, without anchors."""
    categories: list[str] = field(default_factory=list)
    merge_tags: list[MergeTag] = field(default_factory=list)
    disambiguation: bool = False

    @property
    def text(self) -> str:
        return "\n".join(part for section in self.sections for part in (section.heading, section.text) if part)
