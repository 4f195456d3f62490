"""Which source a location is: a new one, one that was read before, or part of one."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import urlsplit

from indexer.article import MAX_NAME_LENGTH
from indexer.errors import BadInput
from indexer.index import Index
from indexer.settings import Settings
from indexer.sources.choose import SourceOptions, is_url, kind_of, open_source
from indexer.sources.items import Source
from indexer.stores import sources
from indexer.stores.sources import Registered

_MAX_PREFIX_LENGTH = 100
_NOT_THE_NAME = re.compile(r"(19|20)\d\d[-_.]?[01]\d[\dT:_-]*|latest| ?\(\d+\)|\.(gz|bz2|xz|zst)$")
_SUCCESSOR_SHARE = 2 / 3
_SUCCESSOR_SHARE_OF_DUMP = 0.9
"""Under an unrelated name, a dump may as well be an export of one part of the wiki."""


@dataclass(frozen=True, slots=True)
class Reading:
    """One source, ready to be read."""

    record: Registered
    parts: Sequence[Source]
    is_whole: bool = True
    """False for what can only add pages."""
    replaces: Sequence[Registered] = ()
    remark: str = ""
    stamp: str = ""
    """Of a file of many pages: differs once the file, the options or the reader does."""

    @classmethod
    def of(cls, source: Source) -> "Reading":
        return cls(Registered(source.name, place=source.name), [source])


def readings(
    index: Index, locations: Sequence[str], options: SourceOptions, name: str = "", prefix: str | None = None
) -> list[Reading]:
    """With a `name`, the locations are the parts of one source. A source keeps its name and prefix when read again."""
    if prefix and (len(prefix) > _MAX_PREFIX_LENGTH or not prefix.isprintable()):
        raise BadInput(f"The prefix is not printable text of up to {_MAX_PREFIX_LENGTH} characters.")
    if len(name) > 8 * MAX_NAME_LENGTH or not name.isprintable():
        raise BadInput("The source's name is too long, or is not printable text.")
    known = sources.registered(index.catalog)
    opened = [_open(location, _with_secrets(options, location, index.settings, known)) for location in locations]
    if name and len(opened) > 1:
        if any(each.record.kind == "wiki" for each in opened):
            raise BadInput("A live wiki cannot share a name with other sources.")
        place = "\n".join(sorted(each.record.place for each in opened))
        opened = [Reading(Registered(name, "parts", place), [part for each in opened for part in each.parts])]
    listing = cache(_listing)
    found = (_identified(each, known, name, prefix, listing) for each in opened)
    return list({each.record.name: each for each in found}.values())


def reopen(record: Registered, settings: Settings) -> Any:
    """A registered wiki or folder, as it was last read."""
    options = json.loads(record.options)
    location = options.pop("location")
    password = settings.source_password if options.get("user") else ""
    return open_source(location, SourceOptions(**options, password=password, contact=settings.contact))


def folder_around(
    path: Path, known: Mapping[str, Registered], listing: Callable[[str], set[Path]] | None = None
) -> Registered | None:
    """The innermost registered folder that `path` lies in. With a `listing`, one whose reading reaches it."""
    around = (each for each in known.values() if each.kind == "folder" and Path(each.place) in path.parents)
    reached = (each for each in around if not listing or path in listing(each.place))
    return max(reached, key=lambda each: len(each.place), default=None)


def succeeds(new: Registered, old: Registered, held: int, present: int, same: int) -> bool:
    """Whether `new` is `old` in another place, such as next month's dump or a second checkout.

    Of the `held` pages of `old`, `new` has the ids of `present`, and `same` of those are known to be the same page.
    """
    if old.name != old.place or " category:" in new.place or " titles:" in new.place or 2 * same < present:
        return False
    if (old.kind, new.kind) == ("dump", "wiki"):
        return present >= _SUCCESSOR_SHARE * held
    if old.kind != new.kind or not PurePath(old.place).is_absolute():
        return False
    old_name, new_name = (_NOT_THE_NAME.sub("", PurePath(each.place).name) for each in (old, new))
    if old_name == new_name or (old.kind == "folder" and not Path(old.place).exists()):
        return present >= _SUCCESSOR_SHARE * held
    return old.kind == "dump" and present >= _SUCCESSOR_SHARE_OF_DUMP * held


def _with_secrets(
    options: SourceOptions, location: str, settings: Settings, known: Mapping[str, Registered]
) -> SourceOptions:
    """The login in the settings belongs to the first wiki that took it. Another gets it only if `user` is given."""
    if not is_url(location):
        return options
    logins = (json.loads(each.options) for each in known.values() if each.kind == "wiki")
    hosts = {_host(login["location"]) for login in logins if login.get("user")}
    user = options.user or (settings.source_user if not hosts or _host(location) in hosts else "")
    return replace(
        options,
        user=user,
        password=options.password or (settings.source_password if user else ""),
        api_key=options.api_key or settings.source_api_key,
        contact=options.contact or settings.contact,
    )


def _host(url: str) -> str:
    try:
        return urlsplit(url.strip()).netloc.rpartition("@")[2].lower()
    except ValueError:
        return ""


def _open(location: str, options: SourceOptions) -> Reading:
    source: Any = open_source(location, options)
    kind, place, kept = kind_of(location, options), source.name, {}
    if kind == "wiki":
        chosen = {key: getattr(options, key) for key in ("namespaces", "category", "depth", "user")}
        kept = {"location": source.origin, "titles": source.titles, **chosen}
    elif kind == "folder":
        kept = {"location": place, "base_url": options.base_url}
    # A narrower choice from the same place must not take the rest for deleted.
    place += "".join(f" {key}:{value}" for key in ("records", "depth") if (value := getattr(options, key)))
    if not place.isprintable():
        place = ascii(place)[1:-1]
    is_pipe = not is_url(location) and kind != "folder" and (location == "-" or not Path(source.name).is_file())
    stamp = "" if is_pipe or is_url(location) or kind in ("folder", "file") else _stamp(Path(source.name), options)
    return Reading(Registered(place, kind, place, options=json.dumps(kept)), [source], not is_pipe, stamp=stamp)


def _stamp(path: Path, options: SourceOptions) -> str:
    """Unlike the time of the last edit, `st_ctime` cannot be set back by a program that copies or unpacks files."""
    found = path.stat()
    return repr((found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns, options, version("mergewise")))


def _listing(folder: str) -> set[Path]:
    """The files that reading the folder reaches, and the folders that they are in."""
    from indexer.sources.walk import walk

    files = [path for path in walk(Path(folder)) if isinstance(path, Path)]
    return {*files, *(parent for path in files for parent in path.parents)}


def _identified(
    reading: Reading,
    known: Mapping[str, Registered],
    name: str,
    prefix: str | None,
    listing: Callable[[str], set[Path]],
) -> Reading:
    record = reading.record
    if not reading.is_whole and not name:
        # Two pipes have nothing in common but their name.
        return replace(reading, record=record._replace(name="standard input", place="", prefix=prefix or ""))
    replaces = [each for each in known.values() if each.place == record.place and reading.is_whole]
    # Read by itself, a part of an indexed folder would get other ids, and every page would duplicate itself.
    may_be_part = record.kind in ("folder", "file") and not (replaces or name) and prefix is None
    if may_be_part and (around := folder_around(Path(record.place), known, listing)):
        remark = f"{around.place} is indexed as a whole, so all of it was read."
        return Reading(around, [reopen(around, Settings())], remark=remark)
    earlier = known.get(name) or next(iter(replaces), record)
    if record.kind == "folder":
        inside = (each for each in known.values() if each.kind in ("folder", "file") and each.name == each.place)
        replaces += [
            each
            for each in inside
            if not each.prefix
            and Path(record.place) in Path(each.place).parents
            and Path(each.place) in listing(record.place)
        ]
    record = record._replace(name=name or earlier.name, prefix=earlier.prefix if prefix is None else prefix)
    return replace(
        reading, record=record, is_whole=True, replaces=[each for each in replaces if each.name != record.name]
    )
