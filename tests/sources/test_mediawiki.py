import json
import time

import pytest

from indexer.article import Article
from indexer.errors import BadInput
from indexer.sources import mediawiki
from indexer.sources.choose import SourceOptions, open_source
from indexer.sources.items import Alias, Removal, Unchanged
from indexer.sources.mediawiki_api import WikiApi
from tests.servers.mediawiki import BOT_PASSWORD, BOT_USER, running_wiki


@pytest.fixture(scope="module")
def italian_wiki(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("wiki"), language="it") as wiki:
        yield wiki


@pytest.fixture
def wiki(italian_wiki):
    yield italian_wiki
    italian_wiki.configure()


def next_second():
    time.sleep(1.05 - time.time() % 1)


class Follower:
    """Keeps items by the catalog's rule: a write with a lower revision than the stored one is ignored."""

    def __init__(self, wiki, **options):
        self.open = lambda: open_source(wiki.api_url, SourceOptions(**options))
        self.cursor = json.dumps(self.open().start_cursor())
        self.items = {}
        self.store(self.open().read())

    def store(self, items):
        for item in items:
            if item.id not in self.items or item.revision >= self.items[item.id].revision:
                self.items[item.id] = item

    def catch_up(self, *, wait=True, batches=None):
        if wait:
            next_second()
        for number, batch in enumerate(self.open().changes(json.loads(self.cursor)), 1):
            self.store(batch.items)
            self.cursor = json.dumps(batch.cursor)
            if number == batches:
                break

    def __getitem__(self, id):
        item = self.items.get(id)
        if isinstance(item, Article):
            return item.title, item.text
        return (item.title, "->", item.target) if isinstance(item, Alias) else None

    def live(self):
        return {id: self[id] for id in self.items if self[id]}

    def agrees_with_a_fresh_import(self):
        fresh = object.__new__(Follower)
        fresh.items = {item.id: item for item in self.open().read()}
        return fresh.live() == self.live()


def test_an_import_gives_articles_and_aliases_in_the_wikis_own_words(wiki):
    id = wiki.edit("Città", "Una città. [[Categoria:Luoghi]]")
    redirect = wiki.edit("Citta", "#RINVIA [[Città#Storia]]")
    help_page = wiki.edit("Aiuto:Guida", "Come si fa.")
    items = {item.id: item for item in open_source(wiki.url).read()}
    article = items[id]
    assert (article.title, article.text) == ("Città", "Una città. [[Categoria:Luoghi]]")
    assert (article.format, article.language, article.namespace) == ("wikitext", "it", "")
    assert article.url == f"{wiki.url}/index.php/Citt%C3%A0"
    assert article.dialect.categories == ("Categoria",) and "Immagine" in article.dialect.files
    assert (items[redirect].title, items[redirect].target) == ("Citta", "Città")
    assert help_page not in items
    [article] = open_source(wiki.url, SourceOptions(namespaces=("help",))).read()
    assert (article.id, article.title, article.namespace) == (help_page, "Aiuto:Guida", "Aiuto")


@pytest.mark.parametrize("path", ["", "/", "/index.php/No_such_page", "/index.php?title=A", "/api.php?action=help"])
def test_every_address_of_a_wiki_names_the_same_source(wiki, path):
    assert open_source(wiki.url + path).name == wiki.api_url


def test_the_follower_keeps_up_with_every_kind_of_event(wiki):
    old = wiki.edit("Old", "old text")
    follower = Follower(wiki)
    page, other = wiki.edit("One", "first"), wiki.edit("Other", "other")
    draft = wiki.edit("Utente:Admin/Draft", "draft")
    wiki.edit("One", "second")
    follower.catch_up()
    assert (follower[page], follower[draft]) == (("One", "second"), None)

    wiki.move("One", "Two")
    wiki.move("Utente:Admin/Draft", "Published")
    wiki.delete("Other")
    left_behind = wiki.page_id("One")
    follower.catch_up()
    assert (follower[page], follower[left_behind]) == (("Two", "second"), ("One", "->", "Two"))
    assert (follower[draft], follower[other]) == (("Published", "draft"), None)

    wiki.move("Two", "One")
    wiki.move("Published", "Utente:Admin/Again", redirect=False)
    wiki.restore("Other")
    wiki.merge_history("Old", "Other")
    follower.catch_up()
    assert (follower[page], follower[left_behind], follower[draft]) == (("One", "second"), None, None)
    assert follower[wiki.page_id("Two")] == ("Two", "->", "One")
    assert (follower[other], follower[old]) == (("Other", "other"), ("Old", "->", "Other"))
    assert follower.agrees_with_a_fresh_import()


def test_changes_within_one_second_end_right_however_often_the_follower_looks(wiki):
    follower = Follower(wiki)
    page = wiki.edit("Flicker", "text")
    for change in (wiki.delete, wiki.restore, wiki.delete, wiki.restore):
        follower.catch_up(wait=False)
        change("Flicker")
    follower.catch_up()
    assert follower[page] == ("Flicker", "text")
    wiki.edit("Flicker", "last words")
    follower.store(follower.open().read())
    wiki.delete("Flicker")
    follower.catch_up(wait=False)
    follower.catch_up()
    assert follower[page] is None


def test_a_follower_that_is_stopped_after_every_batch_misses_nothing_and_repeats_nothing(wiki, monkeypatch):
    follower = Follower(wiki)
    follower.catch_up()
    ids = [wiki.edit(f"Batch {number}", "text") for number in range(5)]
    next_second()
    monkeypatch.setattr(mediawiki, "ROWS_PER_BATCH", 10)
    for batches in range(1, 12):
        follower.catch_up(wait=False, batches=batches)
        if all(follower[id] for id in ids):
            break
    assert all(follower[id] for id in ids)
    assert [item for batch in follower.open().changes(json.loads(follower.cursor)) for item in batch.items] == []


def test_a_row_that_is_saved_after_newer_ones_is_still_read(wiki):
    follower = Follower(wiki)
    page = wiki.edit("Late", "text")
    follower.cursor = json.dumps({"time": json.loads(follower.cursor)["time"] + 30, "seen": {}})
    follower.catch_up()
    assert follower[page] == ("Late", "text")


def test_a_full_comparison_finds_imported_pages_and_fetches_nothing_else(wiki):
    edited = wiki.edit("Compared", "before")
    follower = Follower(wiki)
    known = {id: item.revision for id, item in follower.items.items()}
    wiki.import_pages({f"Imported {number}": f"text {number}" for number in range(55)})
    wiki.edit("Compared", "after")
    items = list(follower.open().read(known | {"999999": 1, "not a page id": None}))
    assert {item.id for item in items if isinstance(item, Unchanged)} == known.keys() - {edited}
    fetched = sorted(item.text for item in items if not isinstance(item, Unchanged))
    assert fetched == sorted(["after", *(f"text {number}" for number in range(55))])


def test_a_page_that_is_moved_behind_the_listing_is_not_taken_for_deleted(wiki, monkeypatch):
    page = wiki.edit("Zzz", "text")
    source = open_source(wiki.api_url)
    query = source._api.query
    monkeypatch.setattr(source._api, "query", lambda **p: query(**p | ({"gaplimit": 1} if "gaplimit" in p else {})))
    known = {item.id: item.revision for item in open_source(wiki.api_url).read()}
    items = source.read(known)
    next(items)
    wiki.move("Zzz", "000", redirect=False)
    assert [item.title for item in items if item.id == page] == ["000"]


def test_texts_that_do_not_fit_in_one_reply_all_arrive(wiki):
    texts = {wiki.edit(f"Long {number}", f"{number}" * 3000): f"{number}" * 3000 for number in range(4)}
    wiki.configure("$wgAPIMaxResultSize = 8000;")
    source = open_source(wiki.api_url, SourceOptions(titles=tuple(f"Long {number}" for number in range(4))))
    assert {item.id: item.text for item in source.read()} == texts


def test_a_category_is_followed_as_pages_join_leave_and_are_merged(wiki):
    cat, lion, tiger = (wiki.edit(title, "[[Category:Felines]]") for title in ("Cat", "Lion", "Tiger"))
    wiki.edit("Category:Small felines", "[[Category:Felines]]")
    lynx, dog = wiki.edit("Lynx", "[[Category:Small felines]]"), wiki.edit("Dog", "barks")
    kitty = wiki.edit("Kitty", "#REDIRECT [[Cat]]")
    assert Follower(wiki, category="Categoria:Felines", depth=1).live().keys() == {cat, lion, tiger, kitty, lynx}
    follower = Follower(wiki, category="felines")
    assert follower.live().keys() == {cat, lion, tiger, kitty}
    wiki.edit("Lion", "#REDIRECT [[Cat]]")
    wiki.edit("Tiger", "no category")
    wiki.edit("Dog", "[[Category:Felines]]")
    follower.catch_up()
    assert follower.live().keys() == {cat, lion, kitty, dog}
    assert follower[lion] == ("Lion", "->", "Cat") and isinstance(follower.items[tiger], Removal)
    assert follower.agrees_with_a_fresh_import()


def test_listed_titles_are_followed_through_a_move(wiki, tmp_path, caplog):
    oak, _ = wiki.edit("Oak tree", "oak"), wiki.edit("Elm", "elm")
    (tmp_path / "titles.txt").write_bytes(b"\xef\xbb\xbfoak_tree\r\n\r\nAsh tree\r\nElm|Oak\r\n")
    follower = Follower(wiki, titles_file=tmp_path / "titles.txt")
    assert follower.live() == {oak: ("Oak tree", "oak")}
    assert "no page for 2 of the listed titles" in caplog.text
    wiki.move("Oak tree", "Quercus")
    ash = wiki.edit("Ash tree", "ash")
    follower.catch_up()
    assert (follower[oak], follower[ash], len(follower.live())) == (("Quercus", "oak"), ("Ash tree", "ash"), 3)
    assert follower.agrees_with_a_fresh_import()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"category": "Nothing"}, "no category 'Nothing'"),
        ({"titles": ("Nothing",)}, "none of the listed titles"),
        ({"namespaces": ("Nothing",)}, "no namespace 'Nothing'"),
    ],
)
def test_a_mistyped_part_of_the_wiki_is_an_error_and_not_an_empty_source(wiki, options, message):
    with pytest.raises(BadInput, match=message):
        list(open_source(wiki.api_url, SourceOptions(**options)).read())


def test_a_cursor_from_before_the_feeds_oldest_row_has_expired(wiki):
    source = open_source(wiki.api_url)
    cursor = source.start_cursor()
    assert not source.has_expired(cursor)
    assert source.has_expired({**cursor, "time": cursor["time"] - 100 * 86400})


def test_a_private_wiki_is_read_with_a_bot_password_even_after_the_session_lapses(wiki):
    page = wiki.edit("Secret", "text")
    wiki.configure("$wgGroupPermissions['*']['read'] = false;")
    with pytest.raises(BadInput, match="is private"):
        list(open_source(wiki.url).read())
    with pytest.raises(BadInput, match="refused the login") as refusal:
        list(open_source(wiki.url, SourceOptions(user=BOT_USER, password="b" * 32)).read())
    assert "b" * 32 not in str(refusal.value)
    source = open_source(wiki.url, SourceOptions(user=BOT_USER, password=BOT_PASSWORD))
    assert page in {item.id for item in source.read()}
    source._api._session.cookies.clear()
    assert page in {item.id for item in source.read()}


def test_a_lagging_wiki_is_waited_for(wiki):
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        wiki.configure()

    wiki.configure(
        "$wgHooks['ApiMaxLagInfo'][] = function (&$lag) { $lag = ['host' => 'db', 'lag' => 99, 'type' => 'db']; };"
    )
    assert "curtimestamp" in next(WikiApi(wiki.api_url, sleep=sleep).query())
    assert waits == [5]
