"""Lists a folder's own files, leaving out what Git would ignore."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from indexer.sources.files import explain
from indexer.sources.items import Problem

# Other people's packages, and the copy of every page that Sphinx puts into a built site.
SKIPPED_FOLDERS = {"node_modules", "site-packages", "_sources"}

_LAST_STARS = re.compile(r"(^!?|/)(\*\*?)(?=/? *$)")


class Rule(NamedTuple):
    base: Path
    regex: re.Pattern[str]
    ignores: bool


Rules = tuple[Rule, ...]


def walk(root: Path) -> Iterator[Path | Problem]:
    """Regular files only. A symbolic link leads out of the folder, or to a file that is listed under its own name."""
    pending = [(root, _inherited_rules(root))]
    while pending:
        folder, rules = pending.pop()
        try:
            rules += _rules(folder, folder / ".gitignore")
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            yield Problem(str(error.filename or folder), explain(error))
            continue
        for entry in entries:
            path, is_folder = folder / entry.name, entry.is_dir(follow_symlinks=False)
            if entry.name.startswith(".") or _is_ignored(path, is_folder, rules):
                continue
            if is_folder and entry.name not in SKIPPED_FOLDERS:
                pending.append((path, rules))
            elif entry.is_file(follow_symlinks=False):
                yield path


def _inherited_rules(root: Path) -> Rules:
    """The rules from the top of the repository down to `root`."""
    folders = (root, *root.parents)
    top = next((folder for folder in folders if os.path.exists(folder / ".git")), None)  # noqa: PTH110
    if top is None:
        return ()
    rules = _rules(top, top / ".git/info/exclude")
    for depth in range(folders.index(top), 0, -1):
        rules += _rules(folders[depth], folders[depth] / ".gitignore")
        # Someone who names an ignored folder, such as a built site, wants it read.
        if _is_ignored(folders[depth - 1], True, rules):
            rules = ()
    return rules


def _rules(base: Path, file: Path) -> Rules:
    rules = []
    for line in file.read_text("utf-8-sig", "surrogateescape").split("\n") if file.is_file() else ():
        # Git passes over a pattern that it cannot read.
        with suppress(ValueError, re.error):
            pattern = GitIgnoreSpecPattern(_LAST_STARS.sub(_spell_out, line))
            if pattern.regex and pattern.include is not None:
                rules.append(Rule(base, pattern.regex, pattern.include))
    return tuple(rules)


def _spell_out(stars: re.Match[str]) -> str:
    """The same pattern, in a form for which pathspec gives an expression that spans the whole path."""
    return stars[1] + ("?*" if stars[2] == "*" else "**/?*")


def _is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    """The last rule that names the path itself decides. pathspec's own matching also counts the folders above it."""
    for rule in reversed(rules):
        name = path.as_posix()[len(rule.base.as_posix().rstrip("/")) + 1 :]
        if rule.regex.fullmatch(name + "/" if is_folder else name):
            return rule.ignores
    return False
