"""A folder of pages, such as a docs site's sources, and single page files."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from indexer.article import Article, without_suffix
from indexer.errors import BadInput
from indexer.sources.editions import find_editions
from indexer.sources.items import Alias, Item, Problem
from indexer.sources.page_file import FORMAT_OF_SUFFIX, PageFile, read_page_file
from indexer.sources.walk import walk
from indexer.text.hrefs import link_target

# Text files that are written for programs. The llms ones repeat the whole site.
_NOT_PAGES = re.compile(r"(robots|cmakelists|llms(-full)?|(.*[-_])?requirements([-_](dev|docs?|tests?))?)\.txt")


def is_page(path: Path) -> bool:
    return path.suffix.lower() in FORMAT_OF_SUFFIX and not _NOT_PAGES.fullmatch(path.name.lower())


class FolderSource:
    """An article's id is its path below `root`, and its URL is that path after `base_url`."""

    def __init__(self, root: Path, base_url: str = "") -> None:
        self._root, self._base_url = root.resolve(), base_url

    @property
    def name(self) -> str:
        return str(self._root)

    def read(self) -> Iterator[Item]:
        if not self._root.is_dir():
            raise BadInput(f"There is no folder {self._root}.")
        paths, problems = self._list()
        yield from problems
        editions = find_editions(paths)
        titles, forwards = {}, {}
        for id, path in paths.items():
            try:
                page = read_page_file(path, id)
                article = _article(id, page, editions.get(id, ""), self._base_url)
            except BadInput as error:
                yield Problem(str(path), str(error))
                continue
            if page.forwards_to:
                forwards[id] = page.forwards_to
            else:
                titles[id] = article.title
                yield article
                yield from _aliases(article, page)
        for id, address in forwards.items():
            if target := next((titles[name] for name in _files_at(id, address) if name in titles), None):
                yield Alias(id, id, target)

    def holds(self, path: Path) -> bool:
        return _located(path).is_relative_to(self._root)

    def article(self, path: Path) -> Article:
        """One file below the root, with the id, title and edition that `read` would give it."""
        return self._page(path)[0]

    def _page(self, path: Path) -> tuple[Article, PageFile]:
        if not self.holds(path):
            raise BadInput(f"{path} is not inside {self._root}.")
        try:
            id = self._id(_located(path))
            page = read_page_file(path, id)
            return _article(id, page, self._editions.get(id, ""), self._base_url), page
        except BadInput as error:
            raise type(error)(str(error) if str(path) in str(error) else f"{path}: {error}") from None

    @cached_property
    def _editions(self) -> dict[str, str]:
        return find_editions(self._list()[0])

    def _list(self) -> tuple[dict[str, Path], list[Problem]]:
        paths: dict[str, Path] = {}
        problems = []
        for found in walk(self._root):
            if isinstance(found, Problem):
                problems.append(found)
            elif is_page(found):
                try:
                    if paths.setdefault(self._id(found), found) != found:
                        raise BadInput("Another file has the same name in a different Unicode form.")
                except BadInput as error:
                    problems.append(Problem(os.fsencode(found).decode(errors="replace"), str(error)))
        return dict(sorted(paths.items())), problems

    def _id(self, path: Path) -> str:
        id = path.relative_to(self._root).as_posix()
        if re.search("[\ud800-\udfff]", id):
            raise BadInput("The file's name is not in UTF-8.")
        # macOS may spell an accented name in another form than Git and Linux do.
        return unicodedata.normalize("NFC", id)


class FileSource(FolderSource):
    """One page. Without a `root`, its id is its path from the current folder if it is below that, or else its name."""

    def __init__(self, path: Path, root: Path | None = None, base_url: str = "") -> None:
        self._path = path
        below_here = _located(path).is_relative_to(Path.cwd())
        super().__init__(root or (Path.cwd() if below_here else path.parent), base_url)
        if root is None:
            # Editions are told by the neighbouring files, and nobody asked for this folder to be searched.
            self._editions = {}

    @property
    def name(self) -> str:
        return str(_located(self._path))

    def read(self) -> Iterator[Item]:
        article, page = self._page(self._path)
        yield article
        yield from _aliases(article, page)


def _located(path: Path) -> Path:
    return path.parent.resolve() / path.name


def _article(id: str, page: PageFile, edition: str, base_url: str) -> Article:
    is_built = page.format == "markdown" and "/blob/" not in base_url  # A forge shows the file under its own name.
    url = f"{base_url.rstrip('/')}/{quote(without_suffix(id) if is_built else id)}" if base_url else ""
    return Article(id, page.text, page.title, page.format, url, categories=page.categories, edition=edition)


def _aliases(article: Article, page: PageFile) -> list[Alias]:
    # An old address is spelled as a link to it would be, so that such links still reach the page.
    names = (link_target(name, article) if name.startswith(("/", "./", "../")) else name for name in page.aliases)
    return [Alias(f"{article.id}#{name}", name, article.title) for name in dict.fromkeys(names) if name]


def _files_at(id: str, address: str) -> tuple[str, ...]:
    """The files that a web server might send for an address on the page `id`."""
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(id), unquote(re.split("[?#]", address)[0])))
    return tuple(name.lstrip("/") for name in (path, f"{path}/index.html", f"{path}.html"))
