import subprocess
import sys

import pytest
import sqlalchemy as sql

from indexer.errors import BadInput
from indexer.settings import Settings
from indexer.stores import migration
from indexer.stores.catalog import Catalog


def shape(engine):
    """Every table, column, key and index, as the database reports them."""
    inspector = sql.inspect(engine)
    return {
        table: (
            [
                (each["name"], str(each["type"]), each["nullable"], each["default"])
                for each in inspector.get_columns(table)
            ],
            inspector.get_pk_constraint(table)["constrained_columns"],
            sorted(each["column_names"] for each in inspector.get_unique_constraints(table)),
            {
                each["name"]: (each["column_names"], [str(value) for value in each.get("dialect_options", {}).values()])
                for each in inspector.get_indexes(table)
            },
            inspector.get_table_options(table),
        )
        for table in inspector.get_table_names()
        if table != migration.VERSION_TABLE
    }


def test_the_revisions_make_the_tables_that_the_code_declares(database_url, tmp_path):
    """If this fails, add a revision: the docstring of indexer/stores/migration.py says how."""
    catalog = Catalog(Settings(data=str(tmp_path), database_url=database_url))
    migrated = shape(catalog.engine)
    migration.tables().drop_all(catalog.engine)
    migration.tables().create_all(catalog.engine)
    assert migrated == shape(catalog.engine)
    catalog.close()


@pytest.mark.parametrize(
    ("change", "message"),
    [("update {} set version_num = '9999'", "newer mergewise"), ("drop table {}", "did not make")],
)
def test_a_catalog_that_is_not_ours_to_open_is_refused(database_url, tmp_path, change, message):
    settings = Settings(data=str(tmp_path), database_url=database_url)
    catalog = Catalog(settings)
    catalog.run(sql.text(change.format(migration.VERSION_TABLE)))
    catalog.close()
    with pytest.raises(BadInput, match=message):
        Catalog(settings)


def test_opening_a_current_catalog_does_not_import_alembic(tmp_path):
    Catalog(Settings(data=str(tmp_path))).close()
    script = (
        "import sys; from indexer.settings import Settings; from indexer.stores.catalog import Catalog;"
        "Catalog(Settings(data=sys.argv[1])); print('alembic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "False\n"
