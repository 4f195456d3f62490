"""Picks the reader for whatever a user names: a URL, a folder or a file."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from indexer.article import Format
from indexer.errors import BadInput
from indexer.sources.columns import Columns
from indexer.sources.files import COMPRESSED_SUFFIXES, READ_ERRORS, open_text
from indexer.sources.items import MAX_RECORD_BYTES, Source

Kind = Literal["dump", "jsonl", "json", "table", "cirrus", "folder", "file", "wiki", "index"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_KIND_OF_SUFFIX: dict[str, Kind] = {
    ".xml": "dump",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "table",
    ".tsv": "table",
    ".tab": "table",
}
_KINDS_OF_OPTION: dict[str, tuple[Kind, ...]] = {
    "namespaces": ("dump", "wiki"),
    "category": ("wiki",),
    "depth": ("wiki",),
    "titles": ("wiki",),
    "titles_file": ("wiki",),
    "columns": ("table", "json", "jsonl", "index"),
    "format": ("table", "json", "jsonl", "index"),
    "records": ("json",),
    "root": ("file",),
    "base_url": ("folder", "file"),
}


@dataclass(frozen=True)
class SourceOptions:
    kind: Kind | None = None
    """Needed for a search index (`index`, or `cirrus` for CirrusSearch's), and for a file whose name does not tell."""
    namespaces: tuple[int | str, ...] = ()
    category: str = ""
    depth: int = 0
    """How many levels of the category's subcategories count."""
    titles: tuple[str, ...] = ()
    titles_file: Path | None = None
    """One title a line."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The column, key or index field for an article's field, such as {"text": "Answer"}."""
    format: Format | None = None
    records: str = ""
    """The dotted path to the array in a JSON file."""
    root: Path | None = None
    """The folder that a single file's id is relative to."""
    base_url: str = ""
    contact: str = ""
    """An e-mail address or URL for the User-Agent."""
    user: str = ""
    password: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    """For a search index, as is `ca`."""
    ca: Path | None = None


def open_source(location: str, options: SourceOptions | None = None) -> Source:
    """Raises `BadInput` if nothing is there, its kind is unknown, or an option does not apply to that kind."""
    options = options or SourceOptions()
    if options.kind not in (None, *KINDS):
        raise BadInput(f"There is no kind of source {options.kind!r}; the kinds are {', '.join(KINDS)}.")
    if not location.strip():
        raise BadInput("The source's name is empty.")
    if is_url(location):
        return _open_url(location.strip(), options)
    path = Path("/dev/stdin" if location == "-" else location).expanduser()
    if options.kind in ("wiki", "index"):
        raise BadInput("The address of a wiki or search index starts with https:// or http://.")
    try:
        path.stat()
    except (OSError, ValueError) as error:
        if "@" in location and ":" in location:  # Perhaps a URL with a password, so it is not repeated.
            raise BadInput("There is no such file or folder, and a URL starts with https:// or http://.") from None
        raise BadInput(f"Cannot read {location}: {getattr(error, 'strerror', error)}.") from None
    kind = options.kind or _kind_of(path)
    if (kind == "folder") != path.is_dir():
        raise BadInput(f"{location} is {'a' if path.is_dir() else 'not a'} folder, so its kind is not {kind!r}.")
    _check_options(kind, options)
    return _open_path(path, kind, options)


def is_url(location: str) -> bool:
    return bool(re.match(r"\s*[a-z][a-z0-9+]*://", location, re.IGNORECASE))


def kind_of(location: str, options: SourceOptions) -> Kind:
    """Of a location that `open_source` accepts."""
    return options.kind or ("wiki" if is_url(location) else _kind_of(Path(location).expanduser()))


def _check_options(kind: Kind, options: SourceOptions) -> None:
    """An option that was passed over would give the user something other than what they asked for."""
    for name, kinds in _KINDS_OF_OPTION.items():
        if getattr(options, name) and kind not in kinds:
            raise BadInput(f"The option {name.replace('_', '-')!r} does not apply to a source of the kind {kind!r}.")


def _kind_of(path: Path) -> Kind:
    from indexer.sources.page_file import FORMAT_OF_SUFFIX

    if path.is_dir():
        return "folder"
    name = path.name.lower()
    if name.endswith((".7z", ".zip", ".tar", ".tgz", ".tar.gz")):
        raise BadInput(f"{path} is an archive; unpack it first.")
    if name.endswith((".xlsx", ".xls", ".ods")):
        raise BadInput(f'{path} is a workbook; save the sheet as "CSV UTF-8".')
    suffix = Path(Path(name).stem if name.endswith(COMPRESSED_SUFFIXES) else name).suffix
    if suffix in FORMAT_OF_SUFFIX and suffix == Path(name).suffix:
        return "file"
    # Large wikis come in parts with names such as pages-articles1.xml-p1p41242.bz2.
    kind = _KIND_OF_SUFFIX.get(suffix.partition("-")[0])
    if kind is None:
        raise BadInput(f"The name {path} does not tell what the file holds; give its kind, one of {', '.join(KINDS)}.")
    return _kind_of_json(path, kind) if kind in ("json", "jsonl") and path.is_file() else kind


def _kind_of_json(path: Path, named: Kind) -> Kind:
    """Arrays, JSON lines and CirrusSearch dumps all go by the name .json."""
    try:
        with open_text(path) as file:
            lines = filter(str.strip, iter(lambda: file.readline(MAX_RECORD_BYTES), ""))
            first, second = next(lines, "").strip(), next(lines, "")
        if first.startswith("["):
            return "json" if not second or not first.endswith("]") else named
        record = json.loads(first, strict=False) if second else None
    except (ValueError, RecursionError, *READ_ERRORS):
        return named
    if not isinstance(record, dict):
        return named
    return "cirrus" if record.keys() == {"index"} else "jsonl"


def _open_path(path: Path, kind: Kind, options: SourceOptions) -> Source:
    columns = Columns(options.columns, options.format)
    if kind == "dump":
        from indexer.sources.dump import DumpSource

        return DumpSource(path, options.namespaces or None)
    if kind == "jsonl" and (options.columns or options.format):
        from indexer.sources.json_export import MappedLinesSource

        return MappedLinesSource(path, columns)
    if kind == "jsonl":
        from indexer.sources.jsonl import JsonLinesSource

        return JsonLinesSource(path)
    if kind == "cirrus":
        from indexer.sources.cirrus_dump import CirrusDumpSource

        return CirrusDumpSource(path)
    if kind == "json":
        from indexer.sources.json_export import JsonArraySource

        return JsonArraySource(path, columns, options.records)
    if kind == "table":
        from indexer.sources.table import TableSource

        return TableSource(path, columns)
    from indexer.sources.folder import FileSource, FolderSource

    return FileSource(path, options.root, options.base_url) if kind == "file" else FolderSource(path, options.base_url)


def _open_url(url: str, options: SourceOptions) -> Source:
    kind = options.kind or "wiki"
    is_download = re.search(r"\.(xml|json)[^/]*\.(gz|bz2|xz|zst|7z)$", url)
    if kind not in ("wiki", "index", "cirrus") or is_download:
        raise BadInput("Only a wiki or a search index is read from a URL; download a file first.")
    _check_options(kind, options)
    if kind == "wiki":
        from indexer.sources.mediawiki import MediaWikiSource
        from indexer.sources.mediawiki_api import WikiApi

        listed = options.titles_file
        return MediaWikiSource(
            WikiApi(url, user=options.user, password=options.password, contact=options.contact),
            namespaces=options.namespaces,
            category=options.category,
            depth=options.depth,
            titles=[*options.titles, *_read_titles(listed)] if listed else options.titles or None,
            list_name=str(listed.resolve()) if listed else "",
        )
    from indexer.sources.search_index import SearchIndexSource, split_index_url
    from indexer.stores.elasticsearch.client import SearchClient

    server, index = split_index_url(url)
    client = SearchClient(server, api_key=options.api_key or None, ca=options.ca)
    return SearchIndexSource(client, index, "cirrus" if kind == "cirrus" else options.columns, options.format or "text")


def _read_titles(path: Path) -> list[str]:
    try:
        with open_text(path) as file:
            return file.read().splitlines()
    except (UnicodeError, *READ_ERRORS):
        raise BadInput(f"{path} is not a UTF-8 text file with one title a line.") from None
