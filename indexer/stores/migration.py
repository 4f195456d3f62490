"""The catalog's format version, and the way up to it, by the Alembic revisions in `revisions/versions`.

After changing a table in `schema`, add a revision and read what it says:

    python -m indexer.stores.migration "Add a column for ..."

With `--redo` before the message it replaces the newest revision, which is right only while no release holds that one.
"""

import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sql

from indexer.errors import BadInput
from indexer.stores import schema
from indexer.stores.schema.core import metadata

if TYPE_CHECKING:
    from alembic.config import Config

VERSION_TABLE = "mergewise_version"
_FOLDER = Path(__file__).with_name("revisions")
_DENSE = ("fingerprints.fingerprint", "neighbourhoods.edges", "parts.result")
"""PostgreSQL would spend longer trying to compress these than it takes to make them."""


def tables() -> sql.MetaData:
    for module in pkgutil.iter_modules(schema.__path__, f"{schema.__name__}."):
        import_module(module.name)
    return metadata


def _revisions() -> dict[str, Path]:
    """Oldest first. A file's name starts with its revision, so that opening a catalog need not import Alembic."""
    return {path.name[:4]: path for path in sorted(_FOLDER.glob("versions/[0-9]*.py"))}


def is_current(engine: sql.Engine) -> bool:
    with engine.connect() as connection:
        if not sql.inspect(connection).has_table(VERSION_TABLE):
            return False
        found = connection.scalar(sql.text(f"select version_num from {VERSION_TABLE}"))
    known = list(_revisions())
    if found and found not in known:
        raise BadInput("This catalog was written by a newer mergewise; upgrade this one to open it.")
    return bool(found == known[-1])


def upgrade(connection: sql.Connection) -> None:
    """Within the caller's transaction, so that it happens whole or not at all."""
    from alembic import command

    present = set(sql.inspect(connection).get_table_names())
    if VERSION_TABLE not in present and (taken := sorted(present & tables().tables.keys())):
        raise BadInput(
            f"The catalog's database has a table `{taken[0]}` that this mergewise did not make; "
            "use a new database or data folder."
        )
    command.upgrade(_configuration(connection), "head")
    if connection.dialect.name == "postgresql":
        for table, _, column in (name.partition(".") for name in _DENSE):
            connection.exec_driver_sql(f"alter table {table} alter column {column} set storage external")


def _configuration(connection: sql.Connection) -> "Config":
    from alembic.config import Config

    configuration = Config()
    configuration.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    configuration.attributes.update(
        connection=connection, target_metadata=tables(), version_table=VERSION_TABLE, render_as_batch=True
    )
    return configuration


def _revise(*arguments: str) -> None:
    from alembic import command

    if not arguments or arguments[-1].startswith("-") or arguments[:-1] not in ((), ("--redo",)):
        raise SystemExit(__doc__)
    if "--redo" in arguments and (known := _revisions()):
        known[max(known)].unlink()
    number = f"{len(_revisions()) + 1:04}"
    with sql.create_engine("sqlite://").begin() as connection:
        command.upgrade(_configuration(connection), "head")
        command.revision(_configuration(connection), arguments[-1], autogenerate=True, rev_id=number)
    subprocess.run([sys.executable, "-m", "ruff", "format", _revisions()[number]], check=True)


if __name__ == "__main__":
    _revise(*sys.argv[1:])
