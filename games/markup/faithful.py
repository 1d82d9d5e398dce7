"""Whether a quote says what its source said. Formatting, case and punctuation may differ."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from html import escape, unescape
from itertools import accumulate

# Users' text cannot match these, since its angle brackets were escaped when it was posted.
_QUOTE_EDGE = re.compile(
    r'<blockquote>(?:<cite>(?:<a href="(?P<url>[^"]*)"[^>]*>)?(?P<cite>[^<]*)(?:</a>)?</cite>)?'
    r'(?:<p class="misquote">[^<]*</p>)?|(?P<close></blockquote>)'
)
_BLOCK_TAG = re.compile(r"</?(?:p|br|hr|li|pre|summary|tr)\b[^>]*>")
_TAG = re.compile(r'<(?:[^>"]|"[^"]*")*>')
_CUT = r"(?:snip(?:ped)?|cut|trimmed|etc\.?)"
_ELISION = re.compile(rf"\.\s?\.\s?\.|[\[(<*~-]\s?{_CUT}\s?[\])>*~-]|^\W?snip\W?$", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.!?;:。]\s|[。\n]")
# Spaces and punctuation. Other signs, such as emoji, can be all that a post says.
_NOT_SAID = re.compile(r"[\s!-/:-@\[-`{-~«»\u2000-\u206f\u3000-\u3003\ufe0f]+")
# How many places are tried for a sentence that its source has more than once.
_MAX_TRIES = 10


@dataclass
class Quote:
    """One with a linked header."""

    url: str
    cite: str
    # Where its header ends in the HTML.
    at: int
    # Its own words, and those of each quote inside it that has no link of its own.
    own: list[str] = field(default_factory=list)
    inner: list[list[str]] = field(default_factory=list)


def linked_quotes(html: str) -> list[Quote]:
    quotes: list[Quote] = []
    # For each open quote: the linked one that answers for its words, and where they go.
    stack: list[tuple[Quote | None, list[str]]] = [(None, [])]
    for words, edge in _pieces(html):
        quote, kept = stack[-1]
        kept.append(words)
        if edge is None or edge["close"]:
            stack.pop()
        elif edge["url"]:
            quotes.append(Quote(unescape(edge["url"]), unescape(edge["cite"]), edge.end()))
            stack.append((quotes[-1], quotes[-1].own))
        else:
            stack.append((quote, []))
            if quote:
                quote.inner.append(stack[-1][1])
    return quotes


def marked(html: str, marks: dict[int, str]) -> str:
    """`marks` holds a sentence for the `at` of some quotes, in order."""
    parts, start = [], 0
    for at, mark in marks.items():
        parts += [html[start:at], f'<p class="misquote">{escape(mark)}</p>']
        start = at
    return "".join([*parts, html[start:]])


def words_of(html: str) -> tuple[list[str], list[str]]:
    """A post's own words, and all of its words with those that it quotes."""
    own, everything, depth = [], [], 0
    for words, edge in _pieces(html):
        everything += [words, unescape(edge["cite"] or "") if edge else ""]
        if not depth:
            own.append(words)
        depth += -1 if edge is None or edge["close"] else 1
    return own, everything


class Source:
    """`spend` is told the cost of each search, and may raise to end the work."""

    def __init__(self, words: list[str], spend: Callable[[int], None]) -> None:
        sentences = _sentences(_folded(words))
        self._text = "".join(sentences)
        self._breaks = {0, *accumulate(map(len, sentences))}
        self._spend = spend

    def says(self, words: list[str]) -> bool:
        """Any part may be left out at an ellipsis, and whole sentences anywhere."""
        at: int | None = 0
        for passage in _ELISION.split(_folded(words)):
            if at is not None and (sentences := _sentences(passage)):
                at = self._after("".join(sentences), at) or self._after_each(sentences, at)
        return at is not None

    def _find(self, words: str, at: int) -> int:
        found = self._text.find(words, at)
        self._spend((len(self._text) if found < 0 else found) - at)
        return found

    def _after(self, words: str, at: int) -> int | None:
        found = self._find(words, at)
        return found + len(words) if found >= 0 else None

    def _after_each(self, sentences: list[str], start: int) -> int | None:
        at = self._after(sentences[0], start)
        for sentence in sentences[1:]:
            at = None if at is None else self._after_next(sentence, at)
        return at

    def _after_next(self, sentence: str, at: int) -> int | None:
        """A cut that is not shown must not join the middles of two sentences."""
        found = at - 1
        for _ in range(_MAX_TRIES):
            if (found := self._find(sentence, found + 1)) < 0:
                break
            if found == at or at in self._breaks or found in self._breaks:
                return found + len(sentence)
        return None


def _pieces(html: str) -> Iterator[tuple[str, re.Match[str] | None]]:
    """The text up to each edge of a quote, and that edge; at the end, None."""
    start = 0
    for edge in (*_QUOTE_EDGE.finditer(html), None):
        piece = html[start : edge.start() if edge else None]
        yield unescape(_TAG.sub("", _BLOCK_TAG.sub("\n", piece))), edge
        start = edge.end() if edge else start


def _folded(words: list[str]) -> str:
    return unicodedata.normalize("NFKC", "\n".join(words)).casefold()


def _sentences(text: str) -> list[str]:
    return [said for each in _SENTENCE_END.split(text) if (said := _NOT_SAID.sub("", each))]
