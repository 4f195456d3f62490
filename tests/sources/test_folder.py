import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.article import MAX_TEXT_BYTES, Article
from indexer.errors import BadInput
from indexer.sources.editions import find_editions
from indexer.sources.folder import FileSource, FolderSource
from indexer.sources.items import Alias, Problem


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def ids(root):
    return [item.id for item in FolderSource(root).read()]


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "---\ntitle: No\n---\n# Heading", "No"),
        ("a.md", b"\xef\xbb\xbf---\r\nTitle: 1.10\r\n---\r\ntext", "1.10"),
        ("a.md", "+++\ntitle = 'From TOML'\n+++\n", "From TOML"),
        ("a.md", "---\ntitle: broken: yes\n---\n# Heading", "Heading"),
        ("a.md", "---\n# a comment\ntags: x\n---\nUnderlined\n===", "Underlined"),
        ("a.md", "```\n# a comment\n```\n# The `a<b>` *tag* {#anchor}", "The a<b> tag"),
        ("a.md", "## Opens the page", "Opens the page"),
        ("a.mdx", "import A from './a'\n\n# Component", "Component"),
        ("getting-started.md", "Text.\n\n## A section", "getting started"),
        ("user_guide/README.md", "Text.", "user guide"),
        ("a.html", "<title>Page | Site</title><header><h1>Site</h1></header><h1>Page<a>¶</a></h1>", "Page"),
        ("a.HTML", "<title>Fish &amp; chips</title><p>Text", "Fish & chips"),
        ("notes.txt", "# not a heading".encode("utf-16"), "notes"),
    ],
)
def test_the_title_comes_from_front_matter_a_heading_or_the_name(tmp_path, name, text, title):
    [article] = FolderSource(write(tmp_path, {name: text})).read()
    assert (article.id, article.title) == (name, title)


def test_front_matter_gives_categories_and_aliases(tmp_path):
    text = "---\ntitle: New\ntags: a, b\ncategories: [b, c d]\naliases: [Other name]\nredirect_from: /old/page/\n---\nx"
    article, *aliases = FolderSource(write(tmp_path, {"d/a b.md": text}), "https://docs.test/").read()
    assert (article.text, article.format, article.url) == (text, "markdown", "https://docs.test/d/a%20b")
    assert article.categories == ("b", "c d", "a")
    assert [(alias.title, alias.target) for alias in aliases] == [("Other name", "New"), ("old/page", "New")]


def test_a_built_sites_redirect_page_is_an_alias(tmp_path):
    stub = '<head><meta http-equiv="Refresh" content="0; url=../new/#top"></head>Redirecting'
    items = list(FolderSource(write(tmp_path, {"old/index.html": stub, "new/index.html": "<h1>New</h1>"})).read())
    assert items[1:] == [Alias("old/index.html", "old/index.html", "New")]


def test_hidden_foreign_and_linked_files_are_left_out(tmp_path):
    names = ["a.md", ".hidden/b.md", "node_modules/c/d.md", "image.png", "requirements.txt", "../outside/secret.md"]
    root = write(tmp_path / "docs", dict.fromkeys(names, "text"))
    (root / "secret.md").symlink_to(tmp_path / "outside/secret.md")
    (root / "outside").symlink_to(tmp_path / "outside")
    (root / "loop").symlink_to(root)
    os.mkfifo(root / "pipe.md")
    assert ids(root) == ["a.md"]


def test_the_repositorys_ignore_rules_hold_in_a_subfolder_unless_it_is_ignored_itself(tmp_path):
    files = dict.fromkeys([".git/HEAD", "docs/a.md", "docs/draft.md", "site/a.html"], "")
    write(tmp_path, files | {".gitignore": b"\xef\xbb\xbf/docs/draft.md\r\nsite/\r\n!\r\n"})
    assert (ids(tmp_path), ids(tmp_path / "docs"), ids(tmp_path / "site")) == (["docs/a.md"], ["a.md"], ["a.html"])


PATTERNS = [
    "a",
    "b/",
    "/a",
    "*.md",
    "x.md",
    "/x.md",
    "a/b",
    "a/*",
    "**/b",
    "a/**",
    "*",
    "*/",
    "b/y.md",
    "[xy].md",
    "**",
    "a/**/",
    "/*",
    "/*/",
]
RULES = st.lists(st.tuples(st.sampled_from(["", "!"]), st.sampled_from(PATTERNS)).map("".join), max_size=4)


@pytest.mark.skipif(not shutil.which("git"), reason="needs Git")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(RULES, RULES)
def test_the_same_files_are_ignored_as_by_git(tmp_path_factory, outer, inner):
    root = tmp_path_factory.getbasetemp() / "ignoring"
    if not root.exists():
        subprocess.run(["git", "init", "-q", root], check=True)
        write(root, {f"{folder}{name}.md": "" for folder in ("", "a/", "b/", "a/b/", "a/a/b/") for name in "xy"})
    write(root, {".gitignore": "\n".join(outer), "a/.gitignore": "\n".join(inner)})
    command = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore", "*.md"]
    assert ids(root) == sorted(subprocess.check_output(command, cwd=root, text=True).split())


def test_a_file_that_cannot_be_read_is_a_problem_and_the_rest_are_read(tmp_path):
    write(tmp_path, {"big.md": "x" * (MAX_TEXT_BYTES + 1), "good.md": "text", "latin.md": b"caf\xe9 au lait"})
    big, good, latin = FolderSource(tmp_path).read()
    assert "larger than 4 MB" in big.message and good.id == "good.md"
    assert latin == Problem(str(tmp_path / "latin.md"), "The file is not in UTF-8.")


def test_one_file_reads_as_it_does_in_its_folder(tmp_path, monkeypatch):
    root = write(tmp_path / "docs", {"v1/cafe\u0301.md": "# One", "v2/café.md": "# Two"})
    (article,) = FileSource(root / "v1/cafe\u0301.md", root).read()
    assert article == next(FolderSource(root).read())
    assert (article.id, article.edition) == ("v1/café.md", "v1")
    monkeypatch.chdir(tmp_path)
    assert [item.id for item in FileSource(root / "v2/café.md").read()] == ["docs/v2/café.md"]
    with pytest.raises(BadInput, match="is not inside"):
        FolderSource(root).article(root / "../x.md")
    with pytest.raises(BadInput, match=r"absent\.md: No such file"):
        FolderSource(root).article(root / "absent.md")


PIECES = ["---\n", "+++\n", "title: ", "tags: ", "aliases: ", "[", "]", "{", "&a ", "*a", "\n", "# ", "<h1>", '"', "/"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text("abé =.", max_size=3), max_size=20), st.sampled_from(["md", "html"]))
def test_any_text_gives_an_article_with_that_text_and_a_title(tmp_path_factory, pieces, suffix):
    text = "---\n" + "".join(pieces) + "\n---\n"
    path = write(tmp_path_factory.getbasetemp(), {f"any.{suffix}": text}) / f"any.{suffix}"
    article, *_ = FileSource(path).read()
    assert isinstance(article, Article) and article.text == text and article.title


@pytest.mark.parametrize(
    "layout",
    [
        "v1/a.md=v1 v2/b.md=v2 latest/a.md guide/c.md",
        "a.md v1/a.md=v1 v2/a.md=v2",
        "docs/a.md v1/a.md=v1",
        "en/v9/a.md=v9 en/v10/a.md de/v9/a.md=de/v9 de/v10/a.md=de",
        "docs/a.md versioned_docs/version-2/a.md=version-2 i18n/it/plugin/version-2/a.md=it/version-2",
        "1.0/a.md=1.0 2.x/a.md",
        "1.1/sets.md 1.2/maps.md v8/engine.md 2023/a.md 2024/a.md",
        "a.md b.md de/a.md=de pt-BR/b.md=pt-BR",
        "en/a.md it/a.md=it hr/leave.md",
        "a.md b.md c.md it/a.md=it it/b.md=it it/c.md=it",
        "index.md faq.md it/index.md it/faq.md hr/index.md hr/faq.md go/index.md go/faq.md",
        "es/mapping.md fr/other.md",
        "a.md a.de.md=de a.it.md=it README.md README_zh-CN.md=zh-CN b.en.md b.fr.md=fr",
        "policy.hr.md policy.it.md node.md node.js.md user.md user_id.md",
    ],
)
def test_copies_get_an_edition_and_ordinary_folders_do_not(layout):
    expected = dict(entry.partition("=")[::2] for entry in layout.split())
    assert find_editions(expected) == {path: edition for path, edition in expected.items() if edition}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["v1", "v2", "de", "it", "a", "a.de", "1.0"]), min_size=1, max_size=3)))
def test_editions_depend_on_neither_order_nor_the_folder_above(names):
    paths = ["/".join(parts) + ".md" for parts in names]
    moved = find_editions(f"docs/{path}" for path in reversed(paths))
    assert moved == {f"docs/{path}": edition for path, edition in find_editions(paths).items()}


def test_a_url_is_that_of_the_built_page_unless_it_is_on_a_forge(tmp_path):
    folder = write(tmp_path, {"guide/index.md": "One.", "page.html": "<p>Two."})
    built = {each.url for each in FolderSource(folder, "https://docs.test").read()}
    assert built == {"https://docs.test/guide", "https://docs.test/page.html"}
    shown = {each.url for each in FolderSource(folder, "https://forge.test/blob/main").read()}
    assert "https://forge.test/blob/main/guide/index.md" in shown
