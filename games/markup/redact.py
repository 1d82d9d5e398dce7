"""Taking the quotes of hidden posts out of a post."""

import re
from collections.abc import Callable, Collection
from html import unescape

from . import tags
from .headers import quote_ref
from .post import parse
from .source import escape
from .text import split_text
from .values import MarkupError, QuoteRef

TRACE = "This quoted a post that the host has hidden."

# Users' text cannot match these, since its angle brackets were escaped when it was posted.
_HTML = re.compile(r'<blockquote>(?:<cite><a href="(?P<about>[^"]*)")?|(?P<close></blockquote>)')
_SOURCE = re.compile(
    rf"\\.|\[quote(?P<about>{tags.ARGUMENT})\]|(?P<close>\[/quote ?\])", re.IGNORECASE
)


def without_quotes(
    source: str, html: str, hidden: Collection[str], url_of: Callable[[QuoteRef], str]
) -> tuple[str, str]:
    """`hidden` holds the addresses of hidden posts, and `url_of` gives that of a quoted one."""
    shown = _cut(html, _HTML, hidden.__contains__, f"<blockquote><p>{TRACE}</p></blockquote>")
    if shown == html:
        return source, html
    typed = _cut(
        source,
        _SOURCE,
        lambda argument: url_of(quote_ref(argument)) in hidden,
        f"[quote]\n{TRACE}\n[/quote]",
    )
    # Code can hold tags that only the parser sees through. Plain words are then the safe copy.
    if not _says_no_more(typed, shown):
        typed = escape(unescape(re.sub("<[^>]*>", "", shown)))
    return typed, shown


def _cut(text: str, pattern: re.Pattern[str], is_hidden: Callable[[str], bool], trace: str) -> str:
    kept, at, depth = [], 0, 0
    for tag in pattern.finditer(text):
        if tag[0].startswith("\\"):
            continue
        if depth:
            depth += -1 if tag["close"] else 1
            at = tag.end()
        elif not tag["close"] and is_hidden(tag["about"] or ""):
            kept += [text[at : tag.start()], trace]
            depth = 1
    return "".join(kept) + ("" if depth else text[at:])


def _says_no_more(source: str, html: str) -> bool:
    try:
        own, quoted = split_text(parse(source, commands=False).html)
    except MarkupError:
        return False
    allowed = {line for lines in split_text(html) for line in lines}
    return allowed.issuperset([*own, *quoted])
