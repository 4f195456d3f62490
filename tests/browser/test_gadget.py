"""The gadget and the RelatedArticles requests, from the pages of a real MediaWiki."""

import pytest
from playwright.sync_api import expect

from indexer.article import Article
from indexer.stores import articles
from searchapi.access import accounts
from searchapi.web.app import create_app
from tests.servers.mediawiki import running_wiki
from tests.wikis import sample_wiki

SLOWLY = {"timeout": 60_000}
SETTINGS = """
$wgFavicon = '/resources/assets/poweredby_mediawiki_88x31.png'; # the default is missing, which the browser logs
wfLoadExtension( 'VisualEditor' );
$wgVisualEditorShowBetaWelcome = false;
"""


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki"), settings=SETTINGS) as running:
        yield running


@pytest.fixture
def wiki(tmp_path, mediawiki):
    with sample_wiki(tmp_path, wiki_origins=mediawiki.url, related_articles_api=True) as opened:
        yield opened


@pytest.fixture
def address():
    """What the app is told that it listens on. The server listens on loopback whatever this is."""
    return "127.0.0.1"


@pytest.fixture
def site(wiki, serve, mediawiki, address):
    # `localhost` and `127.0.0.1` are different sites, so no cookie of mergewise goes with the wiki's requests.
    url = serve(create_app(wiki, address)).replace("127.0.0.1", "localhost")
    mediawiki.edit("MediaWiki:Common.js", f"mw.loader.load( '{url}/mediawiki/gadget.js' );")
    return url


def text_of(wiki, title):
    catalog = wiki.index.catalog
    return articles.load(catalog, [articles.find(catalog, title).key])[0].article.text


def test_a_writer_is_warned_while_a_page_like_the_draft_exists(page, wiki, mediawiki):
    title, text = "<b>Payroll</b>", text_of(wiki, "Payroll")
    original = articles.find(wiki.index.catalog, "Payroll")
    wiki.write([Article(original.id, text, title, "wikitext", url="javascript:alert(1)")])

    page.goto(f"{mediawiki.url}/index.php?title=Payroll&action=edit")
    page.fill("#wpTextbox1", text)
    notice = page.locator("#mergewise-notice")
    expect(notice).to_contain_text("A page like this exists.", **SLOWLY)
    expect(notice.get_by_role("link")).to_have_text(title)
    assert notice.get_by_role("link").get_attribute("href").startswith("/index.php")

    page.fill("#wpTextbox1", "Sourdough needs flour, water, salt and a night in a cool larder.")
    expect(notice).to_be_empty(**SLOWLY)


def test_a_writer_is_warned_in_the_visual_editor(page, wiki, mediawiki, console_errors):
    text = text_of(wiki, "Payroll")
    wiki.write([Article(articles.find(wiki.index.catalog, "Payroll").id, text, "Payroll", "wikitext", mediawiki.url)])
    page.goto(f"{mediawiki.url}/index.php?title=Payroll&veaction=edit")
    assert "404" in console_errors.pop(0)  # the wiki's status for a page that does not exist yet
    page.locator(".ve-ce-documentNode[contenteditable=true]").click()
    page.keyboard.insert_text(" ".join(text.split()))
    with page.expect_popup() as opened:
        page.locator("#mergewise-notice").get_by_role("link", name="Payroll").click()
    assert opened.value.url.startswith(mediawiki.url)


def test_likely_duplicates_are_marked_among_new_pages(page, wiki, mediawiki):
    for title in ("Release checklist", "Shipping firmware", "Fire safety"):
        mediawiki.edit(title, text_of(wiki, title))
    page.goto(f"{mediawiki.url}/index.php?title=Special:NewPages")

    def mark(title):
        row = page.locator("li", has=page.locator(f'a.mw-newpages-pagename[title="{title}"]'))
        expect(row).to_be_visible()
        return row.locator(".mergewise-mark")

    expect(mark("Shipping firmware")).to_contain_text("Likely duplicate of Release checklist", **SLOWLY)
    expect(mark("Fire safety")).to_have_count(0)


@pytest.mark.parametrize("address", ["0.0.0.0"])
def test_with_logins_an_editor_connects_once_and_keeps_the_draft(page, wiki, mediawiki, console_errors):
    accounts.add(wiki.index.catalog, "Ana", "a long password", "read")
    text, notice = text_of(wiki, "Payroll"), page.locator("#mergewise-notice")
    page.goto(f"{mediawiki.url}/index.php?title=Payroll&action=edit")
    page.fill("#wpTextbox1", text)
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Log in to mergewise").click()
    assert "401" in console_errors.pop()
    popup = opened.value
    popup.get_by_label("Name").fill("Ana")
    popup.get_by_label("Password").fill("a long password")
    popup.get_by_role("button", name="Log in").click()
    popup.get_by_role("button", name="Connect").click()
    expect(notice.get_by_role("link")).to_have_text("Payroll", **SLOWLY)
    assert popup.is_closed()

    later = page.context.new_page()
    later.goto(f"{mediawiki.url}/index.php?title=Payroll&action=edit")
    later.fill("#wpTextbox1", text)
    expect(later.locator("#mergewise-notice").get_by_role("link")).to_have_text("Payroll", **SLOWLY)


@pytest.mark.parametrize("address", ["0.0.0.0"])
def test_the_wikis_own_api_client_gets_related_articles_with_no_login(page, site, mediawiki):
    page.goto(f"{mediawiki.url}/index.php?title=Main_Page")
    page.wait_for_function("Boolean(window.mw?.loader.using)")
    ask = """async ([url, query]) => {
        await mw.loader.using("mediawiki.ForeignApi");
        const shared = { action: "query", formatversion: 2, origin: "*", prop: "pageimages|description" };
        return (await new mw.ForeignApi(url, { anonymous: true }).get({ ...shared, ...query })).query.pages;
    }"""
    more_like = {"generator": "search", "gsrsearch": "morelike:Annual_leave", "gsrnamespace": 0, "gsrlimit": 3}
    found = page.evaluate(ask, [f"{site}/api.php", more_like])
    assert [set(each) for each in found] == [{"title", "description"}] * 3
    curated = page.evaluate(ask, [f"{site}/api.php", {"titles": ["VPN", "Payroll"]}])
    assert [each["title"] for each in curated] == ["VPN", "Payroll"]
