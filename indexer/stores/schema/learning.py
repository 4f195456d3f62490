"""What refitting the merge model on a team's verdicts needs to remember."""

from sqlalchemy import Column, Integer, LargeBinary, Table, Text

from indexer.stores.schema.core import metadata

# The learned models that an undo can go back through. The last is the one in use.
lessons = Table(
    "lessons",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("model", Text, nullable=False),  # an asset
    Column("fitted", LargeBinary, nullable=False),  # MessagePack: each pair's two keys, and whether it was a merge
)

# A pair's measures when it was decided. Once a merge is done its source is gone, and it cannot be measured again.
cases = Table(
    "cases",
    metadata,
    Column("source", Integer, primary_key=True),
    Column("target", Integer, primary_key=True),
    Column("measures", LargeBinary, nullable=False),  # MessagePack, by name
)
