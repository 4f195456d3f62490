"""Who may use the server. No password, token or session's secret is stored, only its hash."""

from sqlalchemy import Column, Double, Integer, Table, Text

from indexer.stores.schema.core import metadata

accounts = Table(
    "accounts",
    metadata,
    Column("folded", Text, primary_key=True),  # the name, as it is compared
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("password_hash", Text, nullable=False),
)

tokens = Table(
    "tokens",
    metadata,
    Column("folded", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
)

# A login, or a gadget key that was made from one.
sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("login", Text, nullable=False),  # the digest of the login that it ends with
    Column("origin", Text, nullable=False),  # of the wiki that holds a gadget key; empty for a login
    Column("account", Text, nullable=False),  # folded
    Column("expires_at", Double, nullable=False),
)

login_failures = Table(
    "login_failures",
    metadata,
    Column("digest", Text, primary_key=True),  # of what is counted, since people type passwords into the name field
    Column("failures", Integer, nullable=False),
    Column("failed_at", Double, nullable=False, index=True),
)
