import pytest

from indexer.article import Article
from indexer.stores import articles
from searchapi.access import accounts, sessions
from searchapi.related import related
from searchapi.web.app import create_app
from tests.wikis import client

NETWORK = "0.0.0.0"  # only told to the app: nothing here listens
WIKI, OTHER_WIKI = "https://wiki.example", "https://second.example"
FROM_WIKI = {"Origin": WIKI, "Sec-Fetch-Site": "cross-site"}
QUERY = "/api.php?action=query&format=json&formatversion=2&origin=*&piprop=thumbnail&prop=pageimages"
MORE_LIKE = "&generator=search&gsrnamespace=0&gsrlimit=3&gsrsearch=morelike:"
QUESTIONS = {"/api/v1/check": {"text": "Report a lost laptop."}, "/mediawiki/duplicates": {"titles": ["VPN"]}}


def pages(asker, query):
    return asker.get(QUERY + query).json["query"]["pages"]


def test_the_routes_for_wikis_are_off_until_switched_on(open_sample):
    asker = client(open_sample())
    assert asker.get(f"{QUERY}&titles=VPN").status_code == 404
    assert asker.get("/mediawiki/gadget.js").status_code == 404
    assert asker.post("/api/v1/check", json={"text": "a"}, headers=FROM_WIKI).status_code == 403


def test_more_like_gives_the_related_articles_in_order_with_no_login(open_sample):
    wiki = open_sample(related_articles_api=True)
    asker = create_app(wiki, NETWORK).test_client()
    expected = related(wiki.index, articles.find(wiki.index.catalog, "Annual leave"), 3)
    assert len(expected) == 3
    assert pages(asker, f"{MORE_LIKE}Annual_leave") == [{"title": each.title} for each in expected]
    assert pages(asker, f"{MORE_LIKE}No_such_page") == []
    for reply in (asker.get(f"{QUERY}&titles=VPN"), asker.options("/api.php")):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in reply.headers


def test_curated_pages_keep_their_order_and_get_only_a_first_sentence_without_tags(open_sample):
    wiki = open_sample(related_articles_api=True)
    wiki.write([Article("a", "Write <b> for bold. The rest is private.", "Bold"), Article("b", "word " * 99, "Long")])
    asker, text = client(wiki), "Write ‹b› for bold."
    assert pages(asker, "|description&titles=Not_indexed|bold|<img>") == [
        {"title": "Not indexed", "missing": True},
        {"title": "Bold", "description": text},
    ]
    assert pages(asker, "|extracts&titles=%1FBold") == [{"title": "Bold", "extract": text}]
    assert pages(asker, "|pageprops|revisions&titles=Bold") == [{"title": "Bold", "pageprops": {"description": text}}]
    assert len(pages(asker, "|description&titles=Long")[0]["description"]) <= 201


def test_more_like_keeps_to_the_namespaces_asked_for(open_sample):
    wiki = open_sample(related_articles_api=True)
    wiki.write(
        [
            Article(
                "a", "Book annual leave in the calendar; unused holiday days expire.", "Help:Days", namespace="Help"
            ),
            Article("b", "The calendar shows the holiday rota and who covers the desk.", "Help:Rota", namespace="Help"),
        ]
    )
    asker = client(wiki)
    main = [page["title"] for page in pages(asker, f"{MORE_LIKE}Help:Days")]
    assert len(main) == 3 and "Help:Rota" not in main
    assert pages(asker, f"{MORE_LIKE}Help:Days".replace("gsrnamespace=0", "gsrnamespace=12")) == [
        {"title": "Help:Rota"}
    ]


def test_any_other_request_gets_an_error_in_mediawikis_shape(open_sample):
    asker = client(open_sample(related_articles_api=True))
    too_many = "|".join(map(str, range(51)))
    for query in ("", "&generator=search&gsrsearch=salary", f"&gsrlimit=x{MORE_LIKE}VPN", f"&titles={too_many}"):
        assert set(asker.get(QUERY + query).json["error"]) == {"code", "info"}


def test_new_pages_are_marked_with_their_best_duplicate(open_sample):
    asker = client(open_sample())
    titles = ["Shipping firmware", "shipping Firmware", "Fire safety", "Not indexed"]
    (marked,) = asker.post("/mediawiki/duplicates", json={"titles": titles}).json["results"]
    assert (marked["title"], marked["duplicate"]["title"]) == ("Shipping firmware", "Release checklist")
    assert asker.post("/mediawiki/duplicates", json={"titles": "VPN"}).status_code == 400


def test_a_listed_wiki_may_ask_its_two_questions_and_nothing_else(open_sample):
    asker = client(open_sample(wiki_origins=WIKI))
    for path, body in QUESTIONS.items():
        for reply in (asker.options(path, headers=FROM_WIKI), asker.post(path, json=body, headers=FROM_WIKI)):
            assert reply.status_code < 300
            assert reply.headers["Access-Control-Allow-Origin"] == WIKI
        assert asker.post(path, json=body, headers={"Origin": f"{WIKI}.other.example"}).status_code == 403
    assert asker.delete("/api/v1/articles/1", headers=FROM_WIKI).status_code == 403
    assert "Access-Control-Allow-Origin" not in asker.get("/api/v1/pairs", headers=FROM_WIKI).headers


@pytest.mark.parametrize("path", QUESTIONS)
def test_a_gadget_key_opens_only_those_questions_for_one_wiki_until_logout(open_sample, quick_hashes, path):
    wiki = open_sample(wiki_origins=f"{WIKI},{OTHER_WIKI}")
    catalog, app = wiki.index.catalog, create_app(wiki, NETWORK)
    accounts.add(catalog, "Ana", "a long password", "write")
    editor, gadget = app.test_client(), app.test_client()
    editor.post("/login", data={"name": "Ana", "password": "a long password"})
    assert editor.post("/mediawiki/connect?origin=https://other.example").status_code == 400
    assert editor.post(f"/mediawiki/connect?origin={WIKI}", headers=FROM_WIKI).status_code == 403
    key = editor.post(f"/mediawiki/connect?origin={WIKI}").text.partition('data-key="')[2].partition('"')[0]
    with_key = FROM_WIKI | {"Authorization": f"Bearer {key}"}

    def ask(asker, headers):
        return asker.post(path, json=QUESTIONS[path], headers=headers).status_code

    assert ask(gadget, with_key) == 200
    assert ask(gadget, FROM_WIKI) == ask(editor, FROM_WIKI) == ask(gadget, with_key | {"Origin": OTHER_WIKI}) == 401
    assert gadget.get("/api/v1/pairs", headers=with_key).status_code == 401
    gadget.set_cookie("mergewise_session", key)
    assert gadget.get("/api/v1/pairs").status_code == 401
    assert sessions.gadget_key(catalog, key, OTHER_WIKI) is None
    editor.post("/logout")
    assert ask(gadget, with_key) == 401
