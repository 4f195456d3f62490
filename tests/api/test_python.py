import pytest

from indexer import settings
from mergewise import BadInput, NotFound, Wiki
from tests.wikis import SAMPLE, sample_wiki


@pytest.fixture
def wiki(tmp_path):
    sample_wiki(tmp_path / "data").close()
    with Wiki(tmp_path / "data") as opened:
        yield opened


def test_every_question_takes_titles(wiki, tmp_path):
    assert wiki.duplicates("Portugal office")[0].title == "Lisbon office"
    assert "Osaka office" in [each.title for each in wiki.related("Portugal office")]
    assert wiki.compare("Portugal office", "Lisbon office").merge_probability > 0.5
    assert wiki.plan("Portugal office", "Lisbon office").paperwork
    assert len(wiki.pairs(None, min_score=0)) > len(wiki.pairs()) > len(wiki.pairs(title="lisbon")) > 0
    assert "Osaka office" in str(wiki.tree("office", limit=8).as_json())
    assert wiki.series()[0].size > 2
    assert all(len(group.members) > 2 for group in wiki.groups())
    (tmp_path / "copy.wiki").write_text(wiki.get("Sick leave").text)
    assert wiki.check_files(tmp_path / "copy.wiki").results[0].other.title == "Sick leave"


def test_a_verdict_takes_a_pair_from_the_queue_until_it_is_undone(wiki):
    before = wiki.pairs()
    recorded = wiki.decide(before[0].source.id, before[0].target.id, "distinct", reviewer="test")
    assert (recorded.results[0].state, wiki.status().pairs) == ("standing", len(before) - 1)
    assert (wiki.pairs(), wiki.history()[0].verdict) == (before[1:], "distinct")
    wiki.undo(reviewer="test")
    assert wiki.pairs() == before


def test_an_export_restores_the_same_answers_elsewhere(wiki, tmp_path):
    wiki.decide("Portugal office", "Lisbon office", "merge")
    wiki.export(tmp_path / "backup.jsonl.gz")
    with Wiki(tmp_path / "other") as other:
        other.import_(tmp_path / "backup.jsonl.gz")
        assert (other.history(), other.verify().drift) == (wiki.history(), [])
        lists = {article.title: found for article, found in other.all_related(3)}
        assert (len(lists), lists["Sick leave"]) == (wiki.status().articles, wiki.related("Sick leave", 3))
        with pytest.raises(BadInput, match="missing"):
            Wiki(tmp_path / "third").import_(tmp_path / "missing.jsonl")


def test_a_reindex_after_restoring_the_database_takes_nothing_from_the_files_that_were_left(tmp_path):
    data = tmp_path / "data"
    sample_wiki(data).close()
    backup = (data / "catalog.sqlite").read_bytes()
    for id, text in ("lost", "Quokkas live on Rottnest."), ("kept", "Hives stand on the roof."):
        (data / "catalog.sqlite").write_bytes(backup)
        with Wiki(data) as wiki:
            wiki.put([{"id": id, "text": text}])
            wiki.reindex()
            assert (wiki.search(text)[0].id, wiki.verify().drift) == (id, [])


def test_a_source_is_read_again_with_options_and_removed(wiki):
    size = wiki.status().articles
    assert wiki.remove("Lisbon office") == 1
    assert wiki.index(SAMPLE, namespaces="Main").counts["added"] == 1
    assert (wiki.remove_source(SAMPLE), wiki.status().articles, wiki.pairs()) == (size, 0, [])


def test_a_faulty_article_stops_the_whole_put(wiki):
    with pytest.raises(BadInput, match="text"):
        wiki.put([{"id": 9001, "text": "Fine."}, {"id": 9002}])
    with pytest.raises(NotFound):
        wiki.get(9001)


def test_arguments_outrank_variables_which_outrank_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mergewise.toml").write_bytes(b'\xef\xbb\xbfdata = "file"\r\nLANGUAGE = "it"\r\nprocesses = 1\r\n')
    variables = {"DATA": "variable", "PROCESSES": "2", "PORT": "tcp://10.0.0.1:80", "API_SERVICE_HOST": "10.0.0.1"}
    for name, value in variables.items():
        monkeypatch.setenv(f"MERGEWISE_{name}", value)
    loaded = settings.load(data="argument")
    assert (loaded.data, loaded.processes, loaded.language) == ("argument", 2, "it")
