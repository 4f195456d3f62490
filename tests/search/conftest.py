import pytest

from tests.wikis import client, sample_wiki


@pytest.fixture(scope="module")
def handbook(tmp_path_factory):
    """The sample wiki, for tests that change nothing."""
    with sample_wiki(tmp_path_factory.mktemp("handbook")) as opened:
        yield opened


@pytest.fixture(scope="module")
def api(handbook):
    return client(handbook)


@pytest.fixture
def wiki(tmp_path):
    with sample_wiki(tmp_path / "data") as opened:
        yield opened
