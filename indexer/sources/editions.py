"""Tells, from paths alone, which files of a site are versioned or translated copies of others.

A name is never enough: `it/` may be a department and `v8/` a product. A folder is an edition when its name fits
and its files mirror those of the folder around it or of another edition beside it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import PurePosixPath

from indexer.article import FRONT_PAGES

_PLAIN_LANGUAGES = frozenset("bg de el en es fi fr he hu ja ko nl pt ro ru sk sv th vi zh".split())  # noqa: SIM905
_DOUBTFUL_LANGUAGES = frozenset(
    # These also name departments, tools and file types.
    "af ar az be bn ca cs da eo et eu fa ga gl hi hr hy id is it ka kk lt lv mk ml mr ms my nb nn no pl sl sq sr sw "  # noqa: SIM905
    "ta te tl tr uk ur uz".split()
)
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_]([a-z]{2}|hans|hant|latn|cyrl|419))?")
_TRANSLATION_HOMES = {"i18n", "l10n", "locale", "locales", "translations"}
_NAMED_VERSION = re.compile(r"(?:v|version[-_]?)\d+(?:\.\d+|\.x)*(?:-?(?:alpha|beta|rc)\d*)?")
_BARE_VERSION = re.compile(r"\d+(?:\.\d+|\.x)+")
_MOVING_VERSIONS = {"current", "dev", "latest", "main", "master", "next", "nightly", "stable"}
_SUFFIXED = re.compile(r"(.+?)([._])([a-z]{2}(?:[-_][a-z]{2,4})?)", re.IGNORECASE)

Folder = tuple[str, ...]


def find_editions(paths: Iterable[str]) -> dict[str, str]:
    """The edition, such as `v2` or `de/v2`, of each path that has one.

    The main edition has none, whether or not it has a folder of its own, so that it pairs with the rest of the site.
    """
    files = {path: PurePosixPath(path).with_suffix("").parts for path in paths}
    below: dict[Folder, set[Folder]] = defaultdict(set)
    children: dict[Folder, set[str]] = defaultdict(set)
    for parts in files.values():
        for depth in range(len(parts)):
            below[parts[:depth]].add(parts[depth:])
            if depth:
                children[parts[: depth - 1]].add(parts[depth - 1])
    marked: set[Folder] = set()
    for parent, names in children.items():
        siblings = {name: below[(*parent, name)] for name in names}
        home = parent[-1].lower() if parent else ""
        versions, translations = _versions(siblings, below[parent], home), _translations(siblings, below[parent], home)
        for found, rank in ((versions, _version_rank), (translations, _language_rank)):
            main = max(sorted(found), key=rank, default="")
            if len(found) > 1 and not _is_home(home):
                outside = below[parent].union(*(siblings[name] for name in names - found))
                if _pages(siblings[main]).isdisjoint(outside):
                    found.remove(main)
            marked |= {(*parent, name) for name in found}
    suffixes = _suffix_translations(set(files.values()))
    editions = {}
    for path, parts in files.items():
        labels = [parts[depth - 1] for depth in range(1, len(parts)) if parts[:depth] in marked]
        if labels := labels + suffixes.get(parts, []):
            editions[path] = "/".join(labels)
    return editions


def _is_home(name: str) -> bool:
    """Whether a folder is one that site generators keep for copies alone."""
    return name in _TRANSLATION_HOMES or name.endswith("versioned_docs")


def _version_rank(name: str) -> tuple[object, ...]:
    return name.lower() in ("current", "latest", "stable"), [int(number) for number in re.findall(r"\d+", name)]


def _language_rank(name: str) -> tuple[object, ...]:
    return (name.lower().startswith("en"),)


def _pages(files: set[Folder]) -> set[Folder]:
    """Nearly every folder has a front page, so that one shows nothing."""
    return {file for file in files if len(file) > 1 or file[0].lower() not in FRONT_PAGES}


def _mirrors(files: set[Folder], others: set[Folder], *, at_least: int = 1) -> bool:
    """Whether half of a folder's pages have a namesake among `others`."""
    pages = _pages(files)
    return len(pages & others) >= max(at_least, len(pages) / 2)


def _versions(siblings: dict[str, set[Folder]], around: set[Folder], home: str) -> set[str]:
    if home.endswith("versioned_docs"):
        return set(siblings)
    named = {name for name in siblings if _NAMED_VERSION.fullmatch(name.lower())}
    numbered = named | {name for name in siblings if _BARE_VERSION.fullmatch(name)}
    found = {name for name in named if len(named) > 1 or name.lower().startswith("version")}
    if numbered - found:
        counts = Counter(chain(around, *siblings.values()))
        repeated = {file for file, count in counts.items() if count > 1}
        found |= {name for name in numbered if _mirrors(siblings[name], repeated)}
    return found | {name for name in siblings if found and name.lower() in _MOVING_VERSIONS}


def _language_is_plain(name: str) -> bool | None:
    """True for a name that can only be a language, False for one that may be, and None for any other."""
    match = _LANGUAGE.fullmatch(name.lower())
    if not match or match[1] not in _PLAIN_LANGUAGES | _DOUBTFUL_LANGUAGES:
        return None
    return match[1] in _PLAIN_LANGUAGES or bool(match[2] and match[2].upper() in name)


def _translations(siblings: dict[str, set[Folder]], around: set[Folder], home: str) -> set[str]:
    languages = {name: plain for name in siblings if (plain := _language_is_plain(name)) is not None}
    if home in _TRANSLATION_HOMES:
        return set(languages)
    plain_ones = {name for name in languages if languages[name]}
    found = {
        name
        for name in plain_ones
        if siblings[name] & around or any(siblings[name] & siblings[other] for other in languages if other != name)
    }
    return found | {
        name
        for name in languages.keys() - plain_ones
        if _mirrors(siblings[name], around, at_least=1 if found else 3)
        or any(_mirrors(siblings[name], siblings[other]) for other in found)
    }


def _suffix_translations(files: set[Folder]) -> dict[Folder, list[str]]:
    """`page.de` is a translation when `page` or `page.en` is there too."""
    groups: dict[Folder, dict[Folder, str]] = defaultdict(dict)
    for parts in files:
        if match := _SUFFIXED.fullmatch(parts[-1]):
            plain = _language_is_plain(match[3])
            if plain or (plain is False and match[2] == "."):
                groups[(*parts[:-1], match[1])][parts] = match[3]
    return {
        parts: [code]
        for original, copies in groups.items()
        if original in files or (len(copies) > 1 and any(map(_language_is_plain, copies.values())))
        for parts, code in copies.items()
        if original in files or code != "en"
    }
