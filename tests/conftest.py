"""Real servers as fixtures. Each starts on first use, and again if a test left it stopped."""

import os
import uuid
from contextlib import closing

import hypothesis
import pytest
import urllib3

from tests.servers.broker import Broker
from tests.servers.opensearch import OpenSearch
from tests.servers.postgres import Postgres
from tests.servers.process import NotInstalled
from tests.servers.proxy import Proxy

hypothesis.settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("seeded")


def pytest_configure():
    # A developer's own settings would point the tests at real data.
    for name in [name for name in os.environ if name.startswith("MERGEWISE_")]:
        del os.environ[name]


def _fail_skip_in_ci(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI=true. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_skip_in_ci((yield))


def _serve(kind):
    try:
        server = kind()
    except NotInstalled as missing:
        pytest.skip(str(missing))
    with closing(server):
        server.start()
        yield server


@pytest.fixture(scope="session")
def opensearch():
    yield from _serve(OpenSearch)


@pytest.fixture(scope="session")
def broker():
    yield from _serve(Broker)


@pytest.fixture(scope="session")
def postgres():
    yield from _serve(Postgres)


@pytest.fixture
def _search_server(request):
    """Our own OpenSearch, unless TEST_ELASTICSEARCH_URL names a server that is already running."""
    return None if os.environ.get("TEST_ELASTICSEARCH_URL") else request.getfixturevalue("opensearch")


@pytest.fixture
def search_url(_search_server):
    if _search_server is None:
        return os.environ["TEST_ELASTICSEARCH_URL"].rstrip("/")
    _search_server.start()
    return _search_server.url


@pytest.fixture
def index_prefix(_search_server, search_url):
    """Indices whose names start with this are the test's own, and are deleted after it."""
    prefix = f"test-{uuid.uuid4().hex[:12]}"
    yield prefix
    if _search_server:
        _search_server.start()
    # One by one, since Elasticsearch 8 refuses to delete by wildcard.
    for index in urllib3.request("GET", f"{search_url}/{prefix}*/_alias?expand_wildcards=all", timeout=60).json():
        urllib3.request("DELETE", f"{search_url}/{index}", timeout=60)


@pytest.fixture
def search_proxy(search_url):
    with closing(Proxy(search_url)) as proxy:
        yield proxy


@pytest.fixture
def broker_url(broker):
    """An empty broker."""
    broker.start()
    broker.empty()
    return broker.url


@pytest.fixture
def postgres_url(postgres):
    """An empty database."""
    postgres.start()
    with postgres.database() as url:
        yield url
