"""markdown-it, with rules for inline BBCode, addresses and mentions."""

import re
import unicodedata
from collections.abc import Iterable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from . import links, tags
from .source import normalise

# markdown-it drops whatever lies deeper than its own limit, so lists stop nesting before it.
_MAX_LIST_LEVEL = 16

_TAG = re.compile(
    r"\[(?P<close>/)?(?P<name>b|i|u|s|strike|spoiler|code|url|colou?r|size|vote|v|unvote|uv)"
    r"(?P<argument>=[^\[\]\n]{0,2000}+)? ?\]",
    re.IGNORECASE,
)
_ALIASES = {"strike": "s", "colour": "color", "v": "vote", "uv": "unvote"}
_CODE = re.compile(r"\[code\](.*?)\[/code ?\]", re.IGNORECASE)
_ADDRESS = re.compile(r"\[(url|img)\]([^\s\[\]]{1,2000}+)\[/\1\]", re.IGNORECASE)
_NOT_IN_NAME = r"\[/?(?:vote|v|unvote|uv|s|strike|spoiler|code)[\]=]|~~|\|\|"
_NAME = rf"((?>(?:\\.|\|{{3,50}}|(?!{_NOT_IN_NAME})[^\n\\]){{0,200}}))"
_VOTE = re.compile(rf"\[(?:vote|v)\]\n?{_NAME}\n?\[/(?:vote|v)\]", re.IGNORECASE)
_UNVOTE = re.compile(rf"\[(?:unvote|uv) ?/?\](?:{_NAME}\[/(?:unvote|uv)\])?", re.IGNORECASE)
_SCHEME = re.compile(r"(?<![a-z0-9])https?\Z", re.IGNORECASE)
_URL = re.compile(r"://\w(?>(?:(?!\*\*|~~)[^\s<>\[\]|`\\\"“”])*)")
_NORMAL_URL = re.compile(r"[\w:/?#&=.+~-]*", re.ASCII)
_LABEL = re.compile(r"!?\[(?>(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\]){0,100})\]\(")
# Up to the next character at which some rule could begin.
_PLAIN = re.compile(r"(?>(?:[^\n!&*:<@\[\\\]_`~]++|!(?!\[)|:(?!//))+)")


class Mentions:
    """Matches names in the source, before Markdown can take their punctuation for emphasis."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(dict.fromkeys(filter(str.strip, names)), key=len, reverse=True)
        choices = "|".join(
            "(" + "".join(map(self._spellings, normalise(name))) + ")" for name in self.names
        )
        self.pattern = re.compile(
            rf"(?<![^\W_])@(?:{choices or '(?!)'})(?!_*+[^\W_])", re.IGNORECASE
        )

    @staticmethod
    def _spellings(char: str) -> str:
        if char in "'’":
            return r"\\?['’]"
        if char in "vV":
            return "(?:v|&#86;|&#118;)"  # As `escape` writes it.
        if (bare := unicodedata.normalize("NFD", char)[0]) != char and bare.isalpha():
            return f"[{char}{bare}]"
        return re.escape(char) if char.isalnum() else r"\\?" + re.escape(char)


def tokenise(text: str, mentions: Mentions) -> list[Token]:
    return _MARKDOWN.parse(text, {"mentions": mentions})


def _push(state: StateInline, kind: str, match: re.Match[str], content: str, info: str) -> Token:
    token = state.push(kind, "", 0)
    token.content, token.markup, token.info = content, match[0], info
    state.pos = match.end()
    return token


def _push_link(state: StateInline, url: str) -> None:
    state.push("link_open", "a", 1).attrs = {"href": state.md.normalizeLink(url)}
    state.push("text_special", "", 0).content = url
    state.push("link_close", "a", -1)


def _text(state: StateInline, silent: bool) -> bool:
    """markdown-it's own rule stops at marks that only its plug-ins use, and tries every rule."""
    if not (plain := _PLAIN.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += plain[0]
    state.pos = plain.end()
    return True


def _href(typed: str) -> str:
    url = tags.unquote(typed)
    return f"http://{url}" if url.lower().startswith("www.") else url


def _bbcode(state: StateInline, silent: bool) -> bool:
    # Silent runs look for the end of a link's label, where a tag is just a pair of brackets.
    if silent or state.src[state.pos] != "[":
        return False
    where = (state.src, state.pos, state.posMax)
    if match := _CODE.match(*where):
        _push(state, "code_inline", match, match[1], "")
    elif match := _VOTE.match(*where):
        _push(state, "command", match, tags.plain(match[1]), "vote")
    elif match := _UNVOTE.match(*where):
        _push(state, "command", match, tags.plain(match[1] or ""), "unvote")
    elif (match := _ADDRESS.match(*where)) and links.allowed(_href(match[2])):
        _push_link(state, _href(match[2]))
        state.pos = match.end()
    elif match := _TAG.match(*where):
        name = _ALIASES.get(match["name"].lower(), match["name"].lower())
        url = state.md.normalizeLink(_href(tags.value(match["argument"] or "")))
        _push(state, "tag_close" if match["close"] else "tag_open", match, url, name)
    return match is not None


def _url(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or not (rest := _URL.match(state.src, state.pos, state.posMax)):
        return False
    scheme = _SCHEME.search(state.src, max(0, state.pos - 5), state.pos)
    if not scheme or not state.pending.endswith(scheme[0]):
        return False
    url = links.trim(rest[0])
    state.pending = state.pending.removesuffix(scheme[0])
    _push_link(state, scheme[0] + url)
    state.pos += len(url)
    return True


def _mention(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or state.src[state.pos] != "@":
        return False
    mentions: Mentions = state.env["mentions"]
    match = mentions.pattern.match(state.src, state.pos, state.posMax)
    if not match or not match.lastindex:
        return False
    name = mentions.names[match.lastindex - 1]
    _push(state, "mention", match, "@" + normalise(name), name)
    return True


def _link(state: StateInline, silent: bool) -> bool:
    # The cheap test spares markdown-it a deep search from every bracket in a run of them.
    if not _LABEL.match(state.src, state.pos, state.posMax):
        return False
    return rules_inline.link(state, silent) or rules_inline.image(state, silent)


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return (silent or state.level < _MAX_LIST_LEVEL) and rules_block.list_block(
        state, start, end, silent
    )


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return links.allowed(url)

    def normalizeLink(self, url: str) -> str:  # noqa: N802
        return url if _NORMAL_URL.fullmatch(url) else super().normalizeLink(url)


def _build() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False}).enable("strikethrough")
    # `blocks` has taken the quotes and code. A link definition would vanish from the post, and
    # joining text would lose which characters were escaped.
    markdown.disable(["blockquote", "code", "fence", "reference", "image", "text_join"])
    markdown.disable(["html_block", "html_inline"])
    markdown.block.ruler.at("list", _list, {"alt": ["paragraph"]})
    markdown.inline.ruler.at("text", _text)
    markdown.inline.ruler.at("link", _link)
    markdown.inline.ruler.before("link", "bbcode", _bbcode)
    markdown.inline.ruler.push("url", _url)
    markdown.inline.ruler.push("mention", _mention)
    # Rules are compiled on first use, which is not safe to race between threads.
    markdown.parse("- a", {})
    return markdown


_MARKDOWN = _build()
