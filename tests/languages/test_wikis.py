import unicodedata
from random import Random

import pytest

from indexer.article import Article
from indexer.errors import BadInput
from indexer.settings import load
from indexer.work import recipes
from searchapi import vectors
from searchapi.merges.duplicates import check
from searchapi.search import search
from tests.wikis import empty_wiki, sample_wiki

TEXTS = {
    "it": [
        "La città di Forlì è nota per la sua piazza. Il caffè del teatro apre alle sette ogni mattina. "
        "I portici riparano i passanti dalla pioggia. Il mercato vende formaggi e verdure della pianura.",
        "Il mulino si trova sul fiume ed è in uso da quando fu costruito il ponte.",
        "Le api raccolgono il polline dai fiori del prato e lo portano nell'alveare.",
    ],
    "ja": [
        "猫は夜に活動する動物である。カメラで撮影すると目が光る。鋭い爪で獲物を捕らえる。日本では平安時代から飼われてきた。",
        "水車は川のそばにあり、町が橋を架けてから使われている。",
        "蜜蜂は草原の花から花粉を集めて巣箱へ運ぶ。",
    ],
    "zh": [
        "长城是古代修建的防御工程。它横跨北方许多省份。每年都有大量游客前来参观。部分墙体已经得到修复。",
        "磨坊在河边，自从镇上建了桥以后一直在使用。",
        "蜜蜂从草地的花上采集花粉。",
    ],
    "ru": [
        "Красная ёлка стоит на главной площади. Её украшают дети из соседней школы. Вечером на ней горят огни. "
        "После праздника дерево увозят в парк.",
        "Мельница стоит на реке и работает с тех пор, как город построил мост.",
        "Пчёлы собирают пыльцу с цветов и несут её в улей.",
    ],
    "pl": [
        "Łódź jest miastem, które wyrosło z fabryk. Przy głównej ulicy stoją pałace ich właścicieli. "
        "Dawne przędzalnie są dziś muzeami. Szkoła filmowa przyciąga studentów z zagranicy.",
        "Młyn stoi nad rzeką i działa od czasu, gdy zbudowano most, ale nie jest już potrzebny.",
        "Pszczoły zbierają pyłek z kwiatów oraz niosą go do ula, aby się nim żywić.",
    ],
}
QUERIES = {
    "it": ["citta", "FORLI", unicodedata.normalize("NFD", "caffè"), "ｍｅｒｃａｔｏ", "for\N{SOFT HYPHEN}maggio"],
    "ja": ["猫", "ｶﾒﾗ", "平安時代"],
    "zh": ["长城", "防御工程"],
    "ru": ["елки", "красный"],
    "pl": ["lodz"],
}


@pytest.mark.parametrize("code", TEXTS)
def test_search_and_matching_work_in_a_wiki_that_states_no_language(tmp_path, code):
    with empty_wiki(tmp_path) as wiki:
        wiki.write([Article(str(number), text) for number, text in enumerate(TEXTS[code])])
        assert wiki.index.view().generation.recipe.language == code
        for query in QUERIES[code]:
            first = search(wiki.index, query).results[0]
            assert (query, first.id, first.measures.words) == (query, "0", 1)
        draft = Article("draft", unicodedata.normalize("NFD", TEXTS[code][0]))
        assert [each.id for each in check(wiki.index, draft, min_score=0.5)] == ["0"]


def made_up(count):
    """Pages on four topics, in a language that has no list of function words."""
    random = Random(0)
    topics = [["".join(random.choices("bdgklmnprstāēīū", k=7)) for _ in range(200)] for _ in range(4)]
    return [
        Article(
            str(number),
            " ".join(f"{' ir '.join(random.choices(topics[number % 4], k=6))}." for _ in range(20)),
            language="ltg",
        )
        for number in range(count)
    ]


def test_a_wiki_in_another_language_gets_its_own_vectors_once_it_has_grown(tmp_path, monkeypatch):
    monkeypatch.setattr(recipes, "_LEAST_WORDS", 3000)
    pages = made_up(40)
    with empty_wiki(tmp_path) as wiki:
        wiki.write(pages[:3])
        assert not wiki.index.view().generation.recipe.vectors
        wiki.write(pages[3:])
        recipe = wiki.index.view().generation.recipe
        assert recipe.vectors and recipe.function_words == {"ir"}
        word = pages[0].text.split()[0]
        by_meaning = [hit.id for hit in search(wiki.index, word, 20).results if not hit.measures.words]
        assert by_meaning and all(int(id) % 4 == 0 for id in by_meaning)

        assert vectors.use(wiki, "pretrained").name == "pretrained"
        vectors.use(wiki, "default")
        assert wiki.index.view().generation.recipe == recipe


def test_the_setting_outweighs_the_source(tmp_path):
    with empty_wiki(tmp_path, language="it_IT") as wiki:
        wiki.write([Article("1", TEXTS["it"][0], language="en")])
        assert "gli" in wiki.index.view().generation.recipe.function_words


def test_a_language_setting_that_is_no_code_is_refused():
    with pytest.raises(BadInput, match="LANGUAGE"):
        load(language="Italian")


def test_changing_the_filter_builds_the_index_anew_with_the_wikis_own_function_words(tmp_path):
    with sample_wiki(tmp_path, function_words="frequent") as wiki:
        wiki.runner.settle()
        dropped = wiki.index.view().generation.recipe.function_words
        assert len(dropped) == 40 and "the" in dropped
        assert search(wiki.index, "missing laptop").results[0].title == "Missing laptop or phone"
