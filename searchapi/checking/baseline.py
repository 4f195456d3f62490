"""The file of pairs that a repository has accepted."""

import json
from collections.abc import Set
from pathlib import Path

import msgspec

from indexer.errors import BadInput, Unavailable
from indexer.files import replacing
from indexer.sources.files import READ_ERRORS, open_text
from searchapi.triage.ledger import unordered

Ids = tuple[str, str]


def load(path: Path) -> set[Ids]:
    try:
        with open_text(path) as file:
            pairs = msgspec.json.decode(file.read().strip() or "[]", type=list[Ids])
    except (ValueError, RecursionError, msgspec.DecodeError, *READ_ERRORS) as error:
        raise BadInput(f'{path} is not a JSON list of pairs such as [["a.md", "b.md"]]: {error}.') from None
    return {unordered(*pair) for pair in pairs}


def save(path: Path, pairs: Set[Ids]) -> None:
    """Sorted, with one pair a line, so that a change is easy to review."""
    lines = ",\n".join(f"  {json.dumps(pair, ensure_ascii=False)}" for pair in sorted(pairs))
    try:
        with replacing(path.resolve()) as draft:
            draft.write_text(f"[\n{lines}\n]\n" if lines else "[]\n", encoding="utf-8")
    except OSError as error:
        raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None
