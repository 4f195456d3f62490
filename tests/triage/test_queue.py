import json
from datetime import UTC, datetime

import pytest
import sqlalchemy as sql
from click.testing import CliRunner

from indexer.article import Article
from indexer.stores.schema.verdicts import sightings, verdicts
from searchapi.cli.main import with_commands
from searchapi.merges import queue
from tests.triage.desk import BEES, COPIES, Desk, copies
from tests.wikis import empty_wiki

PASTED = "Shipping firmware", "Release checklist"


def test_pages_of_the_queue_join_up_around_decided_pairs(desk):
    everything = list(desk.queue(min_score=0))
    for pair in everything[1:6]:
        desk.decide(*pair, "related")
    page, listed = {"next": ""}, []
    while page["next"] is not None:
        page = desk.get("pairs", limit=3, min_score=0, cursor=page["next"])
        assert page["results"]
        listed += [{pair["source"]["title"], pair["target"]["title"]} for pair in page["results"]]
    assert listed == [everything[0], *everything[6:]]


def test_the_bands_share_out_the_queue(desk):
    bands = [list(desk.queue(band=band)) for band in ("likely", "possible", "weak")]
    assert bands[0] + bands[1] == list(desk.queue())
    assert [pair for band in bands for pair in band] == list(desk.queue(min_score=0))


@pytest.mark.parametrize("few", [0, 2000])
def test_a_filter_passes_the_pairs_of_which_one_side_meets_it(desk, monkeypatch, few):
    monkeypatch.setattr(queue, "_FEW_ARTICLES", few)
    before = datetime.now(UTC).isoformat()
    desk.wiki.write(
        [
            Article("a", BEES, "Hives", categories=("Roof garden",)),
            Article("b", BEES, "Help:100% bees", namespace="Help"),
        ]
    )
    for chosen in {"category": "Category:roof_garden"}, {"namespace": "help"}, {"title": "0%"}, {"since": before}:
        assert list(desk.queue(**chosen)) == [{"Hives", "Help:100% bees"}]
    assert desk.queue(title="%", category="Roof garden") == {}
    assert desk.queue(namespace="(main)").keys() == desk.queue().keys()
    assert desk.client.get("/api/v1/pairs?since=yesterday").status_code == 400


def test_a_pair_says_when_editors_have_tagged_it(desk):
    assert [pair for pair, found in desk.queue(min_score=0).items() if found["tagged"]] == [
        {"Calling in sick", "Sick leave"}
    ]


def test_a_group_is_merged_and_undone_in_one_action(desk):
    def is_listed():
        return any(
            {each["title"] for each in group["members"]} == set(COPIES) for group in desk.get("groups")["results"]
        )

    desk.wiki.write(copies())
    assert is_listed()
    merged = desk.post("/group", ids=COPIES, target=COPIES[0], verdict="merge")
    assert [each["source"]["title"] for each in merged["results"]] == COPIES[1:]
    assert not is_listed() and not desk.waits(*COPIES[1:])
    desk.post("/undo", action=merged["action"])
    assert is_listed()


def test_the_sample_has_two_series(desk):
    found = {each["name"]: each for each in desk.get("series")["results"]}
    assert {name: each["size"] for name, each in found.items()} == {
        "Lisbon office and the like": 11,
        "Annual report 2021 and the like": 4,
    }
    offices = desk.get("series/members", id="Osaka office")["series"]
    assert any("office is a Quillmoor Instruments site in" in part for part in offices["skeleton"]["parts"])
    assert offices["skeleton"]["members"][1]["values"][0] == "Tallinn"


def test_a_series_marked_distinct_costs_a_row_a_member_and_hides_no_copy(desk):
    def among_offices():
        return [pair for pair in desk.queue(min_score=0) if all(title.endswith(" office") for title in pair)]

    assert "Leeds office" in desk.duplicates("Lisbon office", limit=100)
    action = desk.post("/series", id="Osaka office")["action"]
    assert among_offices() == [{"Portugal office", "Lisbon office"}]
    assert [title for title in desk.duplicates("Lisbon office", limit=100) if title.endswith(" office")] == [
        "Portugal office"
    ]
    assert [len(desk.wiki.index.catalog.read(sql.select(table))) for table in (sightings, verdicts)] == [11, 0]
    assert "already decided" in desk.post("/series", 409, id="Graz office")
    assert "with their series" in desk.decide("Graz office", "Pune office", "merge", 409)
    desk.decide("Portugal office", "Lisbon office", "merge")
    desk.decide("Graz office", "Leeds office", "merge", replaces=action)
    desk.decide("Leeds office", "VPN", "merge")
    assert "verdict 1" in desk.decide("Pune office", "VPN", "merge", 409)
    desk.edit("Dunedin office", text=desk.article("Osaka office").text)
    assert desk.waits("Dunedin office", "Osaka office")


def test_the_editions_of_a_page_are_a_series(desk):
    desk.wiki.write([Article(f"{each}/bees", BEES, "Bees", edition=each) for each in ("", "v1", "v2")])
    found = desk.get("series/members", id="v1/bees")["series"]
    assert (found["kind"], found["size"]) == ("editions", 3)


def test_the_index_tells_boilerplate_from_copied_text_and_finds_conflicts(desk):
    offices = desk.get("pair", source="Portugal office", target="Lisbon office")
    passages = {each["text"]: each for each in offices["alignment"]["source"]["passages"]}
    assert passages["Visitors sign in at reception and wear a badge at all times."]["boilerplate"]
    address = passages["The entrance is at 18 Sardine Wharf."]
    assert (address["mark"], address["boilerplate"]) == ("copied", False)
    assert len(offices["topics"]["matches"]) >= 4
    conflicts = desk.get("pair", source="Getting reimbursed", target="Expense claims")["alignment"]["conflicts"]
    assert ("60", "30") in [(each["source"]["value"], each["target"]["value"]) for each in conflicts]


def test_a_plan_lists_links_to_the_source_and_suits_its_paperwork_to_the_site(desk):
    desk.wiki.write(
        [
            *copies(),
            Article("linker", "See the roof.", "Garden", links=("beehives",)),
            Article("child", "Frames and lids.", "Beehives/Parts"),
            Article("linking child", "Smoke calms them.", "Beehives/Tools", links=("Beehives",)),
        ]
    )
    plan = desk.get("plan", source=COPIES[0], target=COPIES[1])
    assert [each["title"] for each in plan["linking"]] == ["Beehives/Tools", "Garden"]
    assert [each["text"] for each in plan["content"]["additions"]] == ["New keepers are welcome."]
    assert plan["profile"] == "plain"
    assert desk.get("plan", source=PASTED[1], target=PASTED[0])["profile"] == "classic"


def test_pages_cope_with_articles_without_words(desk):
    desk.wiki.write([Article("empty", ""), Article("signs", "?! …")])
    for path in "pair", "plan":
        for source, target in ("empty", "signs"), ("signs", "VPN"), ("VPN", "empty"):
            assert desk.client.get(f"/{path}", query_string={"source": source, "target": target}).status_code == 200


def test_every_page_opens_before_anything_is_indexed(tmp_path):
    with empty_wiki(tmp_path) as wiki:
        browser = Desk(wiki).client
        for path in "/", "/series", "/unsure", "/history", "/check", "/status":
            assert browser.get(path).status_code == 200
        assert "mergewise index SOURCE" in browser.get("/").text


def test_a_browser_gets_errors_as_pages_and_the_api_never_does(desk):
    html = {"Accept": "text/html"}
    for path, status in ("/nowhere", 404), ("/pair?source=VPN", 400), ("/article?id=<b>", 404), ("/?band=x", 400):
        reply = desk.client.get(path, headers=html)
        assert (reply.status_code, reply.mimetype, "<b>" in reply.text) == (status, "text/html", False)
    assert desk.client.get("/api/v1/pair", headers=html).is_json


def test_the_command_line_decides_plans_lists_and_undoes(desk, tmp_path):
    def run(*arguments, status=0):
        result = CliRunner().invoke(with_commands(), ["--data", str(tmp_path / "data"), *arguments])
        assert result.exit_code == status, result.output
        return result.output

    assert PASTED[0] in run("pairs", "--title", "firmware", "--format", "csv")
    assert "\x1b" not in run("decide", "merge", *PASTED, "--note", "\x1b[2Jpasted")
    assert "already decided" in run("decide", "distinct", *PASTED, status=1)
    listed = json.loads(run("pairs", "--limit", "0", "--min-score", "0", "--format", "json"))
    assert listed == desk.get("pairs", limit=1000, min_score=0)
    assert "#REDIRECT [[Release checklist]]" in run("plan", *PASTED)
    assert "Tallinn" in run("series", "Osaka office")
    assert "series of 11" in run("series", "Osaka office", "--distinct")
    assert "distinct" in run("series")
    desk.wiki.write(copies())
    assert COPIES[1] in run("groups")
    assert "undo 2" in run("undo")
    assert "[[Shipping firmware]]" in run("history", "--format", "wikitable")
    assert desk.states() == [("undo", "standing"), ("distinct", "undone"), ("merge", "standing")]
