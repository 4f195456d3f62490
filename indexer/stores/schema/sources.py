"""The sources that have been read, and how far."""

from sqlalchemy import Column, Double, Integer, Table, Text

from indexer.stores.schema.core import metadata

sources = Table(
    "sources",
    metadata,
    Column("name", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("place", Text, nullable=False),  # where it was last read; its name, unless it was given one
    Column("prefix", Text, nullable=False),
    Column("options", Text, nullable=False),  # JSON, without secrets: what it takes to open the source again
    Column("last_key", Integer, nullable=False),  # higher keys have come since it was last read whole
    Column("read_at", Double),  # when it was last read to its end
    Column("cursor", Text),  # JSON: how far a live wiki's changes have been read, or the state that a file was in
    Column("polled_at", Double),
    Column("problem", Text),  # why the last poll failed
)

# The pages that a source holds although another, which `articles.source` names, brought them first.
shares = Table(
    "shares",
    metadata,
    Column("id", Text, primary_key=True),
    Column("source", Text, primary_key=True),
)
