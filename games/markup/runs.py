"""Turning Markdown's and BBCode's inline tokens into runs of text that know their styles.

Tags need not nest properly, and BBCode's may span paragraphs, so a run lists the spans that cover
it instead of sitting in a tree.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from markdown_it.token import Token

from . import links, looks

RunKind = Literal[
    "text", "literal", "code", "mention", "tag", "command", "broken", "open", "close", "break"
]

_STYLES = {"strong": "b", "em": "i", "s": "s", "link": "url"}
_PLAIN: dict[str, RunKind] = {"code_inline": "code", "mention": "mention", "command": "tag"}
_NEVER_PAIRED = {"vote", "unvote", "code", "plain"}  # Whole ones have already become single tokens.
# Only a pair of bars marks a spoiler: a longer row is text, and may be a name.
_BARS = re.compile(r"(\|{2,})")
# Elsewhere these strike out or hide all that lies between them, even across paragraphs.
_STRAY_PAIRS = [
    (re.compile(opening), re.compile(closing))
    for opening, closing in [
        ("(?<!~)~~(?!~)", "(?<!~)~~(?!~)"),
        (r"^\|\|$", r"^\|\|$"),
        (">!", "!<"),
        ("<!--", "-->"),
    ]
]


@dataclass(eq=False, slots=True)
class Span:
    style: str
    href: str = ""
    look: str = ""  # A class from `looks`.


@dataclass(slots=True)
class Run:
    kind: RunKind
    text: str = ""
    info: str = ""  # A tag's name, or who is mentioned.
    typed: str = ""
    span: Span | None = None  # The one that this run opens or closes.
    spans: tuple[Span, ...] = ()  # Those that cover it, outermost first, one of each style.
    # The innermost of each kind. Apart from `spans`, since they have no say in what counts.
    looks: tuple[str, ...] = ()


def build(paragraphs: Sequence[Token]) -> list[list[Run]]:
    """The runs of each paragraph of one quote, spoiler or post."""
    result = [list(_flatten(paragraph.children or ())) for paragraph in paragraphs]
    for runs in result:
        _pair_bars(runs)
    _pair_tags(result)
    _cover_strays(result)
    _cover(result)
    _dress(result)
    return result


def _flatten(tokens: Sequence[Token]) -> Iterator[Run]:
    opened: list[Span] = []
    for token in tokens:
        name, _, side = token.type.rpartition("_")
        if token.type == "text":
            yield from (Run("text", part) for part in _BARS.split(token.content) if part)
        elif token.info == "escape" and token.content == token.markup:
            yield Run("text", token.content)  # A backslash that escapes nothing.
        elif token.type in {"softbreak", "hardbreak"}:
            yield Run("break")
        elif token.type == "image":
            span = Span("url", str(token.attrs["src"]))
            yield Run("open", span=span)
            yield Run("literal", token.content or span.href)
            yield Run("close", span=span)
        elif name == "tag":
            href = token.content if side == "open" else ""
            span = Span(token.info, href, token.meta["look"])
            yield Run("broken", token.markup, token.meta["pair"], span=span)
        elif name in _STYLES:
            # These marks may be part of a name, as in __init__ and *star*.
            typed = token.markup if token.markup in {"*", "_", "__"} else ""
            if side == "open":
                opened.append(Span(_STYLES[name], str(token.attrs.get("href", ""))))
                yield Run("open", typed=typed, span=opened[-1])
            else:
                yield Run("close", typed=typed, span=opened.pop())
        else:
            yield Run(_PLAIN.get(token.type, "literal"), token.content, token.info, token.markup)


def _join(first: Run, last: Run, span: Span | None) -> None:
    first.kind, last.kind = "open", "close"
    if span and span.style == "unknown":
        first.typed, last.typed = first.text, last.text
    else:
        first.text = last.text = ""
    first.span = last.span = span


def _pair_bars(runs: list[Run]) -> None:
    bars = [run for run in runs if run.kind == "text" and run.text == "||"]
    for first, last in zip(bars[::2], bars[1::2], strict=False):
        _join(first, last, Span("spoiler"))


def _pair_tags(paragraphs: list[list[Run]]) -> None:
    """A BBCode tag is broken, and shown as typed, until its partner is found."""
    waiting: defaultdict[str, list[Run]] = defaultdict(list)
    for runs in paragraphs:
        # A link that spanned paragraphs would repeat its address in each of them.
        waiting["url"].clear()
        for run in runs:
            if run.kind != "broken" or run.info in _NEVER_PAIRED:
                continue
            if run.text[1] != "/":
                waiting[run.info].append(run)
            elif waiting[run.info]:
                first = waiting[run.info].pop()
                if run.info != "url" or (first.span and links.allowed(first.span.href)):
                    _join(first, run, first.span)
    for run in chain.from_iterable(paragraphs):
        if run.kind == "broken" and run.span and run.span.style == "unknown":
            run.kind = "text"


def _cover_strays(paragraphs: list[list[Run]]) -> None:
    """They stay as typed. Like a tag that we do not know, they only put a vote in doubt."""
    texts = [run for runs in paragraphs for run in runs if run.kind == "text"]
    for opening, closing in _STRAY_PAIRS:
        edges: dict[int, Run] = {}
        first: Run | None = None
        for run in texts:
            if first and closing.search(run.text):
                span = Span("unknown")
                edges |= {id(first): Run("open", span=span), id(run): Run("close", span=span)}
                first = None
            elif (found := opening.search(run.text)) and not closing.search(run.text, found.end()):
                first = run
        if edges:
            for runs in paragraphs:
                runs[:] = chain.from_iterable(_beside(run, edges.get(id(run))) for run in runs)


def _beside(run: Run, edge: Run | None) -> list[Run]:
    if edge is None:
        return [run]
    return [edge, run] if edge.kind == "open" else [run, edge]


def _cover(paragraphs: list[list[Run]]) -> None:
    depth: defaultdict[str, int] = defaultdict(int)
    spans: tuple[Span, ...] = ()
    for runs in paragraphs:
        for run in runs:
            if run.kind == "close" and run.span:
                depth[run.span.style] -= 1
                if not depth[run.span.style]:
                    spans = tuple(span for span in spans if span.style != run.span.style)
            run.spans = spans
            if run.kind == "open" and run.span:
                depth[run.span.style] += 1
                if depth[run.span.style] == 1:
                    spans = (*spans, run.span)


def _dress(paragraphs: list[list[Run]]) -> None:
    # For each kind of look, its open spans in order.
    opened: defaultdict[str, dict[Span, None]] = defaultdict(dict)
    worn: tuple[str, ...] = ()
    for run in chain.from_iterable(paragraphs):
        if run.span and run.span.look and run.kind in ("open", "close"):
            spans = opened[looks.kind(run.span.look)]
            if run.kind == "open":
                spans[run.span] = None
            else:
                del spans[run.span]
            worn = tuple(next(reversed(each)).look for each in opened.values() if each)
        run.looks = worn
