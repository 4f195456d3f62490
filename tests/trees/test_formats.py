from xml.etree import ElementTree

import mwparserfromhell
import numpy as np
import pyromark
import pytest

from searchapi.trees.build import build_tree
from searchapi.trees.dendrogram import to_svg
from searchapi.trees.formats import to_dict, to_markdown, to_newick, to_wikitext
from searchapi.trees.tree import Group, Leaf, Tree

SVG = "{http://www.w3.org/2000/svg}"
SMALL = Tree(
    [Leaf("1", "Oak", duplicate=True), Leaf("2", "Elm"), Leaf("3", "St John's wort")],
    [Group((0, 1), 0.25, "Trees"), Group((3, 2), 1.0, "Plants")],
)
MARKUP = '<b>x</b> & [[y]] {{z}} *w* "q" \\ \x00\uffff\nnext'
MARKED_UP = Tree([Leaf("1", MARKUP)], [Group((0,), 0.0, MARKUP)])


def test_json_nests_groups_and_marks_duplicates():
    trees = {
        "label": "Trees",
        "children": [{"id": "1", "title": "Oak", "duplicate": True}, {"id": "2", "title": "Elm"}],
    }
    assert to_dict(SMALL) == {"label": "Plants", "children": [trees, {"id": "3", "title": "St John's wort"}]}


@pytest.mark.parametrize("count", [0, 1, 2, 40])
def test_svg_agrees_with_the_tree(count):
    leaves = [Leaf(str(number), f"T{number}") for number in range(count)]
    tree = build_tree(leaves, np.random.default_rng(0).random((count, count)))
    texts = [text.text for text in ElementTree.fromstring(to_svg(tree)).iter(f"{SVG}text")]
    assert sorted(texts) == sorted([leaf.title for leaf in leaves] + [group.label for group in tree.groups])


def test_newick_quotes_names_and_gives_branch_lengths():
    expected = "(('Oak':0.2500,'Elm':0.2500)'Trees':0.7500,'St John''s wort':1.0000)'Plants':0.0000;\n"
    assert to_newick(SMALL) == expected


def test_lists_are_nested():
    assert to_wikitext(SMALL) == "* '''Plants'''\n** '''Trees'''\n*** [[Oak]]\n*** [[Elm]]\n** [[St John's wort]]\n"
    assert to_markdown(SMALL) == "- **Plants**\n  - **Trees**\n    - Oak\n    - Elm\n  - St John's wort\n"


def test_markup_in_titles_and_labels_stays_text():
    assert to_dict(MARKED_UP)["label"] == MARKUP
    wikitext = mwparserfromhell.parse(to_wikitext(MARKED_UP))
    assert not wikitext.filter_templates() + wikitext.filter_wikilinks()
    assert pyromark.html(to_markdown(MARKED_UP)).count("&lt;b&gt;x&lt;/b&gt; &amp; [[y]] {{z}} *w*") == 2
    picture = ElementTree.fromstring(to_svg(MARKED_UP))
    assert all(text.text.startswith("<b>x</b> &") for text in picture.iter(f"{SVG}text"))
    assert to_newick(MARKED_UP).count("\n") == 1


def test_the_svg_needs_no_styles_and_marks_only_duplicates():
    picture = ElementTree.fromstring(to_svg(SMALL))
    assert {part.tag.removeprefix(SVG) for part in picture.iter()} == {"svg", "title", "rect", "path", "text", "tspan"}
    assert not any({"style", "class", "href"} & set(part.attrib) for part in picture.iter())
    assert [text.text.strip() for text in picture.iter(f"{SVG}text") if len(text)] == ["Oak"]


def test_the_deepest_tree_is_written_in_every_format():
    count = 2000
    groups = [Group((count + level - 1 if level else 0, level + 1), level / count, "G") for level in range(count - 1)]
    tree = Tree([Leaf(str(number), "Leaf") for number in range(count)], groups)
    assert tree.depth() == count - 1
    assert len(to_dict(tree)["children"]) == 2
    assert to_newick(tree).count(")") == count - 1
    for write in (to_newick, to_wikitext, to_markdown, to_svg):
        assert write(tree).count("Leaf") == count
