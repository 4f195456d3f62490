import pytest

from tests.triage.desk import Desk
from tests.wikis import sample_wiki


@pytest.fixture
def desk(tmp_path):
    with sample_wiki(tmp_path / "data") as wiki:
        yield Desk(wiki)
