"""Which indexed article a file is a version of, though the repository may be checked out anywhere."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sql
from msgspec.structs import replace

from indexer.article import Article
from indexer.errors import BadInput
from indexer.sources.folder import FileSource, FolderSource, is_page
from indexer.sources.walk import walk
from indexer.stores import sources
from indexer.stores.catalog import Catalog
from indexer.stores.schema.core import articles
from indexer.stores.sources import Registered
from indexer.stores.writes import Row, draft_row, rows_of
from indexer.work import identity, ingest, leaving

_SAMPLE = 50


@dataclass(slots=True)
class Draft:
    path: Path
    article: Article
    stored: Row | None = None
    """Its indexed version, perhaps under the name that the file had before."""


@dataclass(slots=True)
class Site:
    """An indexed folder, and where it is now."""

    root: Path
    record: Registered
    rows: dict[str, Row]
    drafts: list[Draft] = field(default_factory=list)

    def file(self, id: str) -> Path:
        return self.root / id.removeprefix(self.record.prefix)

    def share_present(self) -> float:
        sample = list(self.rows)[:: len(self.rows) // _SAMPLE + 1]
        return sum(_is_file(self.file(id)) for id in sample) / max(len(sample), 1)

    def gone(self) -> list[Row]:
        """The pages whose files are deleted or renamed. A folder that holds only the new files has lost none."""
        if str(self.root) != self.record.place and self.share_present() < 0.5:
            return []
        read = {draft.article.id for draft in self.drafts}
        return [row for id, row in self.rows.items() if id not in read and not _is_file(self.file(id))]


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


class Checkout:
    """The files to check as `drafts`, and the indexed pages that are `gone` from their folders."""

    def __init__(self, catalog: Catalog, paths: Iterable[Path], root: Path | None = None) -> None:
        if root and not root.is_dir():
            raise BadInput(f"There is no folder {root}.")
        self._catalog, self._root = catalog, root and root.resolve()
        self._known = sources.registered(catalog)
        self._held = {name: self._rows(name) for name, each in self._known.items() if each.kind == "folder"}
        self._sites: dict[tuple[Path, str], Site] = {}
        self._readers: dict[Path, FolderSource] = {}
        self._site_of_folder: dict[Path, Site | None] = {}
        self.drafts: list[Draft] = []
        self.gone: list[Row] = []
        self.skipped: list[str] = []
        self.problems: list[str] = []
        for path in {path.resolve(): path for path in self._expanded(paths)}.values():
            try:
                self._add(path)
            except BadInput as error:
                self.problems.append(str(error))
        for site in self._sites.values():
            self._follow_renames(site)

    def file_of(self, id: str) -> Path | None:
        return next((site.file(id) for site in self._sites.values() if id in site.rows), None)

    def _rows(self, source: str) -> dict[str, Row]:
        held = sql.select(articles).where(articles.c.live, articles.c.source == source)
        return {row.id: Row(*row) for row in self._catalog.read(held)}

    def _expanded(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            if not path.is_dir():
                yield path
                continue
            for found in walk(real := path.resolve()):
                if not isinstance(found, Path):
                    self.problems.append(str(found))
                elif is_page(found):
                    yield path / found.relative_to(real)

    def _add(self, path: Path) -> None:
        real = path.resolve()
        if not is_page(real):
            self.skipped.append(str(path))
            return
        if real.parent not in self._site_of_folder:
            self._site_of_folder[real.parent] = self._find_site(real)
        site = self._site_of_folder[real.parent]
        if not site:
            self._add_loose(path, real)
        elif not real.exists() and site.record.prefix + real.relative_to(site.root).as_posix() in site.rows:
            self.skipped.append(str(path))
        else:
            base_url = json.loads(site.record.options).get("base_url", "")
            reader = self._readers.setdefault(site.root, FolderSource(site.root, base_url))
            article = ingest.prefixed(reader.article(real), site.record.prefix)
            if not isinstance(article, Article):
                raise BadInput(str(article))
            site.drafts.append(Draft(path, article, site.rows.get(article.id)))
            self.drafts.append(site.drafts[-1])

    def _add_loose(self, path: Path, real: Path) -> None:
        """A file outside any indexed folder. It may have been indexed by itself, or through an export or the API."""
        root = self._root if self._root and real.is_relative_to(self._root) else None
        reader = self._readers.setdefault(root, FolderSource(root)) if root else FileSource(real)
        article = reader.article(real)
        alone = next((each.name for each in self._known.values() if each.place == str(real)), None)
        stored = self._rows(alone).values() if alone else rows_of(self._catalog, [article.id])
        # A folder's ids are relative to that folder, so the same id there is another file.
        own = next((row for row in stored if row.live and row.source not in self._held), None)
        self.drafts.append(Draft(path, article, own))

    def _find_site(self, path: Path) -> Site | None:
        if not self._root and (around := identity.folder_around(path, self._known)):
            best = Site(Path(around.place), around, self._held[around.name])
        else:
            roots = [folder for folder in path.parents if self._root in (None, folder)]
            tried = [Site(root, self._known[name], rows) for root in roots for name, rows in self._held.items()]
            shares = [site.share_present() for site in tried]
            if not tried or (max(shares) < 0.5 and not self._root):
                return None
            best = tried[shares.index(max(shares))]
        return self._sites.setdefault((best.root, best.record.name), best)

    def _follow_renames(self, site: Site) -> None:
        gone, new = site.gone(), [draft for draft in site.drafts if not draft.stored]
        arrivals = [replace(draft_row(draft.article), key=-number) for number, draft in enumerate(new, 1)]
        renames = leaving.renames(gone, arrivals)
        for old, arrival in renames:
            new[-arrival.key - 1].stored = old
        kept = {old.key for old, _ in renames}
        self.gone += [row for row in gone if row.key not in kept]
