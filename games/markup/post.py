"""The one walk over a post that yields its HTML, commands, mentions and quotes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from html import escape

from markdown_it.token import Token

from . import blocks, links, render, runs, syntax, tags
from .blocks import Box, Code, ListMark, Text
from .commands import Place, Reader
from .headers import quote_ref
from .source import check_density, check_length, normalise
from .values import Kind, Parsed, QuoteRef

QuoteUrl = Callable[[str | None, int], str | None]


def parse(
    source: str,
    *,
    commands: bool = True,
    dice: bool = False,
    slash_only: bool = False,
    switched_off: Collection[Kind] = (),
    bold_name: Callable[[str], bool] | None = None,
    mentionable: Iterable[str] = (),
    quote_url: QuoteUrl | None = None,
) -> Parsed:
    """Parse a post, or raise MarkupError if it is over one of the limits.

    With `commands` off no vote counts. With `slash_only`, only commands typed with a slash do.
    Bold text alone on a line is a vote if `bold_name` accepts it. `quote_url(room, number)` gives
    the address of a quoted post, and is asked only about quotes that have a number.
    With `dice`, the lines that ask for a roll are collected.
    """
    check_length(source)
    source = normalise(source)
    check_density(source)
    mentionable = tuple(mentionable)
    names = {name.casefold() for name in mentionable}
    reader = Reader(commands, slash_only, bold_name, switched_off, names, dice)
    vocabulary = tags.Vocabulary(source)
    walk = _Walk(reader, syntax.Mentions(mentionable), vocabulary, quote_url)
    walk.box(blocks.split(source, vocabulary), Place())
    return Parsed(
        html=render.clean("".join(walk.html)).strip(),
        commands=tuple(reader.commands),
        notes=tuple(reader.notes),
        has_text=reader.has_text,
        mentions=tuple(walk.mentioned),
        quotes=tuple(walk.quotes),
        doubts=tuple(reader.doubts),
        rolls=tuple(reader.rolls),
    )


@dataclass
class _Walk:
    reader: Reader
    mentions: syntax.Mentions
    vocabulary: tags.Vocabulary
    quote_url: QuoteUrl | None
    html: list[str] = field(default_factory=list)
    mentioned: dict[str, None] = field(default_factory=dict)  # An ordered set.
    quotes: list[QuoteRef] = field(default_factory=list)
    bare: links.BareLinks = field(default_factory=links.BareLinks)

    def box(self, box: Box, place: Place) -> None:
        tokens = [
            syntax.tokenise("".join(child.parts), self.mentions, self.vocabulary)
            if isinstance(child, Text)
            else []
            for child in box.children
        ]
        # Built together, so that [s] or [b] can reach past a quote but never into or out of one.
        paragraphs = iter(runs.build([t for each in tokens for t in each if t.type == "inline"]))
        for child, each in zip(box.children, tokens, strict=True):
            if isinstance(child, Text):
                doubtful = place.doubtful or (child.doubtful and not place.quoted)
                at = replace(place, doubtful=doubtful, maybe_quoted=child.maybe_quoted)
                self._text(each, paragraphs, at)
                continue
            if isinstance(child, ListMark):
                self.html.append(child.html)
                continue
            self.reader.has_text = True
            if isinstance(child, Code):
                self._code(child, place)
            elif child.kind == "spoiler":
                self._spoiler(child, place)
            else:
                self._quote(child, place)
        self.html += (f"</li></{tag}>" for tag in reversed(box.lists))

    def _text(self, tokens: list[Token], paragraphs: Iterator[list[runs.Run]], at: Place) -> None:
        for token in tokens:
            if token.type != "inline":
                self.reader.has_text |= token.type == "hr"
                self.html.append(render.block(token))
                continue
            paragraph = next(paragraphs)
            if not at.quoted:
                self.mentioned.update((r.info, None) for r in paragraph if r.kind == "mention")
            self.html.append(render.inline(self.reader.read(paragraph, at), self.bare))

    def _code(self, code: Code, place: Place) -> None:
        text = "\n".join(code.lines).strip("\n")
        if not code.closed:
            self.reader.read_unclosed_code(text, place)
        # Focusable, so that long lines can be scrolled by keyboard.
        self.html.append(f'<pre tabindex="0"><code>{escape(text)}</code></pre>\n')

    def _spoiler(self, box: Box, place: Place) -> None:
        title = escape(tags.plain(tags.value(box.argument)) or "Spoiler")
        self.html.append(f'<details class="spoiler"><summary>{title}</summary>')
        self.box(box, replace(place, spoiler=True))
        self.html.append("</details>\n")

    def _quote(self, box: Box, place: Place) -> None:
        self.html.append("<blockquote>")
        ref = quote_ref(box.argument)
        if ref != QuoteRef(None, None, ""):
            self.quotes.append(ref)
            self._cite(ref)
        # An unclosed quote may have swallowed the poster's own vote, so they are told.
        doubtful = not box.closed and (place.doubtful or not place.quoted)
        self.box(box, replace(place, quoted=True, doubtful=doubtful))
        self.html.append("</blockquote>\n")

    def _cite(self, ref: QuoteRef) -> None:
        text, url = ref.author, None
        if ref.number is not None:
            text = f"{text or 'Post'} #{ref.number}"
            url = self.quote_url(ref.room, ref.number) if self.quote_url else None
        if text:
            cite = render.link(url, text) if url and links.allowed(url) else escape(text)
            self.html.append(f"<cite>{cite}</cite>")
