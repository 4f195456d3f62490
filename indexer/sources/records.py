"""Turns a record, such as a JSON object or a table row, into an article."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec

from indexer.article import Article
from indexer.errors import BadInput

_FIELDS = frozenset(Article.__struct_fields__)


def to_article(record: object) -> Article:
    """Keys may be in any case, unknown ones are ignored, and null counts as absent. Raises `BadInput`."""
    # Nearly every record needs no mending.
    if isinstance(record, dict) and record.keys() <= _FIELDS:
        with suppress(msgspec.ValidationError):
            article = msgspec.convert(record, Article)
            if "" not in article.links and "" not in article.categories:
                return article
    if not isinstance(record, Mapping):
        raise BadInput('The record is not an object with an "id" and a "text".')
    fields: dict[str, object] = {}
    for key, value in record.items():
        name = str(key).strip().lower()
        # Of `ID` and `id`, the exact spelling wins.
        if name in _FIELDS and value is not None and (name not in fields or key == name):
            fields[name] = value
    for name in ("id", "text"):
        if name not in fields:
            raise BadInput(f'The record has no "{name}".')
    for name in ("id", "title", "text", "namespace", "edition"):
        if name in fields:
            fields[name] = _spell_number(fields[name])
    for name in ("links", "categories"):
        if name in fields:
            fields[name] = _names(fields[name])
    if isinstance(format := fields.get("format"), str):
        fields["format"] = format.strip().lower() or "text"
    if fields.get("revision") == "":
        del fields["revision"]
    try:
        return msgspec.convert(fields, Article, strict=False)
    except msgspec.ValidationError as error:
        if str(error).endswith("`$.format`"):
            raise BadInput('The "format" is not text, wikitext, markdown or html.') from error
        raise BadInput(f"The record is not an article: {str(error)[:200]}.") from error


def _spell_number(value: object) -> object:
    # Data frames write the id 7 as 7.0. Past 2^53 a float has lost digits, so it names no one article.
    if isinstance(value, float) and abs(value) < 2**53:
        return str(int(value) if value.is_integer() else value)
    return str(value) if type(value) is int else value


def _names(value: object) -> object:
    if isinstance(value, str):
        value = [value]
    if isinstance(value, list | tuple):
        return [_spell_number(name) for name in value if name not in (None, "")]
    return value
