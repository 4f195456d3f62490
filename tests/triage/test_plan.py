from datetime import date

import mwparserfromhell
import pyromark
import pytest

from indexer.errors import BadInput
from searchapi.triage.paperwork import Page, paperwork
from searchapi.triage.passages import align
from searchapi.triage.plan import Place, plan_merge
from tests.triage.corpus import align_sample, document, sample_corpus


def plan(source, target):
    return plan_merge(align_sample(source, target), source)


def steps(profile, source, target, pair=("Mileage", "Business travel")):
    return {step.name: step.text for step in paperwork(plan(*pair), source, target, profile, date(2026, 3, 9))}


def test_a_stub_goes_into_the_section_on_its_topic():
    found = plan("Mileage", "Business travel")
    assert found.place.heading == "Driving your own car"
    (addition,) = found.additions
    assert addition.text.startswith("Note the odometer")
    assert addition.text.endswith("refunded on top.")
    assert addition.place == found.place


def test_a_duplicate_goes_into_the_whole_page_and_brings_its_new_section():
    found = plan("Getting reimbursed", "Expense claims")
    new = Place("Lost receipts", None)
    assert found.place is None
    assert [addition.place for addition in found.additions] == [new]
    assert [(each.text, each.place) for each in found.references] == [
        ("https://example.org/finance/missing-receipt", new)
    ]
    assert len(found.conflicts) == 2


def test_a_page_on_another_topic_becomes_a_section_under_its_title():
    assert plan("Bicycle parking", "Payroll").place == Place("Bicycle parking", None)


def test_a_section_goes_under_the_same_heading():
    alignment = align(
        document(History="Sold in autumn."), document("A mill.", history="Built of oak."), sample_corpus()
    )
    assert [each.place for each in plan_merge(alignment, "Mill").additions] == [Place("history", 1)]


def test_a_matched_sentence_with_an_extra_number_is_not_dropped():
    source, target = (
        document("The depot stores river gauges on 12 shelves."),
        document("The depot stores river gauges."),
    )
    assert [each.passage for each in plan_merge(align(source, target, sample_corpus()), "Depot").details] == [0]
    assert plan_merge(align(target, source, sample_corpus()), "Depot").details == []


def test_references_are_compared_without_scheme_and_trailing_slash():
    source, target = document("Rain."), document("Rain.")
    source.sections[0].references = ["http://www.Example.org/a/", "https://example.org/A", "https://example.org/A"]
    target.sections[0].references = ["https://example.org/a"]
    found = plan_merge(align(source, target, sample_corpus()), "Rain")
    assert [each.text for each in found.references] == ["https://example.org/A"]


def test_classic_paperwork_links_banners_talk_page_and_redirect():
    found = steps("classic", Page("Mileage"), Page("Business travel"))
    tail = "|discuss=Talk:Business travel#Merge proposal: Mileage|date=March 2026}}"
    assert found["source_banner"] == "{{Merge to|Business travel" + tail
    assert found["target_banner"] == "{{Merge from|Mileage" + tail
    assert found["discussion"].startswith("== Merge proposal: Mileage ==\n")
    assert found["target_summary"].startswith("Merged content from [[Mileage]]")
    assert found["redirect"] == "#REDIRECT [[Business travel#Driving your own car]]\n\n{{R from merge}}"


def test_english_wikipedia_proposes_through_a_deletion_discussion():
    found = steps("enwiki", Page("S"), Page("T"))
    assert found["source_banner"] == "{{subst:afd|help=off|outcome=merging|target=T}}"
    assert found["target_banner"] == "{{Merge from|S|target=T|afd=S|date=March 2026}}"


def test_a_page_in_a_namespace_is_discussed_on_that_namespaces_talk_page():
    assert "discuss=Help talk:T#" in steps("classic", Page("S"), Page("Help:T", namespace="Help"))["source_banner"]


def test_the_discussion_names_the_conflicts():
    assert (
        "60 against 30" in steps("plain", Page("S"), Page("T"), ("Getting reimbursed", "Expense claims"))["discussion"]
    )


def test_plain_paperwork_links_to_the_sections_anchor():
    found = steps("plain", Page("S"), Page("T", "/travel"))
    assert found["redirect"] == "This page has moved to [T](/travel#driving-your-own-car)."


def test_titles_stay_text():
    banner = steps("classic", Page("S"), Page("E=mc2"))["source_banner"]
    assert mwparserfromhell.parse(banner).filter_templates()[0].get(1).value == "E=mc2"
    page = pyromark.html(steps("plain", Page("<b>S</b> *x*", "javascript:x"), Page("[T](y)"))["discussion"])
    assert not any(tag in page for tag in ("<b>", "<em>", "<a "))


def test_wiki_paperwork_is_refused_for_a_title_that_no_wiki_has():
    with pytest.raises(BadInput, match="plain profile"):
        steps("classic", Page("a}}{{b"), Page("T"))
