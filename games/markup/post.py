"""The one walk over a post that yields its HTML, commands, mentions and quotes."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from itertools import chain, repeat

from markdown_it.token import Token

from . import blocks, layout, links, render, runs, syntax, tables, tags
from .blocks import Box, Code, Mark, Text
from .commands import Place, Reader
from .headers import quote_ref
from .source import check_density, check_length, normalise
from .values import Kind, MarkupError, Parsed, QuoteRef

QuoteUrl = Callable[[str | None, int], str | None]


def parse(
    source: str,
    *,
    commands: bool = True,
    dice: bool = False,
    shooting: bool = False,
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
    With `dice`, the lines that ask for a roll are collected, and with `shooting`, the shots.
    """
    check_length(source)
    source = normalise(source)
    check_density(source)
    mentionable = tuple(mentionable)
    names = {name.casefold() for name in mentionable}
    reader = Reader(commands, slash_only, bold_name, switched_off, names, dice, shooting)
    vocabulary = tags.Vocabulary(source)
    # Their pattern is slow to write for a large table.
    mentions = syntax.Mentions(mentionable if "@" in source else ())
    walk = _Walk(reader, mentions, vocabulary, quote_url)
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
        shots=tuple(reader.shots),
    )


@lru_cache(maxsize=512)
def prose(source: str) -> str:
    """The HTML of short words that are stored as typed, such as flavour. It refuses nothing."""
    try:
        return parse(source, commands=False).html
    except MarkupError:
        return f"<p>{escape(source)}</p>"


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
    finder: tables.Finder = field(default_factory=tables.Finder)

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
                self.finder.count(child.in_table)
                self._text(each, paragraphs, replace(at, table=child.in_table))
                continue
            if isinstance(child, Mark):
                self.reader.has_text |= child.html == "<hr>"
                self.html.append(child.html)
                continue
            self.reader.has_text = True
            if isinstance(child, Code):
                self._code(child, place)
            elif child.kind == "spoiler":
                self._spoiler(child, place)
            else:
                self._quote(child, place)
        self.html.append(box.layout.end_all())

    def _text(self, tokens: list[Token], paragraphs: Iterator[list[runs.Run]], at: Place) -> None:
        for nth, token in enumerate(tokens):
            if token.type == "inline":
                self._paragraph(tokens[nth - 1], next(paragraphs), at)
            elif not token.type.startswith(("paragraph", "heading")):
                self.reader.has_text |= token.type == "hr"
                self.html.append(render.block(token))

    def _paragraph(self, opening: Token, paragraph: list[runs.Run], at: Place) -> None:
        if not at.quoted:
            self.mentioned.update((r.info, None) for r in paragraph if r.kind == "mention")
        for part in self.finder.split(paragraph):
            if isinstance(part, tables.Grid):
                self._table(part, replace(at, table=True))
            else:
                self.html.append(render.paragraph(opening, self._inline(part, at)))
                at = replace(at, maybe_quoted=self.reader.after_pasted_header or at.maybe_quoted)

    def _inline(self, text: list[runs.Run], at: Place) -> str:
        return render.inline(self.reader.read(text, at), self.bare)

    def _table(self, table: tables.Grid, at: Place) -> None:
        self.html.append(layout.TABLE)
        for nth, row in enumerate(table.rows):
            alignments = chain(table.alignments, repeat(""))
            cells = (render.cell(self._inline(c, at), next(alignments), heads=not nth) for c in row)
            self.html.append(f"<tr>{''.join(cells)}</tr>")
        self.html.append(layout.TABLE_END)

    def _code(self, code: Code, place: Place) -> None:
        text = "\n".join(code.lines).strip("\n")
        if not code.closed:
            self.reader.read_unclosed_code(text, place)
        # Focusable, so that long lines can be scrolled by keyboard.
        self.html.append(f'<pre tabindex="0"><code>{escape(text)}</code></pre>\n')

    def _spoiler(self, box: Box, place: Place) -> None:
        title = render.words(tags.plain(tags.value(box.argument)) or "Spoiler")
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
