"""What a template is for, judged by its name. A dump does not say, and templates are never expanded."""

import re
from enum import Enum, auto
from functools import lru_cache

from indexer.text.wikitext.marks import BAR


class Kind(Enum):
    UNKNOWN = auto()
    CLUTTER = auto()
    CITATION = auto()
    FOOTNOTE = auto()
    REFERENCE_LIST = auto()
    SEE_ALSO = auto()
    DISAMBIGUATION = auto()
    MERGE_TO = auto()
    MERGE_FROM = auto()
    MERGE_WITH = auto()
    DELETION = auto()
    INFOBOX = auto()
    QUANTITY = auto()
    DATE = auto()
    FIRST = auto()
    LAST = auto()
    LINK = auto()
    PROSE = auto()


# The first pattern that matches the whole lower-case name wins.
_PATTERNS = {
    Kind.MERGE_TO: r"(?:afd-|being )?merg(?:ed?|ing)[ -]?(?:in)?to|being merged|fusionar en|加筆統合",
    Kind.MERGE_FROM: r"(?:afd-|being )?merg(?:ed?|ing)[ -]?from|fusionar desde",
    Kind.MERGE_WITH: (
        r"merge(?:[ -]?(?:with|multiple|sections?|portions from|disputed))?|merging|duplicate|duplication|unire"
        r"|統合提案|à fusionner|fusionar|fusão|redundanztext|samenvoegen|объединить|к объединению|integracja|合并"
    ),
    Kind.DELETION: r"afd|afdm|article for deletion.*",
    Kind.CLUTTER: (
        # Banners and inline tags
        r"(?:.*[ -])?stub|.*スタブ|(?:more|additional) (?:citations|footnotes|sources).*|unreferenced.*|unsourced.*"
        r"|ref ?improve.*|clean-?up.*|(?:multiple|article) issues|notability|orphan|n?pov(?:[ -].*)?|advert|wikify"
        r"|copy ?edit|update(?: .*)?|outdated|out of date|expand(?: .*)?|expansion|accuracy|style|deletion|delete"
        r"|move|split(?: .*)?|translateme|under construction|in ?use|original research.*|primary sources|one source"
        r"|no footnotes|blp .*|dead ?end|dead link|citation needed|cn|fact|clarify|dubious|disputed|who|when|which"
        r"|by whom|vague|.* needed|failed verification|pp(?:-.*)?|(?:good|featured) (?:article|list)|link [fg]a"
        r"|use .*(?:dates|english|spelling)|engvarb|[acimot]mbox|mbox|db-.*|proposed deletion.*|prod|uncategori[sz]ed"
        # Hatnotes
        r"|about|for|other ?(?:uses|people|places).*|redirect.*|distinguish.*|hatnote|dablink|selfref"
        r"|short description|r (?:from|to) .*"
        # Navigation and layout
        r"|.*navbox.*|.*sidebar.*|.*navigation.*|.*footer|portal.*|commons.*|sister ?project.*|authority control"
        r"|wik(?:tionary|i(?:quote|source|books|news|voyage|versity|species|data)).*|subject bar|taxonbar|persondata"
        r"|library resources.*|spoken wikipedia|s-[a-z]+|succession box|toc.*|.* toc|clear.*|-|anchors?|italic title"
        r"|lowercase.*|(?:div |multi)?col(?:[ -]?(?:begin|end|break|start|\d))?|multicol-.*|ref(?:begin|end)|cbignore"
        r"|flag ?icon.*|.. icon|in lang|ipa.*|respell|audio.*|listen|pronunciation|coord.*|location map.*|display none"
        r"|rp|r|ref|ref label|note label|webarchive|wayback|isbn2?|issn|oclc|doi|prettytable"
        r"|related articles (?:start|end)"
        # Other languages
        r"|interprogetto|bandiera|controllo di autorità|nota disambigua|torna a|avviso.*|link [va]dq|link v|noisbn"
        r"|thesaurus bncf|lingue|endmulticol|normdaten|脚注ヘルプ|要出典.*|出典の明記|リンク切れ|独自研究|更新"
        r"|otheruses|要曖昧さ回避|ウィキ.*|wd"
        r"|nadabeigts rakstīņs|belege fehlen|überarbeiten|ébauche|portail|palette.*|voir homonymes|мъниче"
    ),
    Kind.DISAMBIGUATION: (
        r"(?:[a-z -]+ )?disambiguation(?: cleanup)?|disambig|disambigua|disamb|dab|hndis|geodis|numberdis|surname"
        r"|given name|set index(?: article)?|shipindex|aimai|(?:.*の)?曖昧さ回避|begriffsklärung"
        r"|homonymie|desambigua(?:ción|ção)|неоднозначность|многозначность|пояснение"
        r"|ujednoznacznienie|消歧[义義]|zeimeibu škiršona"
    ),
    Kind.CITATION: r"cit[ae][ _].*|citation|cita|vcite .*|harv.*|sfn.*|literatur|internetquelle|ouvrage|lien web",
    Kind.FOOTNOTE: r"efn.*|refn|notetag",
    Kind.REFERENCE_LIST: r"reflist.*|references|notelist.*|nūruodis",
    Kind.SEE_ALSO: r"main(?: article)?|see ?also|see|further(?: information)?|details|related|vedi anche|hauptartikel",
    Kind.INFOBOX: r"infobox.*|.*(?:taxo|species|chem|drug|geo)box.*|基礎情報.*|infoskreine.*|ficha de .*",
    Kind.QUANTITY: r"convert|cvt",
    Kind.DATE: r"(?:birth|death|start|end|film|release)[ -](?:date|year).*|dts|bda|dob|date|as of",
    Kind.FIRST: (
        r"lang-.*|flag(?:country|u)?|abbr|tooltip|nowrap|nobr|small|big|val|visible anchor|vanchor|url|ruby"
        r"|citation needed span|citazione necessaria|chiarire|読み仮名"
    ),
    Kind.LAST: r"lang|rtl-lang|transl|transliteration|script|(?:font ?)?colou?r|legend|sort|resize|langwithname",
    Kind.LINK: r"ill|interlanguage link.*|仮リンク",
    Kind.PROSE: r"bio|(?:block|c|pull )?quote|quotation|citazione|nihongo.*",
}
_KINDS = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items()))
_LONGEST_NAME = 60

# Names that mean something else on other wikis.
_LOCAL = {
    ("it", "u"): Kind.MERGE_WITH,
    **{("it", name): Kind.CLUTTER for name in (*"acefloprstw", "nn", "...", "organizzare", "aggiornare", "en", "de")},
    ("nl", "dp"): Kind.DISAMBIGUATION,
}

MEDIA_SUFFIX = r"\.(?:jpe?g|png|svg|gif|tiff?|og[gv]|webm|webp)"

SYMBOLS = {
    **dict.fromkeys(("nbsp", "spaces", "space", "thinsp", "sp", "br", "break", "·", "•", "dot"), " "),
    **dict.fromkeys(("snd", "spnd", "spaced ndash"), " – "),
    **{"ndash": "–", "mdash": "—", "=": "&#61;", "!": BAR, "!!": BAR * 2, "'": "&#39;", "'s": "'s"},
}


@lru_cache(maxsize=16384)
def kind_of(name: str, language: str) -> Kind:
    if local := _LOCAL.get((language, name)):
        return local
    found = _KINDS.fullmatch(name[:_LONGEST_NAME])
    return Kind[found.lastgroup] if found and found.lastgroup else Kind.UNKNOWN
