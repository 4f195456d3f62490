"""Articles as received, and what each generation derives from them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    PrimaryKeyConstraint,
    Table,
    Text,
    text,
)

metadata = MetaData()

# One row. Every writer updates it first, so counters rise in the order of commits, which a sequence would not promise.
state = Table(
    "state",
    metadata,
    Column("name", Text, primary_key=True),  # random; tells this catalog's files and indices from any other's
    Column("last_key", Integer, nullable=False),
    Column("version", BigInteger, nullable=False),  # counts writes of articles
    Column("change", BigInteger, nullable=False),  # counts writes of fingerprints
    Column("matched", BigInteger, nullable=False),  # counts writes of neighbourhoods
    Column("generation", Integer),
    Column("vectors", Text, nullable=False),  # the assets chosen for the next generation; empty for the defaults
    Column("model", Text, nullable=False),
)

# A row stays for ever: as an article, as an alias, or as the tombstone that keeps a stale write out.
articles = Table(
    "articles",
    metadata,
    Column("key", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False, unique=True),
    Column("title", Text, nullable=False),
    Column("name", Text, nullable=False, index=True),  # the folded title
    Column("namespace", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("source", Text, nullable=False),
    Column("live", Boolean, nullable=False),  # true for an article only
    Column("target", Text),  # the name that an alias stands for
    Column("digest", BigInteger, nullable=False),
    Column("text_digest", BigInteger, nullable=False),
    Column("revision", BigInteger),
    Column("version", BigInteger, nullable=False),
    Column("changed_at", Double, nullable=False),
    Column("pending", Boolean, nullable=False),  # not yet matched
    Column("problem", Text),  # why it was set aside
)
_is_alias, _is_set_aside = text("target IS NOT NULL"), text("problem IS NOT NULL")
Index("ix_articles_target", articles.c.target, sqlite_where=_is_alias, postgresql_where=_is_alias)
# Worded as each database's queries are, or it would not use the index.
Index(
    "ix_articles_pending", articles.c.key, sqlite_where=text("pending IS 1"), postgresql_where=text("pending IS true")
)
Index("ix_articles_problem", articles.c.key, sqlite_where=_is_set_aside, postgresql_where=_is_set_aside)

bodies = Table(
    "bodies",
    metadata,
    Column("key", Integer, primary_key=True, autoincrement=False),
    Column("article", LargeBinary, nullable=False),  # MessagePack
)

assets = Table(
    "assets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

generations = Table(
    "generations",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("version", BigInteger, nullable=False),  # of the state, when its building began
    Column("size", Integer, nullable=False),
    Column("makeup", Text, nullable=False),  # the settings and assets that it was built with, as JSON
    Column("retired_at", Double),  # 0 once its removal has begun
    Column("is_fingerprinted", Boolean, nullable=False),  # from then on, hosts may make their replicas
    Column("recipe", LargeBinary, nullable=False),  # MessagePack
)

fingerprints = Table(
    "fingerprints",
    metadata,
    Column("generation", Integer, primary_key=True),
    Column("key", Integer, primary_key=True),
    Column("version", BigInteger, nullable=False),
    Column("change", BigInteger, nullable=False),
    Column("card", LargeBinary),  # MessagePack
    Column("fingerprint", LargeBinary),  # null for what is gone
    Index("ix_fingerprints_change", "generation", "change"),
)

neighbourhoods = Table(
    "neighbourhoods",
    metadata,
    Column("generation", Integer, primary_key=True),
    Column("key", Integer, primary_key=True),
    Column("edges", LargeBinary, nullable=False),
    Column("holders", LargeBinary, nullable=False),  # every article that has an edge to this one, and some that had
)

pairs = Table(
    "pairs",
    metadata,
    Column("generation", Integer),
    Column("low", Integer),  # the two keys
    Column("high", Integer),
    Column("score", Double, nullable=False),
    Column("nominators", Integer, nullable=False),  # 1 if the low side puts it in the queue, plus 2 if the high does
    Column("edge", LargeBinary, nullable=False),
    # With the generation first, SQLite would walk this key to find the pairs of a high side.
    PrimaryKeyConstraint("low", "high", "generation"),
    Index("ix_pairs_score", "generation", "score", "low", "high"),
    Index("ix_pairs_high", "generation", "high"),
    sqlite_with_rowid=False,
)
