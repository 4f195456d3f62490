"""The log of reviewers' decisions. Rows are only ever added, and belong to no generation."""

from sqlalchemy import BigInteger, Column, Double, Integer, LargeBinary, Table, Text

from indexer.stores.schema.core import metadata

# One thing that a reviewer did: a verdict on a pair, a group or a series, or an undo.
actions = Table(
    "actions",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),  # rises in the order of commits
    Column("verdict", Text, nullable=False),  # or `undo`
    Column("reviewer", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("note", Text, nullable=False),
    Column("undoes", Integer),
)

# The pairs that an action decided. A series has none: its verdict is on every two of its sightings.
verdicts = Table(
    "verdicts",
    metadata,
    Column("action", Integer, primary_key=True),
    Column("source", Integer, primary_key=True),  # the two keys
    Column("target", Integer, primary_key=True),
    Column("score", Double),
)

# Each article of an action, as the reviewer saw it.
sightings = Table(
    "sightings",
    metadata,
    Column("action", Integer, primary_key=True),
    Column("key", Integer, primary_key=True),
    Column("title", Text, nullable=False),
    Column("revision", BigInteger),
    Column("version", BigInteger, nullable=False),
    Column("text_digest", BigInteger, nullable=False),
    Column("sketch", LargeBinary, nullable=False),
)
