"""A reviewer at the API of a wiki, who names articles by title."""

from msgspec.structs import replace

from indexer.article import Article
from indexer.stores import articles
from tests.wikis import client

BEES = """The beehives on the roof are kept by volunteers from the hardware team. Each hive is inspected on Tuesdays
between April and September. Wear the veil and gloves from the yellow locker before lifting a lid. Honey is extracted in
August and sold in the canteen for charity. A swarm must be reported to the head beekeeper at once. In winter the
colonies are fed fondant and treated against varroa mites."""
COPIES = ["Beehives", "Roof beehives", "Keeping the beehives"]


def copies():
    endings = "New keepers are welcome.", "The smoker hangs by the door.", "Queens are marked with paint."
    return [
        Article(f"bees/{n}", f"{BEES} {end}", title) for n, (title, end) in enumerate(zip(COPIES, endings, strict=True))
    ]


class Desk:
    def __init__(self, wiki):
        self.wiki, self.client = wiki, client(wiki)

    def get(self, path, **query):
        reply = self.client.get(f"/api/v1/{path}", query_string=query)
        assert reply.status_code == 200, reply.text
        return reply.json if reply.is_json else reply.text

    def post(self, path="", status=200, **body):
        """The reply or, where an error is expected, its message."""
        reply = self.client.post(f"/api/v1/verdicts{path}", json=body)
        assert reply.status_code == status, reply.text
        return reply.json if status == 200 else reply.json["error"]["message"]

    def decide(self, source, target, verdict, status=200, **more):
        return self.post(status=status, source=source, target=target, verdict=verdict, **more)

    def queue(self, **query):
        pairs = self.get("pairs", limit=1000, **query)["results"]
        return {frozenset((pair["source"]["title"], pair["target"]["title"])): pair for pair in pairs}

    def waits(self, *titles):
        return frozenset(titles) in self.queue(min_score=0)

    def duplicates(self, title, **query):
        return [each["title"] for each in self.get("duplicates", id=title, min_score=0, **query)["results"]]

    def states(self):
        return [(each["verdict"], each["state"]) for each in self.get("verdicts")["results"]]

    def article(self, title):
        catalog = self.wiki.index.catalog
        return articles.load(catalog, [articles.find(catalog, title).key])[0].article

    def edit(self, name, **changes):
        self.wiki.write([replace(self.article(name), **changes)])
