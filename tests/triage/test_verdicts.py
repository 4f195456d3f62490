import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from indexer.sources.choose import open_source
from indexer.sources.items import Alias, Removal
from searchapi.cli.main import with_commands
from tests.triage.desk import BEES, COPIES, Desk, copies
from tests.wikis import client, empty_wiki

PASTED = "Shipping firmware", "Release checklist"
EXPENSES = "Expense claims", "Getting reimbursed"
A, B, C = "VPN", "Remote network access", "Connecting from home"


@pytest.mark.parametrize(("verdict", "is_duplicate"), [("merge", 1), ("distinct", 0), ("related", 0), ("unsure", 1)])
def test_a_verdict_takes_the_pair_off_the_queue_until_it_is_undone(desk, verdict, is_duplicate):
    before = list(desk.queue())
    action = desk.decide(*PASTED, verdict)["action"]
    assert list(desk.queue()) == [pair for pair in before if pair != set(PASTED)]
    assert (PASTED[1] in desk.duplicates(PASTED[0])) == (PASTED[0] in desk.duplicates(PASTED[1])) == is_duplicate
    assert desk.get("progress").items() >= {"waiting": len(before) - 1, "decided": 1, verdict: 1}.items()
    desk.post("/undo", action=action)
    assert list(desk.queue()) == before
    assert desk.duplicates(PASTED[0])[0] == PASTED[1]


def test_the_log_keeps_who_why_the_score_and_the_revisions(desk):
    desk.edit(PASTED[0], revision=7)
    score = desk.queue()[frozenset(PASTED)]["score"]
    desk.decide(*PASTED, "merge", reviewer="Ana", note="Pasted")
    (kept,) = desk.get("verdicts")["results"]
    assert (kept["reviewer"], kept["note"], kept["score"]) == ("Ana", "Pasted", pytest.approx(score, abs=0.01))
    assert kept["source"]["revision"] == 7


def test_undo_reverses_one_action_and_restores_what_it_replaced(desk):
    first = desk.decide(*PASTED, "distinct", reviewer="Ana")["action"]
    second = desk.decide(*PASTED, "merge", reviewer="Ben", replaces=first)
    assert [each["reviewer"] for each in second["replaced"]] == ["Ana"]
    desk.decide(*EXPENSES, "merge", reviewer="Ana")
    desk.post("/undo", reviewer="Ben")
    assert desk.states() == [("undo", "standing"), ("merge", "standing"), ("merge", "undone"), ("distinct", "standing")]
    assert "already undone" in desk.post("/undo", 409, action=second["action"])
    assert "itself an undo" in desk.post("/undo", 400, action=4)
    assert "no verdict" in desk.post("/undo", 404, reviewer="Ben")


def test_of_reviewers_who_decide_at_once_one_wins_and_the_rest_are_told(desk):
    app = client(desk.wiki).application  # Python 3.11 cannot parse in several threads at once, as making an app does.

    def decide(name):
        body = {"source": PASTED[1], "target": PASTED[0], "verdict": "related", "reviewer": name}
        return app.test_client().post("/api/v1/verdicts", json=body)

    with ThreadPoolExecutor(4) as pool:
        won, *lost = sorted(pool.map(decide, ["Ana", "Ben", "Cy", "Di"]), key=lambda reply: reply.status_code)
    assert [reply.status_code for reply in lost] == [409] * 3
    assert all(won.json["results"][0]["reviewer"] in reply.json["error"]["message"] for reply in lost)


def test_an_unsure_pair_is_on_its_own_list_until_anyone_decides_it(desk):
    desk.decide(*PASTED, "unsure", reviewer="Ana")
    assert len(desk.get("verdicts", verdict="unsure", state="standing")["results"]) == 1
    assert desk.decide(*PASTED, "merge", reviewer="Ben")["replaced"][0]["verdict"] == "unsure"
    assert desk.get("verdicts", verdict="unsure", state="standing")["results"] == []


def test_a_merge_may_not_join_pages_that_were_called_distinct(desk):
    desk.decide(B, C, "distinct", reviewer="Ana", note="Two audiences")
    desk.decide(B, A, "merge")
    for source, target in (C, A), (A, C), (C, B):
        refusal = desk.decide(source, target, "merge", 409)
        assert all(part in refusal for part in ("Ana", "verdict 1", "Two audiences", B, C))
    desk.post("/undo", action=1)
    desk.decide(C, A, "merge")
    assert "joined by the merges in verdicts 2, 4" in desk.decide(B, C, "distinct", 409)


def test_an_undo_may_not_bring_back_a_merge_across_a_later_verdict(desk):
    desk.decide(B, A, "merge")
    desk.decide(B, A, "related", replaces=1)
    desk.decide(C, A, "merge")
    desk.decide(B, C, "distinct")
    assert "verdict 4" in desk.post("/undo", 409, action=2)


def test_merges_may_not_go_round_in_a_circle(desk):
    desk.decide(A, B, "merge")
    desk.decide(B, C, "merge")
    assert "no page would survive" in desk.decide(C, A, "merge", 409)


def test_a_distinct_pair_outlasts_small_edits_and_returns_after_a_rewrite(desk):
    desk.decide(*EXPENSES, "distinct", note="Old and new rules")
    desk.edit(EXPENSES[1], text=desk.article(EXPENSES[1]).text + "\n\nAsk the finance team if in doubt.")
    assert not desk.waits(*EXPENSES)
    desk.edit(EXPENSES[1], text=desk.article(EXPENSES[0]).text)
    earlier = desk.queue()[frozenset(EXPENSES)]["earlier"]
    assert (earlier["verdict"], earlier["state"], earlier["note"]) == ("distinct", "lapsed", "Old and new rules")
    assert desk.duplicates(EXPENSES[0])[0] == EXPENSES[1]
    desk.decide(*EXPENSES, "distinct")
    assert not desk.waits(*EXPENSES)


def test_a_new_version_of_a_page_is_checked_with_its_verdicts(desk):
    def found(text):
        draft = {"id": desk.article(EXPENSES[1]).id, "title": EXPENSES[1], "text": text, "format": "wikitext"}
        return [each["title"] for each in desk.client.post("/api/v1/check?min_score=0", json=draft).json["results"]]

    desk.decide(*EXPENSES, "distinct")
    assert EXPENSES[0] not in found(desk.article(EXPENSES[1]).text + " Ask if in doubt.")
    assert EXPENSES[0] in found(desk.article(EXPENSES[0]).text)


def test_a_verdict_on_text_that_changed_after_it_was_read_is_refused(desk):
    seen = desk.get("pair", source=PASTED[0], target=PASTED[1])["version"]
    desk.edit(PASTED[0], text=BEES)
    assert "changed after you opened it" in desk.decide(*PASTED, "distinct", 409, seen=seen)
    desk.decide(*EXPENSES, "distinct", seen=seen)


def test_verdicts_survive_a_move_a_reindex_and_a_restart(desk, tmp_path):
    desk.decide(*PASTED, "distinct")
    desk.edit(PASTED[0], title="Shipping software")
    assert CliRunner().invoke(with_commands(), ["--data", str(tmp_path / "data"), "reindex"]).exit_code == 0
    with empty_wiki(tmp_path / "data") as reopened:
        assert not Desk(reopened).waits("Shipping software", PASTED[1])
        Desk(reopened).post("/undo", action=1)
    assert desk.waits("Shipping software", PASTED[1])


def test_a_verdict_follows_a_renamed_file(tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    for number, page in enumerate(copies()[:2]):
        (site / f"{number}.md").write_text(f"# {page.title}\n\n{page.text}")
    with empty_wiki(tmp_path / "data") as wiki:
        wiki.read([open_source(str(site))])
        desk = Desk(wiki)
        assert desk.waits(*COPIES[:2])
        desk.decide(*COPIES[:2], "distinct")
        (site / "0.md").rename(site / "moved.md")
        wiki.read([open_source(str(site))])
        assert not desk.waits(*COPIES[:2])
        assert desk.get("verdicts")["results"][0]["source"]["id"] == "moved.md"


def test_history_shows_a_merge_as_done_once_the_source_is_a_redirect(desk):
    desk.decide(*PASTED, "merge")
    desk.decide(*EXPENSES, "unsure")
    desk.wiki.write([Alias(desk.article(PASTED[0]).id, *PASTED), Removal(desk.article(EXPENSES[0]).id)])
    assert desk.states() == [("unsure", "gone"), ("merge", "done")]
    assert desk.get("verdicts")["results"][0]["source"]["title"] == EXPENSES[0]


def test_history_comes_in_pages_that_keep_an_action_whole(desk):
    desk.decide(*PASTED, "merge")
    desk.post("/group", ids=[A, B, C], verdict="related")
    first = desk.get("verdicts", limit=1)
    second = desk.get("verdicts", limit=1, cursor=first["next"])
    assert [[each["action"] for each in page["results"]] for page in (first, second)] == [[2, 2, 2], [1]]
    assert second["next"] is None


def test_exports_keep_names_and_notes_as_text(desk):
    desk.decide(*PASTED, "merge", reviewer="@Ana", note="=1+1\n|}\n{{delete}}")
    (row,) = csv.DictReader(io.StringIO(desk.get("verdicts", format="csv").removeprefix("\ufeff")))
    assert (row["reviewer"], row["note"][:5], row["source"]) == ("'@Ana", "'=1+1", PASTED[0])
    table = desk.get("verdicts", format="wikitable")
    assert "[[Shipping firmware]]" in table
    assert "{{" not in table and table.count("|}") == 1


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"verdict": "maybe"}, 400),
        ({"target": PASTED[0]}, 400),
        ({"target": None}, 400),
        ({"note": "a\0b"}, 400),
        ({"target": "No such page"}, 404),
        ({"note": "x" * 2001}, 413),
    ],
)
def test_a_bad_verdict_is_refused_and_leaves_no_trace(desk, change, status):
    desk.post(status=status, **{"source": PASTED[0], "target": PASTED[1], "verdict": "merge"} | change)
    assert desk.states() == []


def test_verdicts_work_on_postgresql(tmp_path, postgres_url):
    with empty_wiki(tmp_path, database_url=postgres_url) as wiki:
        wiki.write(copies())
        desk = Desk(wiki)
        desk.decide(*COPIES[:2], "distinct")
        assert desk.get("progress")["distinct"] == 1
        assert "verdict 1" in desk.post("/group", 409, ids=COPIES, target=COPIES[2], verdict="merge")
        assert frozenset(COPIES[:2]) not in desk.queue(min_score=0, title="hive", since="2020-01-01")
        desk.edit(COPIES[0], text="Sourdough needs flour, water, salt and a patient baker.")
        assert desk.states() == [("distinct", "lapsed")]
