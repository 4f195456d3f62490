"""Lists a folder's own files, leaving out what Git would ignore."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from indexer.sources.files import explain
from indexer.sources.items import Problem

# Other people's packages, and the copy of every page that Sphinx puts into a built site.
SKIPPED_FOLDERS = {"node_modules", "site-packages", "_sources"}

Rules = tuple[tuple[Path, GitIgnoreSpec], ...]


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
    if not file.is_file():
        return ()
    patterns: list[Any] = []
    for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
        # Git passes over a pattern that it cannot read.
        with suppress(ValueError):
            patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
    return ((base, GitIgnoreSpec(patterns, backend="simple")),)


def _is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    for base, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(base).as_posix() + ("/" if is_folder else "")).include
        if verdict is not None:
            return verdict
    return False
