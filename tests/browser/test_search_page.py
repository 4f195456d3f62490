from pathlib import Path

from playwright.sync_api import expect

from indexer.article import Article


def test_the_outline_filters_the_results_and_a_duplicate_leads_to_triage(page):
    page.goto("/search")
    page.get_by_label("Words or a title").fill("office leave")
    page.keyboard.press("Enter")
    results, group = page.locator("[data-result]:visible"), page.locator(".outline li > .group").first
    expect(page.locator("mark").first).to_be_visible()
    everything, size = results.count(), int(group.locator(".count").inner_text())
    assert 1 < size < everything

    group.click()
    expect(results).to_have_count(size)
    fold = page.locator(".outline .fold").first
    expect(fold).to_have_attribute("aria-expanded", "true")
    fold.click()
    expect(page.locator(".outline li > ul").first).to_be_hidden()
    page.get_by_role("button", name="All results").click()
    expect(results).to_have_count(everything)

    page.get_by_role("link", name="Likely duplicate").first.click()
    expect(page.locator("[data-pair]")).to_be_visible()


def test_the_dendrogram_shows_and_downloads_with_titles_as_text(wiki, page):
    title = '<img src=x onerror="alert(1)"> leave'
    wiki.write([Article('"><script>alert(1)</script>', "Leave <script>alert(1)</script> for all.", title)])
    page.goto("/search?q=leave")
    expect(page.locator("[data-result] .title", has_text=title)).to_be_visible()
    page.get_by_text("Dendrogram and downloads").click()
    expect(page.get_by_alt_text("The groups as a tree")).not_to_have_js_property("naturalWidth", 0)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as SVG").click()
    picture = Path(download.value.path()).read_text(encoding="utf-8")
    assert "Annual leave" in picture and "&lt;img" in picture and "<img" not in picture


def test_the_page_is_accessible_and_fits_a_phone(page, axe):
    page.set_viewport_size({"width": 360, "height": 740})
    for path in ("/search", "/search?q=office", "/search?related=VPN", "/search?category=Offices"):
        page.goto(path)
        assert axe() == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
