"""The spelling of BBCode's tags and their arguments."""

import re

from markdown_it.common.utils import unescapeAll

# Every repeat is bounded, so that a run of unfinished tags costs no more than its length.
QUOTED = r"""["“”„](?>(?:\\.|[^"“”\\\n]){0,300})["“”]"""
_BARE = r"(?>(?:\\.|\[[^\[\]/\n]{0,20}\]|[^\[\]\\\n]){0,300})"
ARGUMENT = rf"(?: ?= ?(?>(?:{QUOTED})?){_BARE}| {{1,5}}\w{{1,12}}={_BARE}| )?"

# What each tag means, under the names that other forums give it.
_FAMILIES = {
    "b": "b",
    "i": "i",
    "u": "u",
    "url": "url",
    "s": "s strike del strikethrough strikeout",
    "vote": "vote v lynch elim eliminate",
    "unvote": "unvote uv unv unlynch",
    "quote": "quote q blockquote",
    "spoiler": "spoiler details ispoiler spoilers spoil sblock hide hidden blur collapse",
    "code": "code icode inlinecode php html pre tt",
    "plain": "plain noparse nobbc nocode",
    "list": "list ul ol",
    "item": "* li",
    "table": "table",
    "row": "tr",
    "cell": "td th",
    "rule": "hr",
    # These change only how words look. `looks` says which of them have any effect.
    "look": "color colour size font bgcolor highlight mark glow shadow big small sub sup heading"
    " h1 h2 h3 center centre left right justify align indent user mention",
}
_FAMILY = {name: family for family, names in _FAMILIES.items() for name in names.split()}
# Any other may be a word in brackets, such as [left] or [hidden], unless the post closes it.
_OURS = "b i u url quote spoiler details code color colour size vote v * li hr"
_ALWAYS_TAGS = set(f"{_OURS} {_FAMILIES['s']} {_FAMILIES['unvote']}".split())
_CLOSING = re.compile(r"\[/([a-z][\w-]{0,29}) ?\]|</([a-z]\w{0,29})>", re.IGNORECASE)
_LINK = re.compile(r"\[([a-z]{1,30})\]\((?:https?://|/)[^\s)]{0,2000}+\)", re.IGNORECASE)


def names(*families: str) -> str:
    """A pattern for any of their names."""
    return "|".join(re.escape(name) for each in families for name in _FAMILIES[each].split())


class Vocabulary:
    """Which of the bracketed words in one post are tags."""

    def __init__(self, source: str) -> None:
        closing = _CLOSING.findall(source.lower())
        self._closed = {name for name, _ in closing} | ({"list"} if "[*]" in source else set())
        self._closed |= {"tr", "td", "th"} if "table" in self._closed else set()
        self._closed_in_html = {name for _, name in closing}

    def family(self, name: str) -> str | None:
        """None if it is not a tag, and "unknown" if it is one whose meaning we do not know."""
        name = name.lower()
        return (
            _FAMILY.get(name, "unknown") if name in _ALWAYS_TAGS or name in self._closed else None
        )

    def labels_a_link(self, tag: re.Match[str]) -> bool:
        """`[Details](/rules/)` is Markdown, unless the post closes that tag or it is a vote."""
        link = _LINK.match(tag.string, tag.start())
        name = link[1].lower() if link else ""
        return (
            bool(name) and name not in self._closed and _FAMILY.get(name) not in ("vote", "unvote")
        )

    def html_family(self, name: str) -> str | None:
        """HTML stays text, but what it strikes out is struck out."""
        name = name.lower()
        if name not in self._closed_in_html:
            return None
        return "s" if _FAMILY.get(name) == "s" else "unknown"


FORMATTING = re.compile(
    rf"\[/?(?:{names('b', 'i', 'u', 'url', 'look')})(?:=[^\[\]\n]{{0,300}})?\]", re.IGNORECASE
)
_PAIRS = {'""', "''", "“”", "””", "““", "„“", "‘’", '“"', '"”'}


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _PAIRS else text


def plain(text: str) -> str:
    """A name or title without its formatting tags and escapes."""
    return unescapeAll(unquote(FORMATTING.sub("", text)))


def value(argument: str) -> str:
    return argument.strip().removeprefix("=").strip()
