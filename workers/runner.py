"""Who does the work that writes leave behind: this process and its children, or Celery workers."""

from collections.abc import Sequence
from typing import Protocol
from urllib.parse import urlsplit

from indexer.errors import BadInput
from indexer.index import Index
from indexer.settings import Settings
from indexer.work.crew import Progress, silently

REFRESH_SECONDS = 2
WAIT_SECONDS = 30.0


class Runner(Protocol):
    def submit(self, keys: Sequence[int]) -> str:
        """Have these writes matched soon, and return the job's id. Their marks outlive a lost notice."""

    def show(self, keys: Sequence[int]) -> None:
        """Return once these writes show in every answer. Raises `Unavailable` rather than wait without end."""

    def expect(self, articles: int) -> None:
        """Notice that at least this many articles have been written and will need settling."""

    def settle(self, progress: Progress = silently, *, rebuild: bool = False) -> None:
        """Return once nothing is left to do; with `rebuild`, in a new generation."""

    def checks(self) -> dict[str, str | None]:
        """What the work depends on besides the stores, each with its trouble, if it has any."""

    def keep_up(self) -> None:
        """Start this process's share of upkeep in the background, as a server does."""

    def close(self) -> None: ...


def patience(articles: int) -> float:
    """How many seconds a writer waits for others before it is told that its write does not show yet."""
    return WAIT_SECONDS + articles / 20


def check_settings(settings: Settings) -> None:
    """Refuse a mix that cannot work."""
    for name in ("elasticsearch_api_key", "elasticsearch_ca", "elasticsearch_index"):
        if getattr(settings, name) and not settings.elasticsearch_url:
            raise BadInput(f"{name.upper()} is set but ELASTICSEARCH_URL is not, so no search server would be used.")
    if settings.broker_url and not _is_redis_url(settings.broker_url):
        raise BadInput(
            "BROKER_URL is not of the form redis(s)://[[user]:password@]host[:port][/number], "
            "which serves for Valkey too; percent-encode any / ? or # in the password."
        )


def _is_redis_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_place = bool(parts.hostname) and parts.port != 0 and (parts.path.strip("/") or "0").isdecimal()
    except ValueError:
        return False
    return parts.scheme in ("redis", "rediss") and has_place and "@" not in parts.query + parts.fragment


def open_runner(index: Index) -> Runner:
    check_settings(index.settings)
    if index.settings.broker_url:
        from workers.cluster import Cluster

        return Cluster(index)
    from workers.embedded import Embedded

    return Embedded(index)
