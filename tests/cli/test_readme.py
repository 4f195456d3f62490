"""The README's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

from tests.commands import run
from tests.wikis import SAMPLE

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readmes_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, "wiki-pages.xml")
    examples = [shlex.split(line, comments=True) for line in re.findall(r"^\./run (.*)", README, re.MULTILINE)]
    # Serving is tested with real processes elsewhere, and `test` is what is running.
    examples = [
        words + ["--no-serve"] * (words[0] == "demo") for words in examples if words[0] not in ("serve", "test")
    ]
    assert len(examples) >= 5
    for words in examples:
        assert "leave" in run(tmp_path / "data", *words).stdout.lower(), words


def test_every_page_of_the_manual_is_listed():
    assert {page.name for page in ROOT.glob("docs/*.md")} <= set(re.findall(r"\(docs/([\w-]+\.md)", README))


def test_links_between_pages_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, file, anchor))
    assert broken == []
