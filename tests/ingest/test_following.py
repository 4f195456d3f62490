import json
import time

import pytest

from indexer.sources.choose import SourceOptions
from indexer.sources.mediawiki_pages import Site
from indexer.stores import articles, sources
from indexer.stores.schema import core
from indexer.work import following, identity
from searchapi.merges import queue
from searchapi.status import status
from tests.commands import eventually, line_with, started
from tests.servers.mediawiki import BOT_PASSWORD, BOT_USER, running_wiki
from tests.wikis import empty_wiki, sample_wiki

HIVES = (
    "The beehives on the roof are inspected every second Tuesday by the apiary club. Wear a veil and gloves, light "
    "the smoker first, and note the queen, the brood and the honey stores in the hive diary afterwards."
)
PRIVATE = "$wgGroupPermissions['*']['read'] = false;"


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki")) as site:
        yield site


@pytest.fixture
def site(running):
    yield running
    running.configure()


@pytest.fixture
def wiki(tmp_path):
    with empty_wiki(tmp_path, poll_seconds=0.1) as wiki:
        yield wiki


def read(wiki, site, prefix=None, **options):
    report = wiki.read(identity.readings(wiki.index, [site.url], SourceOptions(**options), prefix=prefix))
    assert not report.problems
    return report


def poll(wiki):
    """The feed is read up to the last whole second."""
    time.sleep(1.05 - time.time() % 1)
    keys = following.poll_due(wiki.index)
    assert [source.problem for source in status(wiki.index).sources if source.problem] == []
    return keys


def pages(wiki):
    """Each article's title and text, and each alias's title and target, by id."""
    catalog, table = wiki.index.catalog, core.articles
    stored = articles.load(catalog, articles.keys(catalog, table.c.live))
    aliases = catalog.read(table.select().where(table.c.target.is_not(None)))
    found = {each.article.id: (each.article.title, each.article.text) for each in stored}
    return found | {row.id: (row.title, f"-> {row.target}") for row in aliases}


def queued(wiki):
    return {frozenset((pair.source.title, pair.target.title)): pair for pair in queue.pairs(wiki.index).results}


def test_each_event_ends_with_the_right_index(site, wiki):
    edited, moved, deleted = (site.edit(title, f"{title} text.") for title in ("Edited", "Moved", "Deleted"))
    early, back = site.edit("Early", "Early text."), site.edit("There", "There and back.")
    read(wiki, site)

    time.sleep(1)
    created = site.edit("Created", "Created text.")
    site.edit("Edited", "New text.")
    site.move("Moved", "Arrived")
    site.move("There", "Away")
    site.delete("Deleted")
    assert poll(wiki)
    now = pages(wiki)
    assert now[created] == ("Created", "Created text.")
    assert now[edited] == ("Edited", "New text.")
    assert (now[moved], now[site.page_id("Moved")]) == (("Arrived", "Moved text."), ("Moved", "-> arrived"))
    assert deleted not in now

    overwritten = site.page_id("There")
    site.move("Away", "There")
    site.restore("Deleted")
    site.merge_history("Early", "Created")
    site.import_pages({"Imported": "Imported text."})
    poll(wiki)
    now, imported = pages(wiki), site.page_id("Imported")
    assert (now[back], overwritten in now) == (("There", "There and back."), False)
    assert now[deleted] == ("Deleted", "Deleted text.")
    assert now[early] == ("Early", "-> created")
    assert imported not in now

    sources.update(wiki.index.catalog, site.api_url, read_at=time.time() - 25 * 3600)
    poll(wiki)
    assert pages(wiki) == now | {imported: ("Imported", "Imported text.")}


def test_reading_a_wiki_again_fetches_only_what_changed(site, wiki, monkeypatch):
    site.edit("Steady", "Steady text.")
    gone = site.edit("Fleeting", "Fleeting text.")
    size = read(wiki, site, prefix="w/").counts.total()
    site.delete("Fleeting")
    monkeypatch.setattr(Site, "article", lambda _, page: pytest.fail(f"{page['title']} was fetched."))
    assert read(wiki, site).counts == {"unchanged": size - 1, "removed": 1}
    assert f"w/{gone}" not in pages(wiki)


def test_a_page_stays_until_it_has_left_every_followed_category(site, wiki):
    both = site.edit("Both", "Both. [[Category:Red]] [[Category:Blue]]")
    red, blue = site.edit("Red", "Red. [[Category:Red]]"), site.edit("Blue", "Blue. [[Category:Blue]]")
    read(wiki, site, category="Red")
    read(wiki, site, category="Blue")
    site.edit("Both", "Both. [[Category:Blue]]")
    site.edit("Unwanted", "In no category.")
    poll(wiki)
    assert pages(wiki).keys() == {both, red, blue}
    site.edit("Both", "Neither.")
    poll(wiki)
    assert pages(wiki).keys() == {red, blue}
    assert articles.count(wiki.index.catalog) == 3


def test_a_failed_poll_shows_in_the_status_and_loses_nothing(site, wiki):
    read(wiki, site)
    before = pages(wiki)
    site.configure(PRIVATE)
    hidden = site.edit("While shut", "Written while the follower was shut out.")
    assert following.poll_due(wiki.index) == []
    assert status(wiki.index).sources[0].problem
    assert pages(wiki) == before
    site.configure()
    sources.update(wiki.index.catalog, site.api_url, polled_at=0)
    poll(wiki)
    assert hidden in pages(wiki)


def test_a_private_wikis_password_is_neither_stored_nor_offered_to_another_wiki(site, tmp_path):
    site.configure(PRIVATE)
    with empty_wiki(tmp_path, source_user=BOT_USER, source_password=BOT_PASSWORD) as wiki:
        read(wiki, site)
        secret = site.edit("Secret", "For members.")
        poll(wiki)
        assert secret in pages(wiki)
        assert BOT_PASSWORD not in repr(sources.registered(wiki.index.catalog))
        site.configure()
        elsewhere = site.api_url.replace("127.0.0.1", "localhost")
        (other,) = identity.readings(wiki.index, [elsewhere], SourceOptions())
        assert json.loads(other.record.options)["user"] == ""


def test_a_follower_fills_the_queue_and_resumes_after_a_kill_with_nothing_missed(site, tmp_path):
    pair, arguments = frozenset(("Roof bees", "Bees on the roof")), ("index", site.url, "--prefix", "w/", "--follow")
    site.edit("Roof bees", HIVES)
    with sample_wiki(tmp_path) as wiki:
        with started(tmp_path, *arguments) as follower:
            line_with(follower, "Following")
            site.edit("Bees on the roof", HIVES)
            eventually(lambda: pair in queued(wiki))
            assert not queued(wiki)[pair].tagged
            missed = [site.edit(f"Just before {number}", "Written as the follower died.") for number in range(3)]
            follower.kill()
        missed.append(site.edit("Meanwhile", "Written while nobody followed."))
        site.edit("Bees on the roof", "{{Merge to|Roof bees}}\n" + HIVES)
        read_at = sources.one(wiki.index.catalog, site.api_url).read_at
        with started(tmp_path, *arguments):
            eventually(lambda: {f"w/{id}" for id in missed} <= pages(wiki).keys() and queued(wiki)[pair].tagged)
            site.edit("Bees on the roof", "#REDIRECT [[Roof bees]] {{R from merge}}")
            eventually(lambda: pair not in queued(wiki))
        assert sources.one(wiki.index.catalog, site.api_url).read_at == read_at
