import pytest
from playwright.sync_api import expect

from searchapi.access import accounts
from searchapi.web.app import create_app

NAME, PASSWORD = "Ana <b>", "a long password"


@pytest.fixture
def site(wiki, serve):
    accounts.add(wiki.index.catalog, NAME, PASSWORD)
    # The app is told that it is on the network; the server listens on loopback.
    return serve(create_app(wiki, "0.0.0.0"))


def test_an_editor_logs_in_by_keyboard_reaches_the_page_asked_for_and_logs_out(page, site, console_errors):
    page.goto("/article?id=Sick+leave")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type(NAME)
    page.keyboard.press("Tab")
    page.keyboard.type("wrong\n")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    assert "401" in console_errors.pop()

    expect(page.get_by_label("Password")).to_be_focused()
    page.keyboard.type(f"{PASSWORD}\n")
    page.wait_for_url(f"{site}/article?id=Sick+leave")
    expect(page.get_by_role("banner")).to_contain_text(NAME)
    assert page.evaluate("document.cookie") == ""

    page.get_by_role("button", name="Log out").click()
    page.wait_for_url(f"{site}/login")
    page.goto("/")
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_the_login_page_is_accessible(page, axe):
    page.goto("/login")
    assert axe() == []
