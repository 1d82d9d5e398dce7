"""Writing tokens and runs as HTML, and checking the result."""

from collections.abc import Iterator
from html import escape

import nh3
from markdown_it.token import Token

from . import links
from .runs import Run, Span

_SPANS = {
    "b": ("<strong>", "</strong>"),
    "i": ("<em>", "</em>"),
    "u": ("<u>", "</u>"),
    "s": ("<s>", "</s>"),
    "spoiler": ('<span class="spoiler" tabindex="0">', "</span>"),
    "url": ('<a href="{}">', "</a>"),
}
_RUNS = {
    "code": "<code>{}</code>",
    "mention": '<span class="mention">{}</span>',
    "command": '<strong class="command">{}</strong>',
    "break": "<br>\n",
}
_CLEANER = nh3.Cleaner(
    tags={"p", "br", "hr", "ul", "ol", "li", "pre", "code", "blockquote", "cite", "details"}
    | {"summary", "strong", "em", "u", "s", "span", "a"},
    attributes={"*": set(), "a": {"href"}, "ol": {"start"}},
    tag_attribute_values={"span": {"tabindex": {"0"}}, "pre": {"tabindex": {"0"}}},
    allowed_classes={
        "p": {"heading"},
        "strong": {"command"},
        "span": {"spoiler", "mention"},
        "details": {"spoiler"},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def clean(html: str) -> str:
    """The last line of defence: everything above already escapes what users type."""
    return _CLEANER.clean(html)


def link(url: str, text: str) -> str:
    return f'<a href="{escape(url)}">{escape(text)}</a>'


def block(token: Token) -> str:
    if token.hidden:
        return ""
    if token.type == "heading_open":
        return '<p class="heading">'
    if token.nesting < 0:
        return "</p>\n" if token.type == "heading_close" else f"</{token.tag}>\n"
    if "start" in token.attrs:
        return f'<ol start="{token.attrs["start"]}">'
    return f"<{token.tag}>"


def inline(runs: list[Run], bare: links.BareLinks) -> str:
    html: list[str] = []
    opened: list[Span] = []
    for run in runs:
        if run.kind in {"open", "close"} and not run.text:
            continue
        wanted = [span for span in run.spans if span.style in _SPANS]
        while opened != wanted[: len(opened)]:
            html.append(_SPANS[opened.pop().style][1])
        html += (_SPANS[span.style][0].format(escape(span.href)) for span in wanted[len(opened) :])
        opened = wanted
        if run.kind == "text" and all(span.style != "url" for span in opened):
            html += _linked(run.text, bare)
        else:
            text = run.typed if run.kind == "tag" else run.text
            html.append(_RUNS.get(run.kind, "{}").format(escape(text)))
    html += (_SPANS[span.style][1] for span in reversed(opened))
    return "".join(html)


def _linked(text: str, bare: links.BareLinks) -> Iterator[str]:
    at = 0
    for start, end, url in bare.find(text):
        yield escape(text[at:start]) + link(url, text[start:end])
        at = end
    yield escape(text[at:])
