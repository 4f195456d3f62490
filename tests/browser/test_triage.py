from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from indexer.article import Article
from tests.triage.desk import BEES, COPIES, Desk, copies

expect.set_options(timeout=60_000)

EXPENSES = urlencode({"source": "Expense claims", "target": "Getting reimbursed"})
HOSTILE = """<img src=x onerror=alert(1)>"'></title><script>alert(2)</script>{{7*7}}"""


@pytest.fixture
def desk(wiki):
    return Desk(wiki)


def press(page, key, heading):
    """Presses a key and waits for the page with that heading."""
    page.keyboard.press(key)
    expect(page.locator("main:not([aria-busy]) h1")).to_contain_text(heading)


def named(pair):
    return f"{pair['source']['title']} →into {pair['target']['title']}"


def test_a_reviewer_goes_through_the_queue_by_keyboard_and_undoes(page, desk):
    pairs = desk.get("pairs")["results"]
    page.goto("/")
    page.keyboard.press("j")
    with page.expect_request("**/next?*"):  # before any key asks for it
        page.keyboard.press("Enter")
    press(page, "d", named(pairs[1]))
    expect(page.locator("[data-progress=decided]")).to_have_text("1")
    press(page, "s", named(pairs[2]))
    page.keyboard.press("c")
    page.keyboard.type("murky, ask us")
    page.keyboard.press("Enter")
    press(page, "u", named(pairs[3]))
    press(page, "r", named(pairs[4]))
    press(page, "z", named(pairs[3]))
    swapped = named({"source": pairs[3]["target"], "target": pairs[3]["source"]})
    press(page, "x", swapped)
    press(page, "m", f"Merge plan: {swapped}")
    press(page, "n", named(pairs[4]))
    page.reload()
    expect(page.locator("h1")).to_have_text(named(pairs[4]))

    log = desk.get("verdicts", state="standing")["results"]
    assert [(each["verdict"], each["source"] and each["source"]["id"], each["note"]) for each in log] == [
        ("merge", pairs[3]["target"]["id"], ""),
        ("undo", None, ""),
        ("unsure", pairs[2]["source"]["id"], "murky, ask us"),
        ("distinct", pairs[0]["source"]["id"], ""),
    ]


def test_deciding_the_last_pair_leads_to_a_queue_without_it(page, desk):
    page.goto("/?title=firmware")
    press(page, "n", "Shipping firmware")
    press(page, "d", "Merge queue")
    expect(page.get_by_text("No undecided pair passes these filters")).to_be_visible()


def test_keys_are_explained_and_can_be_turned_off(page, desk, axe):
    page.goto(f"/pair?{EXPENSES}")
    page.keyboard.press("?")
    assert axe() == []
    page.get_by_label("Use these keys").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("d")
    page.get_by_role("button", name="Related").click()
    expect(page.get_by_role("status")).to_contain_text("Related")
    assert desk.states() == [("related", "standing")]


def test_the_second_reviewer_of_a_pair_is_told(page, desk, console_errors):
    page.goto(f"/pair?{EXPENSES}")
    desk.decide("Expense claims", "Getting reimbursed", "distinct", reviewer="Ana")
    page.keyboard.press("m")
    expect(page.get_by_role("alert")).to_contain_text("Ana marked")
    expect(page.locator(".notice")).to_contain_text("Ana marked this pair distinct")
    assert desk.states() == [("distinct", "standing")]
    assert "409" in console_errors.pop()


def test_passages_are_linked_across_and_disagreements_flagged(page):
    page.goto(f"/pair?{EXPENSES}")
    page.get_by_role("link", name="Submit your claim within").click()
    expect(page.get_by_label("Text of the target").locator(".linked .disputed")).to_contain_text("60")


def test_a_member_is_dropped_from_a_group_and_the_rest_are_merged(page, desk):
    desk.wiki.write([*copies(), Article("bees/more", f"{BEES} Ask first.", "Hives")])
    page.goto("/?title=hives")
    expect(page.locator(".rows > li")).to_have_count(1)
    page.keyboard.press("j")
    press(page, "Enter", "4 pages on one subject")
    page.get_by_role("button", name="Drop Hives").click()
    expect(page.locator("main:not([aria-busy]) h1")).to_have_text("3 pages on one subject")
    page.get_by_label(COPIES[1], exact=True).check()
    press(page, "m", "Merges to carry out")
    expect(page.get_by_role("link", name="Merge plan")).to_have_count(2)
    assert {each["target"]["title"] for each in desk.get("verdicts", verdict="merge")["results"]} == {COPIES[1]}
    assert not any(desk.waits("Hives", title) for title in COPIES)


def test_the_merge_plan_has_what_to_carry_over_and_paperwork_to_copy(page):
    page.goto(f"/pair?{EXPENSES}")
    press(page, "m", "Merge plan")
    for text in "Nobody may approve their own expenses.", "example.org/finance/expense-policy", "Adds detail to":
        expect(page.locator("main")).to_contain_text(text)
    expect(page.locator(".claims").first).to_contain_text("60 days")
    page.get_by_role("button", name="Copy step 5").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith("#REDIRECT [[Getting reimbursed")
    page.goto("/plan?source=Getting+reimbursed&target=Expense+claims")
    passage = page.locator(".carry", has_text="you can get reimbursed by filing")
    passage.get_by_role("button").click()
    expect(page.get_by_role("status")).to_have_text("Copied.")
    assert "you can '''get reimbursed''' by filing" in page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("link", name="English Wikipedia").click()
    expect(page.locator("pre").first).to_contain_text("subst:afd")


def test_one_key_marks_a_series_distinct(page, desk):
    page.goto("/series")
    page.get_by_role("link", name="Lisbon office").click()
    page.wait_for_load_state()
    page.keyboard.press("d")
    expect(page.locator(".notice")).to_contain_text("marked this series distinct")
    expect(page.get_by_text("Likely copy", exact=True)).to_be_visible()
    assert desk.get("verdicts")["results"][0]["series_size"] == 11


def test_hostile_titles_text_urls_and_notes_stay_text(page, desk):
    ids = [f"{HOSTILE}&x=#/../{number}" for number in range(3)]
    shared = {"url": "javascript:alert(3)", "categories": (HOSTILE,)}
    desk.wiki.write([Article(each, f"{BEES}\n{HOSTILE} {n}", f"{HOSTILE} {n}", **shared) for n, each in enumerate(ids)])
    pair, one = urlencode({"source": ids[0], "target": ids[1]}), urlencode({"id": ids[0]})

    def check():
        expect(page.locator("main")).to_contain_text(HOSTILE)
        assert page.locator("main img, main script, a[href^=javascript]").count() == 0

    for path in "/", f"/group?{one}", f"/article?{one}", f"/plan?{pair}", f"/pair?{pair}":
        page.goto(path)
        check()
    page.get_by_label("Note to go with").fill(HOSTILE)
    page.get_by_role("button", name="Unsure").click()
    expect(page.get_by_role("status")).to_contain_text(HOSTILE)
    for path in "/unsure", "/history", f"/pair?{pair}", "/check":
        page.goto(path)
        if path == "/check":
            page.get_by_label("Title").fill(HOSTILE)
            page.locator("textarea").fill(f"</textarea>{BEES}{HOSTILE}")
            page.get_by_role("button", name="Check the draft").click()
            expect(page.locator(".rows").first).to_contain_text(HOSTILE)
        check()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_no_page_has_serious_findings_or_is_wider_than_the_screen(page, desk, axe, scheme, width):
    desk.wiki.write(copies())
    desk.decide("Expense claims", "Getting reimbursed", "unsure", note="Which limit holds?")
    desk.decide("Shipping firmware", "Release checklist", "merge")
    desk.post("/series", id="Annual report 2021")
    desk.post("/undo")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for path in (
        *("/", "/?title=nothing", f"/pair?{EXPENSES}", "/pair?source=Portugal+office&target=Lisbon+office"),
        *(f"/plan?{EXPENSES}", "/group?id=Beehives", "/series", "/series?id=Osaka+office", "/unsure", "/history"),
        *("/article?id=Sick+leave", "/check", "/status"),
    ):
        page.goto(path)
        assert (path, axe(), page.evaluate("document.documentElement.scrollWidth")) == (path, [], width)
