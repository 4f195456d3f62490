"""What each route needs. A route that is not named here needs `read` to get and `write` for anything else."""

from typing import Any

from indexer.settings import Settings
from searchapi.access.roles import Role
from searchapi.web.api import PREFIX

SESSION_COOKIE = "mergewise_session"
SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})
HEALTH_CHECKS = frozenset({"/healthz", "/readyz"})
GADGET_QUESTIONS = frozenset({f"{PREFIX}/check", "/mediawiki/duplicates"})
"""All that a wiki in WIKI_ORIGINS may ask."""

_READ_ONLY_POSTS = GADGET_QUESTIONS | {f"{PREFIX}/trees", "/check", "/mediawiki/connect"}
_VERDICTS = f"{PREFIX}/verdicts"


def public_routes(settings: Settings) -> frozenset[str]:
    """Those that need no login."""
    return frozenset(
        {*HEALTH_CHECKS, "/login", "/logout", "/static/<path:filename>"}
        | ({"/api.php"} if settings.related_articles_api else set())
        | ({"/mediawiki/gadget.js"} if settings.wiki_origins else set())
    )


def role_for(route: str, method: str) -> Role:
    """`route` is the pattern that matched, never the path that was asked for."""
    if method in SAFE_METHODS or (method == "POST" and route in _READ_ONLY_POSTS):
        return "read"
    return "review" if f"{route}/".startswith(f"{_VERDICTS}/") else "write"


def document(spec: dict[str, Any], public: frozenset[str]) -> dict[str, Any]:
    """Add to an OpenAPI document the role that each operation needs."""
    where = "Needed unless the server is on loopback and ALLOWED_HOSTS is not set."
    spec["components"]["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer", "description": f"From `mergewise tokens add`. {where}"},
        "login": {"type": "apiKey", "in": "cookie", "name": SESSION_COOKIE, "description": f"Set by /login. {where}"},
    }
    for route, operations in spec["paths"].items():
        for method, operation in operations.items():
            role = role_for(route, method.upper())
            operation["security"] = [] if route in public else [{"token": [role]}, {"login": [role]}]
    return spec
