"""Writing tokens and runs as HTML, and checking the result."""

from collections.abc import Iterator
from html import escape

import nh3
from markdown_it.token import Token

from . import emoji_names, links, looks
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
    | {"summary", "strong", "em", "u", "s", "span", "a", "div", "table", "tbody", "tr", "th"}
    | {"td"},
    attributes={"*": set(), "a": {"href"}, "ol": {"start"}},
    tag_attribute_values={tag: {"tabindex": {"0"}} for tag in ("span", "pre", "div")},
    allowed_classes={
        "p": looks.HEADINGS,
        "div": {"sideways"},
        "th": looks.ALIGNMENTS,
        "td": looks.ALIGNMENTS,
        "strong": {"command"},
        "span": {"spoiler", "mention"} | looks.INKS | looks.ALIGNMENTS | looks.HEADINGS,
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
    """The edge of a list or an item, or a rule."""
    if token.nesting < 0:
        return f"</{token.tag}>\n"
    if "start" in token.attrs:
        return f'<ol start="{token.attrs["start"]}">'
    return f"<{token.tag}>"


def paragraph(opening: Token, html: str) -> str:
    """A heading is no <h2>, which only a notice has."""
    if opening.hidden or not html.strip():
        return html
    if opening.type != "heading_open":
        return f"<p>{html}</p>\n"
    if opening.markup == "-":  # People who type a line of dashes under their words mean a rule.
        return f"<p>{html}</p>\n<hr>"
    return f'<p class="{looks.heading(int(opening.tag[1]))}">{html}</p>\n'


def cell(html: str, alignment: str, *, heads: bool) -> str:
    tag = "th" if heads and html.strip() else "td"
    return f'<{tag} class="{alignment}">{html}</{tag}> ' if alignment else f"<{tag}>{html}</{tag}> "


def inline(runs: list[Run], bare: links.BareLinks) -> str:
    html: list[str] = []
    opened: list[Span | str] = []
    shown = [run for run in runs if run.text or run.kind not in {"open", "close"}]
    for at, run in enumerate(shown):
        wanted = _wrappers(run)
        while opened != wanted[: len(opened)]:
            html.append(_edges(opened.pop())[1])
        html += (_edges(each)[0] for each in wanted[len(opened) :])
        opened = wanted
        if run.kind == "break" and _borders_a_block(shown, at):
            html.append("\n")
        elif run.kind == "text" and all(span.style != "url" for span in run.spans):
            html += _linked(run.text, bare)
        else:
            text = run.typed if run.kind == "tag" else run.text
            html.append(_RUNS.get(run.kind, "{}").format(escape(text)))
    html += (_edges(each)[1] for each in reversed(opened))
    return "".join(html)


def _wrappers(run: Run) -> list[Span | str]:
    """Outermost first, so that no colour cuts a spoiler in two, and no link a centred line."""
    spans: list[Span | str] = [span for span in run.spans if span.style in _SPANS]
    if not run.looks:
        return spans
    # A counted vote and a link keep the colours that they are known by.
    has_its_own = run.kind == "command" or any(span.style == "url" for span in run.spans)
    inks = [look for look in run.looks if look in looks.INKS and not has_its_own]
    return [*_blocks(run), *spans, *inks]


def _blocks(run: Run) -> list[str]:
    return sorted(look for look in run.looks if look not in looks.INKS)


def _borders_a_block(runs: list[Run], at: int) -> bool:
    """A block has lines of its own, so a break there would add an empty one."""
    sides = (_blocks(runs[near]) if 0 <= near < len(runs) else [] for near in (at - 1, at + 1))
    return any(side != _blocks(runs[at]) for side in sides)


def _edges(wrapper: Span | str) -> tuple[str, str]:
    if isinstance(wrapper, str):
        return f'<span class="{wrapper}">', "</span>"
    opening, closing = _SPANS[wrapper.style]
    return opening.format(escape(wrapper.href)), closing


def _linked(text: str, bare: links.BareLinks) -> Iterator[str]:
    at = 0
    for start, end, url in bare.find(text):
        yield words(text[at:start]) + link(url, text[start:end])
        at = end
    yield words(text[at:])


def words(text: str) -> str:
    """Emoji are put in last of all, so that they cannot change what a vote names."""
    return escape(emoji_names.replace(text))
