"""The pages as a person waits for them in Chromium: from the click or key until they are loaded."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from playwright.sync_api import Page, sync_playwright

from benchmarks.measuring import Figures, milliseconds

_VERDICTS = 10


def _decide(page: Page) -> None:
    heading = page.locator("main:not([aria-busy]) h1").element_handle()
    page.keyboard.press("d")
    page.wait_for_function("old => !old.isConnected || location.pathname != '/pair'", arg=heading)
    page.wait_for_selector("main:not([aria-busy]) h1")


def in_browser(port: int, pages: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, Figures]]:
    """`pages` has the paths of each kind of page. Nothing is timed where Chromium is not installed."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        page = browser.new_page(base_url=f"http://127.0.0.1:{port}")
        page.goto("/status")
        for name, paths in pages.items():
            yield f"browser, {name}", milliseconds(partial(page.goto, path) for path in paths)
        page.goto("/next")
        if "/pair" in page.url:
            verdicts = (partial(_decide, page) for _ in range(_VERDICTS) if "/pair" in page.url)
            yield "browser, verdict until the next pair", milliseconds(verdicts)
