"""Work that was asked for, and who is there to do it. None of it is needed to know what is left to index."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, LargeBinary, Table, Text

from indexer.stores.schema.core import metadata

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("done", Integer, nullable=False),
    Column("total", Integer),
    Column("attempts", Integer, nullable=False),
    Column("error", Text),
    Column("created_at", Double, nullable=False, index=True),
    Column("article_keys", Text, nullable=False),  # those that a write left to match, as JSON
    Index("ix_jobs_state", "kind", "state"),
)

# The calls of one task that a build has shared out. Whoever runs one holds its lease.
parts = Table(
    "parts",
    metadata,
    Column("batch", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("task", Text, nullable=False),
    Column("arguments", Text, nullable=False),  # JSON
    Column("finished", Boolean, nullable=False),
    Column("result", LargeBinary),  # null if it killed the process that ran it
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("machine", Text, nullable=False),
    Column("processes", Integer, nullable=False),
    Column("settings", Text, nullable=False),  # those that shape a generation, as JSON
    Column("seen_at", Double, nullable=False),
)

failures = Table(
    "failures",
    metadata,
    Column("cause", Text, primary_key=True),
    Column("count", BigInteger, nullable=False),
)
