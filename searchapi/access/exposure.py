"""Who can reach the server, and so whether it needs logins."""

import ipaddress
import re
from dataclasses import dataclass
from functools import lru_cache

from indexer.errors import BadInput
from indexer.settings import Settings
from indexer.stores.catalog import Catalog

_AUTHORITY = re.compile(r"(?P<name>[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::(?P<port>[0-9]{1,5}))?")
_ADDRESS = re.compile(rf"(?:(?P<scheme>https?)://)?{_AUTHORITY.pattern}(?:/\S*)?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}


@lru_cache(maxsize=64)
def host_name(host: str) -> str:
    """A `Host` header without its port. Empty if it is malformed."""
    found = _AUTHORITY.fullmatch(host.lower())
    return found["name"].removesuffix(".") if found else ""


@lru_cache(maxsize=64)
def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name.strip("[]")).is_loopback
    except ValueError:
        return name == "localhost"


@dataclass(frozen=True, slots=True)
class Exposure:
    """Fixed at start-up, so that removing the last account shuts the server rather than opens it."""

    needs_login: bool
    hosts: frozenset[str]
    """The names in ALLOWED_HOSTS."""
    authorities: frozenset[str]
    """The same with their ports, as an `Origin` header has them after its scheme."""
    wiki_origins: frozenset[str]

    @classmethod
    def of(cls, settings: Settings, listening_on: str) -> "Exposure":
        hosts = _addresses(settings.allowed_hosts, "ALLOWED_HOSTS", "a name such as mergewise.example.org")
        wikis = _addresses(settings.wiki_origins, "WIKI_ORIGINS", "an origin such as https://wiki.example.org", True)
        return cls(
            # A name of its own means that a proxy brings others to it, even on loopback.
            needs_login=bool(hosts) or not is_loopback(listening_on.lower()),
            hosts=frozenset(host_name(authority) for _, authority in hosts),
            authorities=frozenset(authority for _, authority in hosts),
            wiki_origins=frozenset(f"{scheme}://{authority}" for scheme, authority in wikis),
        )

    def answers_to(self, host: str) -> bool:
        """With logins, a page that points its own name at the server gains nothing: it has no cookie for that name."""
        name = host_name(host)
        return is_loopback(name) or name in self.hosts or (self.needs_login and not self.hosts)


def check_start(settings: Settings, listening_on: str) -> None:
    """Refuse to serve where logins are needed and nobody could log in."""
    if not Exposure.of(settings, listening_on).needs_login:
        return
    from searchapi.access import accounts

    catalog = Catalog(settings)
    try:
        if not accounts.listed(catalog):
            where = "with ALLOWED_HOSTS set" if is_loopback(listening_on.lower()) else f"on {listening_on}"
            raise BadInput(f"Serving {where} needs logins; make an account first with `mergewise accounts add NAME`.")
    finally:
        catalog.close()


def _addresses(text: str, setting: str, expected: str, needs_scheme: bool = False) -> list[tuple[str, str]]:
    """The scheme and the authority of each, spelled as a browser would. A pasted URL's path is dropped."""
    addresses = []
    for entry in text.replace(",", " ").split():
        found = _ADDRESS.fullmatch(entry.lower())
        if not found or (needs_scheme and not found["scheme"]):
            raise BadInput(f"The setting {setting} holds {entry!r}, which is not {expected}.")
        scheme, name, port = found.groups()
        addresses.append((scheme, name if port in (None, _DEFAULT_PORTS.get(scheme)) else f"{name}:{port}"))
    return addresses
