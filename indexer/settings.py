"""Every setting, declared once. Each is a `MERGEWISE_*` variable or a key in `mergewise.toml`; variables win."""

import difflib
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from indexer.errors import BadInput

PREFIX = "MERGEWISE_"
FILE = Path("mergewise.toml")
# Kubernetes sets these in every container beside a service whose name starts with "mergewise".
_SERVICE_LINK = re.compile(r".*_(SERVICE_(HOST|PORT\w*)=.*|PORT=tcp://.*|PORT_\d+_TCP\w*=.*)")


def _help(text: str, **limits: Any) -> Meta:
    return Meta(description=text, **limits)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    data: Annotated[str, _help("The data folder.", min_length=1)] = "mergewise-data"
    database_url: Annotated[str, _help("A PostgreSQL catalog, in place of SQLite in the data folder.")] = ""
    broker_url: Annotated[str, _help("Redis or Valkey. With it, Celery workers do the work.")] = ""
    elasticsearch_url: Annotated[
        str, _help("Elasticsearch or OpenSearch for full text, with any user and password.")
    ] = ""
    elasticsearch_api_key: Annotated[str, _help("An API key for that server.")] = ""
    elasticsearch_ca: Annotated[str, _help("A PEM file with the private CA of that server.")] = ""
    elasticsearch_index: Annotated[str, _help("How index names start; by default, a name kept in the catalog.")] = ""
    processes: Annotated[int, _help("Processes for indexing and for serving; 0 is one for each core.", ge=0)] = 0
    language: Annotated[
        str,
        _help(
            "The code of the articles' language, such as `it`; by default, what the source says or the text shows.",
            pattern="^([A-Za-z]{2,3}([-_.].*)?)?$",
        ),
    ] = ""
    function_words: Annotated[
        Literal["listed", "frequent", "widespread"],
        _help("The words to drop: the language's list, the 40 most frequent, or those in nearly every article."),
    ] = "listed"
    source_user: Annotated[str, _help("The bot user for reading a private wiki.")] = ""
    source_password: Annotated[str, _help("Its bot password.")] = ""
    source_api_key: Annotated[str, _help("An API key for reading an existing search index.")] = ""
    contact: Annotated[str, _help("An e-mail address or URL for the User-Agent that wikis see.")] = ""
    poll_seconds: Annotated[float, _help("How often a followed wiki is asked for its changes.", ge=0.1, le=86400)] = 3
    comparison_hours: Annotated[float, _help("How often all of a followed wiki's pages are compared.", gt=0)] = 24
    allowed_hosts: Annotated[str, _help("The server's host names, with commas between. It turns logins on.")] = ""
    wiki_origins: Annotated[str, _help("Origins of the wikis, with commas between, whose gadget may ask.")] = ""
    related_articles_api: Annotated[bool, _help("Answer the RelatedArticles extension, with no login.")] = False
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _help("The least that is logged.")] = "info"

    def __repr__(self) -> str:
        """Several settings hold secrets."""
        return f"Settings(data={self.data!r}, ...)"

    @property
    def folder(self) -> Path:
        return Path(self.data).expanduser().absolute()

    @property
    def cores(self) -> int:
        from loky import cpu_count

        return self.processes or int(cpu_count())


def load(**overrides: Any) -> Settings:
    """The settings from `mergewise.toml` in the working folder, the environment, and `overrides`, in rising order."""
    try:
        written = tomllib.loads(FILE.read_text(encoding="utf-8-sig")) if FILE.exists() else {}
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {FILE}: {error}.") from None
    variables = {
        name.removeprefix(PREFIX): value
        for name, value in os.environ.items()
        if name.startswith(PREFIX) and value and not _SERVICE_LINK.fullmatch(f"{name}={value}")
    }
    values = {name.lower(): value for given in (written, variables, overrides) for name, value in given.items()}
    known = Settings.__struct_fields__
    for name in values.keys() - set(known):
        advice = "".join(f"; did you mean {close.upper()}" for close in difflib.get_close_matches(name, known, 1))
        raise BadInput(f"There is no setting {name.upper()}{advice}{'?' if advice else '.'}")
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).partition(" - at `$.")
        raise BadInput(f"The setting {name.rstrip('`').upper()} is wrong: {problem}.") from None
