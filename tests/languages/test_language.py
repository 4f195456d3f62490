import pytest

from indexer.text import function_words, language

TEXTS = {
    "en": "The mill stands on the river, and it has been in use since the bridge was built by the town.",
    "it": "Il mulino si trova sul fiume ed è in uso da quando il ponte fu costruito dalla città, che lo possiede.",
    "de": "Die Mühle steht am Fluss und ist in Betrieb, seit die Brücke von der Stadt gebaut wurde.",
    "fr": "Le moulin se trouve sur la rivière et il est en service depuis que le pont a été construit par la ville.",
    "es": "El molino está junto al río y se usa desde que el puente fue construido por la ciudad, que es su dueña.",
    "pt": "O moinho fica junto ao rio e é usado desde que a ponte foi construída pela cidade, que não o vendeu.",
    "ru": "Мельница стоит на реке и работает с тех пор, как город построил мост, но она уже не мелет зерно.",
    "ja": "水車は川のそばにあり、町が橋を架けてから使われている。設定は config.toml に書く。",
    "zh": "磨坊在河边，自从镇上建了桥以后一直在使用。设置写在 config.toml 里。",
    "ko": "방앗간은 강가에 있으며 다리가 놓인 뒤로 계속 쓰이고 있다.",
    "el": "Ο μύλος βρίσκεται δίπλα στο ποτάμι.",
    "und": "ወፍጮው በወንዙ አጠገብ ይገኛል።",
}


@pytest.mark.parametrize("code", TEXTS)
def test_a_language_is_told_from_its_script_and_function_words(code):
    assert language.guess([TEXTS[code]]) == code


@pytest.mark.parametrize("texts", [[], [""], ["x = a + e * o; del y", "kubectl get pods -o wide"], ["Los Angeles, CA"]])
def test_text_without_grammar_counts_as_english(texts):
    assert language.guess(texts) == "en"


def test_what_most_articles_state_outweighs_the_guess_and_one_stray_page_does_not():
    assert language.of_wiki(["pt-BR", "PT", ""], [TEXTS["en"]] * 3) == "pt"
    assert language.of_wiki(["de", "", "Italiano"], [TEXTS["it"]] * 3) == "it"


def wiki_of(articles, length):
    return [
        ["the", "of"] * (length // 4) + [f"w{number}x{at}" for at in range(length // 2)] for number in range(articles)
    ]


def test_the_first_filter_takes_the_most_frequent_words():
    assert function_words.most_frequent(wiki_of(30, 20), count=2) == {"the", "of"}


def test_the_second_filter_takes_the_words_that_nearly_all_long_articles_repeat():
    articles = wiki_of(30, 200) + wiki_of(500, 4)
    for words in articles[:20]:
        words += ["village"] * 3
    assert function_words.widespread(articles) == {"the", "of"}


def test_a_long_word_on_a_languages_list_is_dropped_only_if_most_articles_have_it():
    articles = [[*words, "della"] for words in wiki_of(30, 200)]
    articles[0].append("città")
    assert function_words.for_language("it", articles) & {"il", "della", "città"} == {"il", "della"}


def test_no_filter_takes_the_subjects_of_a_tiny_wiki():
    assert not function_words.most_frequent(wiki_of(3, 400)) and not function_words.widespread(wiki_of(3, 400))
