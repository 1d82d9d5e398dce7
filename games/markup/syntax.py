"""markdown-it, with rules for inline BBCode, addresses and mentions."""

import re
import unicodedata
from collections.abc import Iterable

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from . import links, looks, tags
from .source import normalise

# markdown-it drops whatever lies deeper than its own limit, so lists stop nesting before it.
_MAX_LIST_LEVEL = 16

_TAG = re.compile(
    r"\[(?P<close>/)?(?P<name>[a-z][\w-]{0,29})"
    r"(?P<argument>(?:=| \w{1,12}=)[^\[\]\n]{0,2000}+)? ?\]",
    re.IGNORECASE,
)
_HTML_TAG = re.compile(
    r"<(?P<close>/)?(?P<name>[a-z]\w{0,29})(?: [^<>\n]{0,300}+)?>", re.IGNORECASE
)
_CODE = re.compile(rf"\[({tags.names('code', 'plain')})\](.*?)\[/\1 ?\]", re.IGNORECASE)
_ADDRESS = re.compile(r"\[(url|img)\]([^\s\[\]]{1,2000}+)\[/\1\]", re.IGNORECASE)
_VOTES, _UNVOTES = tags.names("vote"), tags.names("unvote")
_NOT_IN_NAME = rf"\[/?(?:{tags.names('vote', 'unvote', 's', 'spoiler', 'code')})[\]=]|~~|\|\|"
_NAME = rf"((?>(?:\\.|\|{{3,50}}|(?!{_NOT_IN_NAME})[^\n\\]){{0,200}}))"
_VOTE = re.compile(rf"\[(?:{_VOTES})\]\n?{_NAME}\n?\[/(?:{_VOTES})\]", re.IGNORECASE)
_UNVOTE = re.compile(rf"\[(?:{_UNVOTES}) ?/?\](?:{_NAME}\[/(?:{_UNVOTES})\])?", re.IGNORECASE)
_SCHEME = re.compile(r"(?<![a-z0-9])https?\Z", re.IGNORECASE)
_URL = re.compile(r"://\w(?>(?:(?!\*\*|~~)[^\s<>\[\]|`\\\"“”])*)")
_NORMAL_URL = re.compile(r"[\w:/?#&=.+~-]*", re.ASCII)
_LABEL = re.compile(r"!?\[(?>(?:[^\[\]\\]++|\\.|\[[^\[\]]*+\]){0,100})\]\((?!\s*+\))")
# Up to the next character at which some rule could begin.
_PLAIN = re.compile(r"(?>(?:[^\n!&*:<@\[\\\]_`~]++|!(?!\[)|:(?!//))+)")
# "+ 1" and "- 1" agree and disagree, unless there are more items.
_SCORE = re.compile(r"[-+] [0-9]{1,9}[.!]*+[ \t]*+(?!\s*+[-+] )$", re.MULTILINE)
# But "## Vote Bob" in tags is a vote, which as a heading would only be asked about.
_DRESSED_HEADING = re.compile(
    rf"^ {{0,3}}(?P<tags>(?:\[(?:{tags.names('look', 'b', 'i', 'u')})(?:=[^\[\]\n]{{0,200}})?\] ?)"
    r"{1,10}+)(?P<marks>#{1,6} )(?! *(?:\[/|$|vote\b(?! count)))",
    re.IGNORECASE | re.MULTILINE,
)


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


def tokenise(text: str, mentions: Mentions, vocabulary: tags.Vocabulary) -> list[Token]:
    def marks_first(line: re.Match[str]) -> str:
        """Markdown sees a heading only at the start of a line, and not after [center]."""
        are_tags = all(vocabulary.family(tag["name"]) for tag in _TAG.finditer(line["tags"]))
        return line["marks"] + line["tags"] if are_tags else line[0]

    text = _DRESSED_HEADING.sub(marks_first, text)
    return _MARKDOWN.parse(text, {"mentions": mentions, "vocabulary": vocabulary})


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
    tag = _TAG.match(*where)
    if tag and state.env["vocabulary"].labels_a_link(tag):
        return False
    family = state.env["vocabulary"].family(tag["name"]) if tag else None
    if family in ("code", "plain") and (match := _CODE.match(*where)):
        _push(state, "code_inline" if family == "code" else "text_special", match, match[2], "")
    elif match := _VOTE.match(*where):
        _push(state, "command", match, tags.plain(match[1]), "vote")
    elif match := _UNVOTE.match(*where):
        _push(state, "command", match, tags.plain(match[1] or ""), "unvote")
    elif (match := _ADDRESS.match(*where)) and links.allowed(_href(match[2])):
        _push_link(state, _href(match[2]))
        state.pos = match.end()
    elif family and (match := tag):
        _push_tag(state, tag, family, _href(tags.value(tag["argument"] or "")))
    return match is not None


def _html(state: StateInline, silent: bool) -> bool:
    tag = None if silent else _HTML_TAG.match(state.src, state.pos, state.posMax)
    if not tag or not (family := state.env["vocabulary"].html_family(tag["name"])):
        return False
    _push_tag(state, tag, family, "")
    return True


def _push_tag(state: StateInline, tag: re.Match[str], family: str, href: str) -> None:
    if family in ("table", "row", "cell", "rule"):  # `blocks` has taken those that are in place.
        family = "unknown"
    url = state.md.normalizeLink(href) if family == "url" else ""
    token = _push(state, "tag_close" if tag["close"] else "tag_open", tag, url, family)
    # A tag of these families is closed only by its own name.
    own_name = family in ("look", "unknown")
    token.meta = {"pair": tag["name"].lower().replace("colour", "color") if own_name else family}
    token.meta["look"] = (
        looks.of_tag(tag["name"], tag["argument"] or "") if family == "look" else ""
    )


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
    if not state.level and _SCORE.match(state.src, state.bMarks[start]):
        return False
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
    markdown.inline.ruler.push("html", _html)
    markdown.inline.ruler.push("url", _url)
    markdown.inline.ruler.push("mention", _mention)
    # Rules are compiled on first use, which is not safe to race between threads.
    markdown.parse("- a", {})
    return markdown


_MARKDOWN = _build()
