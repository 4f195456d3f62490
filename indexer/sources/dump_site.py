"""What an export says about its wiki, and which of its namespaces to read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import quote

from indexer.article import Dialect, fold
from indexer.errors import BadInput

FILE, CATEGORY = 6, 14
_CANONICAL = {
    **{0: "", 1: "Talk", 2: "User", 3: "User talk", 4: "Project", 5: "Project talk", 6: "File", 7: "File talk"},
    **{8: "MediaWiki", 9: "MediaWiki talk", 10: "Template", 11: "Template talk", 12: "Help", 13: "Help talk"},
    **{14: "Category", 15: "Category talk"},
}
# Common extensions and habits put these among the numbers that are meant for a wiki's own namespaces.
_NOT_CONTENT = frozenset(("portal", "draft", "property", "type", "form", "concept", "filter", "rule", "smw/schema"))
_ARTICLE_PATH = re.compile(r".*?(?:[?&]title=|index\.php/)|.*?[^/]/wiki/|.*[^/]/(?=[^/])")


@dataclass
class Site:
    language: str = ""
    main_page: str = ""
    """The main page's URL."""
    namespaces: dict[int, str] = field(default_factory=lambda: dict(_CANONICAL))

    @cached_property
    def dialect(self) -> Dialect:
        files, categories = (
            (name,) if (name := self.namespaces.get(number)) and name != _CANONICAL[number] else ()
            for number in (FILE, CATEGORY)
        )
        return Dialect(files, categories)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        names = (*_CANONICAL.items(), *self.namespaces.items())
        return {fold(name): number for number, name in names}

    @cached_property
    def _article_path(self) -> str:
        if not self.main_page.startswith(("http://", "https://")):
            return ""
        found = _ARTICLE_PATH.match(self.main_page)
        return found[0] if found else self.main_page.rstrip("/") + "/index.php?title="

    def url(self, title: str) -> str:
        return self._article_path and self._article_path + quote(title.replace(" ", "_"), safe="/:(),!*;@$")

    def namespace_of(self, title: str) -> int:
        prefix, colon, _ = title.partition(":")
        return self._numbers.get(fold(prefix), 0) if colon else 0

    def choose(self, wanted: Sequence[int | str] | None) -> set[int]:
        """The numbers of the namespaces named or, with none named, of those that hold content."""
        if wanted:
            return {self._number(str(name).strip()) for name in wanted}
        # An export does not mark content namespaces. Wikipedia has only the main one; other wikis add their own.
        if ".wikipedia.org/" in self.main_page:
            return {0}
        own = (number for number in self.namespaces if 100 <= number < 200 or 3000 <= number < 5000)
        return {0, *(n for n in own if n % 2 == 0 and fold(self.namespaces[n]) not in _NOT_CONTENT)}

    def _number(self, name: str) -> int:
        if re.fullmatch(r"[0-9]{1,9}", name):
            return int(name)
        if fold(name) in self._numbers:
            return self._numbers[fold(name)]
        if fold(name) in ("main", "(main)"):
            return 0
        known = ", ".join(name or "Main" for number, name in self.namespaces.items() if number >= 0)
        raise BadInput(f'The dump has no namespace "{name}": it has {known}.')
