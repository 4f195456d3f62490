"""Alembic runs this file. `indexer.stores.migration` hands it the connection and the options."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()
