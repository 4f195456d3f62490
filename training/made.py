"""Wikis made from the labelled ones, so that the model meets every kind of case and can lean on no accident.

The accidents: twins share a title, and one is ten times shorter; only the technical wikis have links; no labelled wiki
is small; none holds plain copies, or several of one page.
"""

import dataclasses
import itertools
import re
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from indexer.article import Article
from indexer.text.parse import parse
from training.wikis import LabelledWiki, Merge

Neighbours = Callable[[str], Sequence[str]]

_SENTENCE = re.compile(r"(?<=[.!?]) +|(?<=\n)")
_SUFFIXES = ("overview", "guide", "notes", "basics", "history", "explained", "(old)", "(new)", "(draft)", "FAQ")
_UNRELATED = ("getting", "started", "quick", "reference", "team", "page", "summary", "working", "details", "setup")


def untitled(wiki: LabelledWiki) -> LabelledWiki:
    return dataclasses.replace(wiki, articles=[replace(article, title="") for article in wiki.articles])


def part_of(wiki: LabelledWiki, neighbours: Neighbours, size: int, merge_share: float, random: Random) -> LabelledWiki:
    """About `size` articles, drawn in clumps so that series and near misses come along."""
    chosen: dict[str, None] = {}
    for merge in random.sample(wiki.merges, min(len(wiki.merges), int(size * merge_share + random.random()))):
        chosen |= dict.fromkeys([merge.source, merge.target])
    clump = random.choice((1, 3, 8, 30) if size < 1000 else (8,))
    while len(chosen) < size:
        article = (
            random.choice(list(chosen))
            if chosen and size < 100 and random.random() < 0.5
            else random.choice(wiki.articles).id
        )
        for _ in range(min(random.randint(1, 2 * clump), size - len(chosen))):
            chosen[article] = None
            article = random.choice(neighbours(article) or [article])
    return LabelledWiki(
        f"{wiki.name}, part",
        [article for article in wiki.articles if article.id in chosen],
        [merge for merge in wiki.merges if merge.source in chosen and merge.target in chosen],
        wiki.unjudged,
        wiki.weight,
        wiki.origin,
    )


def _another_title(article: Article, text: str, random: Random, *, is_copy: bool = False) -> str:
    """What a second author might have called the page. One who numbers or qualifies a title knows the first page."""
    title, words = article.title.split(), re.findall(r"\w{4,}", text[:400]) or ["Page"]
    if not title:
        return ""
    options = [
        f"{article.title} {random.choice(_SUFFIXES)}",
        random.choice([f"{article.title} ({random.choice(words)})", f"{article.title} 2"]),
        " ".join([random.choice(words), *random.sample(title, max(1, len(title) - 1))]),
        " ".join(random.sample(words, min(len(words), random.randint(1, 3)))),
        " ".join(text.split()[: random.randint(1, 5)]),
        " ".join(random.sample(_UNRELATED, 2)).capitalize(),
    ]
    return random.choices(options, (2, 1.3 if is_copy else 0.1, 2, 2, 2, 1))[0][:200]


def as_real_duplicates(wiki: LabelledWiki, random: Random) -> None:
    """Give twins different titles, many of them similar lengths, and some a third page on their subject."""
    by_id = {article.id: article for article in wiki.articles}
    for number, merge in enumerate(list(wiki.merges)):
        source, target = by_id[merge.source], by_id[merge.target]
        later = _SENTENCE.split(target.text[3 * len(source.text) :])[1:]
        if len(later) > 5 and random.random() < 0.2:
            opening = random.choice([source, target]).text.split()[:12]
            text = " ".join(
                [*(word for word in opening if random.random() < 0.8), *random.sample(later, min(len(later), 12))]
            )
            by_id[f"{target.id}*"] = Article(f"{target.id}*", text, _another_title(target, text, random))
            wiki.merges += [Merge(f"{target.id}*", page.id, "third page", 0.5, merge.fold) for page in (source, target)]
        if random.random() < 0.6:
            sentences, length = _SENTENCE.split(target.text), len(source.text) * random.uniform(0.5, 2)
            ends = itertools.accumulate(map(len, sentences), initial=0)
            target = replace(
                target, text=" ".join(each for each, at in zip(sentences, ends, strict=False) if at < length)
            )
            longer = len(target.text) > len(source.text)
            wiki.merges[number] = Merge(source.id, target.id, merge.kind, 0.8 if longer else 0.2, merge.fold)
        renamed, kept = random.sample([source, target], 2)
        by_id[kept.id] = kept
        by_id[renamed.id] = replace(renamed, title=_another_title(renamed, renamed.text, random))
    wiki.articles = list(by_id.values())


def link_mentions(wiki: LabelledWiki, random: Random) -> None:
    """Link most mentions of another page's title, as editors do. Authors of duplicates rarely know of each other."""
    titles = {article.title.lower(): article.id for article in wiki.articles}
    unaware = {frozenset((merge.source, merge.target)) for merge in wiki.merges if random.random() < 0.8}
    for number, article in enumerate(wiki.articles):
        words = re.findall(r"[\w'-]+", article.text[:6000].lower())
        phrases = (" ".join(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3))
        mentions = dict.fromkeys(phrase for phrase in phrases if phrase in titles and len(phrase) > 3)
        links = [
            name for name in mentions if random.random() < 0.6 and frozenset((article.id, titles[name])) not in unaware
        ]
        wiki.articles[number] = replace(article, links=tuple(links))


def without_links(wiki: LabelledWiki) -> None:
    wiki.articles = [Article(article.id, parse(article).text, article.title) for article in wiki.articles]


def _edited(text: str, random: Random) -> str:
    """A copy as it looks after a while: sentences gone or moved, words changed, the end cut off, or nothing."""
    sentences, style = [each for each in _SENTENCE.split(text) if each.strip()], random.random()
    if style < 0.3 and len(sentences) > 3:
        loss = random.uniform(0.05, 0.4)
        sentences = [each for each in sentences if random.random() > loss] or sentences
    elif style < 0.4 and len(sentences) > 3:
        sentences = sentences[: random.randint(len(sentences) // 3 + 1, len(sentences))]
    elif style < 0.5:
        sentences = sentences[:1] + random.sample(sentences[1:], len(sentences[1:]))
    elif style < 0.65 and len(text) > 500:
        loss = random.uniform(0.02, 0.15)
        sentences = [" ".join(word for word in each.split(" ") if random.random() > loss) for each in sentences]
    elif style < 0.75 and len(sentences) > 2:
        sentences = sentences[:-1]
    elif style < 0.87 and len(text) > 250:
        sentences = [text[: int(len(text) * random.uniform(0.7, 0.97))]]
    text = " ".join(sentences)
    return " ".join(text.split()) if random.random() < 0.4 else text


def plant_copies(wiki: LabelledWiki, share: float, in_series: Callable[[str], bool], random: Random) -> None:
    """Add copies of whole pages, sometimes many of one, and passages pasted into pages of their own."""
    labelled = {page for merge in wiki.merges for page in (merge.source, merge.target)}
    free = [article for article in wiki.articles if article.id not in labelled and len(article.text) > 120]
    random.shuffle(free)
    pools = [
        free,
        [each for each in free if in_series(each.id)] or free,
        [each for each in free if len(each.text) > 4000] or free,
    ]
    for _ in range(int(len(free) * share + random.random()) if free else 0):
        kind = random.choices(("copy", "copy in series", "passage"), (3, 2, 2))[0]
        original = random.choice(pools[("copy", "copy in series", "passage").index(kind)])
        if original.id in labelled:
            continue
        labelled.add(original.id)
        document = parse(original)
        if kind == "passage" and len(document.text) > 2000:
            lines = document.text.split("\n")
            lines, length = (
                lines[random.randrange(max(1, len(lines) - 3)) :],
                random.uniform(500, min(3000, len(document.text) / 2)),
            )
            ends = itertools.accumulate(map(len, lines), initial=0)
            passage = "\n".join(line for line, at in zip(lines, ends, strict=False) if at < length)
            texts = [_edited(passage, random)] if len(passage) > 400 else []
        else:
            texts = [
                _edited(document.text, random) for _ in range(random.choices((1, 2, 3, 5, 20), (70, 12, 12, 5, 1))[0])
            ]
        links = tuple(document.links) if kind != "passage" and random.random() < 0.7 else ()
        copies = [
            Article(f"{original.id}+{n}", text, _another_title(original, text, random, is_copy=True), links=links)
            for n, text in enumerate(texts)
        ]
        if len(document.text) > 600 and random.random() < 0.05:
            wiki.articles[wiki.articles.index(original)] = replace(original, title=f"{original.title} 1")
            copies = [replace(copy, title=f"{original.title} {n}") for n, copy in enumerate(copies, 2)]
        wiki.articles += copies
        for copy in copies:
            wiki.merges.append(
                Merge(copy.id, original.id, kind, 0.5 if len(copy.text) > 0.97 * len(document.text) else 0.95)
            )
        wiki.merges += [Merge(a.id, b.id, "fellow copy", 0.5) for a, b in itertools.combinations(copies, 2)]
