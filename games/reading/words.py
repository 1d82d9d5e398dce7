"""The words of a post as a search sees them: without markup, case or accents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape, unescape

# Marking goes letter by letter, so a page of the longest posts would take seconds.
LONGEST_MARKED = 20_000

# Enough for a post's HTML, where every "<" in text is escaped and every attribute is in quotes.
_REST_OF_TAG = r'[^>"]*(?:"[^"]*"[^>"]*)*>'
_TAG = re.compile(f"(<{_REST_OF_TAG})")
_INLINE = re.compile(rf"</?(?:a|code|em|s|span|strong|u)\b{_REST_OF_TAG}")
_SPOILER = re.compile(r'<\w+ [^<>]*class="spoiler"')
_RUN = re.compile(rb"(\x01+)|\x00+")
_TERM = re.compile(r'"([^"]*)"|([^\s"]+)')

# What Unicode does not take apart, but a reader would type plainly.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe"}
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”„«»", '"')
)
# These make another Japanese syllable, not an accented one.
_VOICING = "\u3099\u309a"


def fold(text: str) -> str:
    """Runs under the game's lock for each new post, so each kind of letter is folded only once."""
    folded = {ord(letter): _fold_letter(letter) for letter in set(text)}
    return " ".join(text.translate(folded).split())


def terms_in(query: str) -> list[str]:
    """Each word, and each phrase in quotes. A quote that is never closed is ignored."""
    found = (phrase.strip() or word for phrase, word in _TERM.findall(fold(query)))
    return list(dict.fromkeys(filter(None, found)))


def text_of(html: str) -> str:
    return " ".join(unescape(_TAG.sub(" ", _INLINE.sub("", html))).split())


def excerpt(html: str, length: int = 240) -> str:
    """A post's opening words. It stops at a spoiler, which plain text could not hide."""
    opening = _SPOILER.split(html, maxsplit=1)[0]
    text = text_of(opening)
    return text if opening == html and len(text) <= length else f"{text[:length].rstrip()}…"


def highlight(html: str, terms: Sequence[str]) -> str:
    """Tags pass through untouched and text is escaped again, so <mark> is all that is new."""
    if not terms or len(html) > LONGEST_MARKED:
        return html
    pieces = list(_pieces(html))
    hits = _hits("".join(text for _, text in pieces), terms)
    marked, end = [], 0
    for tag, text in pieces:
        start, end = end, end + len(text)
        if tag:
            marked.append(tag)
            continue
        for run in _RUN.finditer(hits[start:end]):
            words = escape(text[run.start() : run.end()], quote=False)
            marked.append(f"<mark>{words}</mark>" if run[1] and words.strip() else words)
    return "".join(marked)


def _pieces(html: str) -> Iterator[tuple[str, str]]:
    """Each tag, or else an empty string, with the text that a reader sees in its place."""
    for index, piece in enumerate(_TAG.split(html)):
        if index % 2:
            yield piece, "" if _INLINE.match(piece) else " "
        else:
            yield "", unescape(piece)


def _hits(text: str, terms: Sequence[str]) -> bytearray:
    """A 1 for each letter of a hit. Folding changes lengths, so each keeps its place."""
    folded = [_fold_letter(letter) for letter in text]
    places = [place for place, letters in enumerate(folded) for _ in letters] + [len(text)]
    whole, hits = "".join(folded), bytearray(len(text))
    for term in terms:
        for found in re.finditer(r"\s+".join(map(re.escape, term.split())), whole):
            # As far as the next letter, so that a separate accent stays with its own.
            start, end = places[found.start()], places[found.end()]
            end = max(end, places[found.end() - 1] + 1)
            hits[start:end] = b"\x01" * (end - start)
    return hits


@lru_cache(maxsize=8192)
def _fold_letter(letter: str) -> str:
    if letter.isspace():
        return " "
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", letter).casefold())
    return "".join(filter(_is_spelling, parts)).translate(_PLAIN)


def _is_spelling(part: str) -> bool:
    if unicodedata.combining(part):
        return part in _VOICING
    return unicodedata.category(part) not in {"Cc", "Cf", "Cs"}
