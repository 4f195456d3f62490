import json

import pytest

from indexer.article import Article
from searchapi.trees.asking import Selection, tree
from tests.commands import run
from tests.wikis import client, empty_wiki

LEAVE = ["Annual leave", "Sick leave", "Parental leave"]
OFFICES = ["Leeds office", "Graz office", "Pune office"]


def leaves(node):
    return [leaf for child in node["children"] for leaf in leaves(child)] if "children" in node else [node["title"]]


def labels(node):
    return [node["label"], *(label for child in node["children"] for label in labels(child))] if "label" in node else []


def ask(api, **body):
    reply = api.post("/api/v1/trees", json=body)
    assert reply.status_code == 200, reply.text
    return reply.json["tree"]


@pytest.mark.parametrize("method", ["average", "odd-one-out"])
def test_subjects_are_parted_and_named(api, method):
    root = ask(api, ids=LEAVE + OFFICES, method=method)
    groups = {child["label"]: set(leaves(child)) for child in root["children"]}
    assert groups["Leave"] == set(LEAVE) and set(OFFICES) in groups.values()


def test_a_tree_takes_a_search_a_category_or_an_articles_related_ones(api):
    found = [hit["title"] for hit in api.get("/api/v1/search?q=leave&limit=4&offset=1").json["results"]]
    assert sorted(leaves(ask(api, q="leave", limit=4, offset=1))) == sorted(found)
    assert len(leaves(ask(api, category="offices"))) == 11
    near = [each["title"] for each in api.get("/api/v1/related?id=VPN&limit=5").json["results"]]
    assert set(leaves(api.get("/api/v1/trees?related=VPN&limit=5").json["tree"])) == {"VPN", *near}


@pytest.mark.parametrize("ids", [[], ["VPN"], ["VPN", "VPN"], ["VPN", "Payroll"]])
def test_the_smallest_sets_make_trees(api, ids):
    assert sorted(leaves(ask(api, ids=ids))) == sorted(set(ids))


def test_empty_and_identical_articles_make_a_tree_in_a_new_wiki(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        wiki.write([Article("a", "", "?"), Article("b", "", "!")])
        assert len(leaves(ask(client(wiki), ids=["a", "b"]))) == 2
        wiki.write([Article(name, "One and the same text.", name) for name in "xyz"])
        assert set("xyz") in [set(leaves(child)) for child in ask(client(wiki), namespace="")["children"]]


def test_a_word_that_most_of_the_wiki_uses_names_no_group(tmp_path):
    subjects = {"Owl": "hunts mice at night", "Oboe": "plays in an orchestra", "Ferry": "carries cars by sea"}
    pages = [Article(f"{name}{n}", f"Wibble: the {name} {does}.") for name, does in subjects.items() for n in range(10)]
    with empty_wiki(tmp_path) as wiki:
        wiki.write(pages)
        named = labels(ask(client(wiki), namespace="", levels=1))
    assert len(named) == 4 and "Wibble" not in " ".join(named)


def test_a_duplicate_is_marked_until_it_is_ruled_distinct(wiki):
    wiki.write([Article(name, "Llamas graze on the roof garden and are fed at noon by the porter.") for name in "ab"])
    selection = Selection(ids=["a", "Payroll"])
    made = tree(wiki.index, selection)
    assert [leaf.id for leaf in made.tree.leaves if leaf.duplicate] == ["a"]
    assert [{pair.source, pair.target} for pair in made.duplicates] == [{"a", "b"}]
    client(wiki).post("/api/v1/verdicts", json={"source": "a", "target": "b", "verdict": "distinct"})
    assert tree(wiki.index, selection).duplicates == []


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"q": "leave", "ids": []}, 400),
        ({"q": "leave", "method": "ward"}, 400),
        ({"query": "leave"}, 400),
        ({"ids": ["VPN", "no such page"]}, 404),
        ({"category": "no such category"}, 404),
        ({"ids": list(range(2001))}, 413),
    ],
)
def test_a_bad_request_is_refused(api, body, status):
    assert api.post("/api/v1/trees", json=body).status_code == status


def test_peoples_triplets_overrule_the_computed_ones(handbook, tmp_path):
    path = tmp_path / "triplets.csv"
    path.write_text("Odd;A;B\r\n\r\nsick leave;Annual\u00a0leave;Leeds office\r\n", encoding="utf-8-sig")
    ids = [part for title in ("Annual leave", "Sick leave", "Leeds office") for part in ("--id", title)]
    options = "--method", "odd-one-out", "--levels", "0", "--format", "json", "--triplets", str(path)
    root = json.loads(run(handbook.settings.data, "tree", *ids, *options).stdout)["tree"]
    assert [set(leaves(child)) for child in root["children"]] == [{"Annual leave", "Leeds office"}, {"Sick leave"}]


def test_the_command_draws_an_outline(handbook):
    ids = [part for title in ("Leeds office", "Graz office", "Payroll") for part in ("--id", title)]
    lines = run(handbook.settings.data, "tree", *ids, "--levels", "0").stdout.splitlines()
    assert lines[2:] == ["│  ├─ Graz office", "│  └─ Leeds office", "└─ Payroll"]
