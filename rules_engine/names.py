"""Work out which player a vote names.

The text goes down a ladder of matchers, surest first, and the first rung that fits anybody
decides. If it fits several people the voter is asked: a question costs less than a wrong vote.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz.distance import OSA, Indel, LCSseq, Prefix

MAX_LENGTH = 300  # Room for a name and a reason; it also bounds the work.
_MAX_NAME_WORDS = 8

_NOBODY = re.compile(r"no(lynch(ing)?|elim(ination|inate)?|kill|one|body)|nl|abstain|sleep")
_KEYWORD = re.compile(r"^(\W*vote\b[\s:-]*)+(for\s+)?", re.IGNORECASE)
_NEGATION = re.compile(r"\W*(not|unvote)\b", re.IGNORECASE)
_REASON = re.compile(r"\W*(for|because|since|until)\b", re.IGNORECASE)
# These are parts of many names, but a voter who types one is not naming anybody.
_COMMON_WORDS = re.compile(
    r"me|my|you|him|her|everyone|none|yes|no|not|of|the|and|for"
    r"|(the)?(mod|host|mafia|scum|town)|(un)?vote|count|pass|skip"
)
_LOOKALIKES = str.maketrans("i1|0", "lllo")
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
# Unicode does not decompose these letters into a base and an accent.
_STROKES = str.maketrans("øØłŁđĐ\u0131", "oOlLdDi") | str.maketrans({"æ": "ae", "Æ": "Ae"})


@dataclass(frozen=True)
class Match:
    """What a vote means. `exact` is false when the reading is a guess worth confirming."""

    kind: Literal["player", "nobody", "ambiguous", "unknown"]
    name: str | None = None
    candidates: tuple[str, ...] = ()
    exact: bool = False


class _Spelling:
    """A name or a typed target, in each of the forms that the matchers compare."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        visible = "".join(c for c in raw if unicodedata.category(c) != "Cf")
        self.text = " ".join(unicodedata.normalize("NFKC", visible).translate(_QUOTES).split())
        plain = _without_accents(self.text)
        self.accented = _trimmed(self.text.casefold())
        self.unaccented = _trimmed(plain.casefold())
        self.words = _words(plain)
        self.letters = "".join(self.words)
        self.stem = self.letters.rstrip("0123456789")


def _is_letter(char: str) -> bool:
    # Marks count, because scripts such as Devanagari write their vowels with them.
    return unicodedata.category(char)[0] in "LNM"


def _without_accents(text: str) -> str:
    bare = re.sub("[\u0300-\u036f\ufe0f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_STROKES)


def _trimmed(text: str) -> str:
    punctuation = "".join(c for c in text if not _is_letter(c))
    return text.strip(punctuation).replace(" ", "")


def _words(text: str) -> list[str]:
    """Split at punctuation, capitals and digits: "SeaOTTERPup_9" is sea, otter, pup, 9."""
    shape = "".join(
        "A" if c.isupper() else "0" if c.isdigit() else "a" if _is_letter(c) else " " for c in text
    )
    return [text[m.start() : m.end()].casefold() for m in re.finditer("A?a+|A+(?!a)|0+", shape)]


def _tails(name: _Spelling) -> list[str]:
    """The name's letters from the start of each word onwards."""
    return ["".join(name.words[i:]) for i in range(len(name.words))]


def _runs(name: _Spelling) -> set[str]:
    """Every run of consecutive words."""
    count = len(name.words)
    return {"".join(name.words[i : j + 1]) for i in range(count) for j in range(i, count)}


def _digits_dropped(typed: _Spelling, name: _Spelling) -> bool:
    return typed.letters == name.stem


def _whole_words(typed: _Spelling, name: _Spelling) -> bool:
    return len(typed.letters) >= 2 and typed.letters in _runs(name)


def _prefix(typed: _Spelling, name: _Spelling) -> bool:
    return len(typed.letters) >= 2 and name.letters.startswith(typed.letters)


def _initials(typed: _Spelling, name: _Spelling) -> bool:
    initials = "".join(word if word.isdigit() else word[0] for word in name.words)
    return len(typed.letters) >= 2 and typed.letters in (initials, initials.rstrip("0123456789"))


def _inner_part(typed: _Spelling, name: _Spelling) -> bool:
    if len(typed.letters) == 3:  # Three letters turn up by chance in the middle of a word.
        starts_word = any(tail.startswith(typed.letters) for tail in _tails(name))
        return starts_word or name.stem.endswith(typed.letters)
    return len(typed.letters) > 3 and typed.letters in name.letters


def _one_slip(typed: _Spelling, name: _Spelling) -> bool:
    return len(typed.letters) >= 4 and _slips(typed.letters, (name.letters, name.stem)) <= 1


def _looks_alike(typed: _Spelling, name: _Spelling) -> bool:
    return typed.text.lower().translate(_LOOKALIKES) == name.text.lower().translate(_LOOKALIKES)


def _several_slips(typed: _Spelling, name: _Spelling) -> bool:
    if name.stem in typed.letters:  # Then the rest is an addition, perhaps a second name.
        return False
    allowed = max(len(typed.letters), len(name.stem)) // 3
    return len(typed.letters) >= 5 and _slips(typed.letters, (name.letters, name.stem)) <= allowed


def _letters_in_order(typed: _Spelling, name: _Spelling) -> bool:
    """Covers the initials of a name that does not mark its words: "gsb" for greystormbird."""
    kept = LCSseq.similarity(typed.letters, name.letters)
    return kept == len(typed.letters) >= 2 and typed.letters[0] == name.letters[0]


def _misspelt_short_form(typed: _Spelling, name: _Spelling) -> bool:
    size = len(typed.letters)
    forms = [name.letters[:size], *_runs(name)]
    return size >= 4 and _slips(typed.letters, forms) <= (1 if size < 8 else 2)


def _same_opening(typed: _Spelling, name: _Spelling) -> bool:
    """A pet name keeps the start and plays with the rest: "Otterpops" for Otterbourne."""
    shared = Prefix.similarity(typed.letters, name.letters)
    return shared >= 4 or (shared == len(name.stem) == 3 and len(typed.letters) <= 5)


def _resembles(typed: _Spelling, name: _Spelling) -> bool:
    """A name typed from memory keeps its first letter and most of the others."""
    likeness = Indel.normalized_similarity(typed.letters, name.stem)
    return len(typed.letters) >= 5 and typed.letters[0] == name.letters[0] and likeness > 0.65


def _slips(typed: str, forms: Iterable[str]) -> int:
    return min(OSA.distance(typed, form) for form in forms)


_Rung = tuple[Callable[[_Spelling, _Spelling], bool], ...]

# Strictest first, so that names which differ only by an accent or a dot can each be voted.
_WHOLE_NAME: tuple[Callable[[_Spelling], str], ...] = (
    lambda s: s.raw.strip(),
    lambda s: s.text,
    lambda s: s.text.casefold(),
    lambda s: s.text.casefold().removeprefix("@"),
    lambda s: s.accented,
    lambda s: s.unaccented,
    lambda s: s.letters,
)
# Matchers on one rung are equally likely readings, so a clash between them is a question.
_SHORT_FORMS: tuple[_Rung, ...] = ((_digits_dropped,), (_whole_words, _prefix, _initials))
_TYPOS: tuple[_Rung, ...] = (
    (_inner_part, _one_slip, _looks_alike),
    (_several_slips, _letters_in_order),
)
_PET_NAMES: tuple[_Rung, ...] = ((_misspelt_short_form,), (_same_opening, _resembles))
_LADDER = _SHORT_FORMS + _TYPOS + _PET_NAMES


class _Table:
    """Every name that a vote could mean, with its living seat, or None if it is out of play."""

    def __init__(self, living: Sequence[str], others: Iterable[tuple[str, str | None]]) -> None:
        self.living = living
        self.names: list[tuple[_Spelling, str | None]] = [(_Spelling(n), n) for n in living]
        self.names += [(_Spelling(name), seat) for name, seat in others if name not in living]

    def read(self, text: str, ladder: Sequence[_Rung]) -> Match | None:
        typed = _Spelling(text)
        return self.whole_name(typed) or self.no_elimination(typed) or self.climb(typed, ladder)

    def whole_name(self, typed: _Spelling) -> Match | None:
        for form in _WHOLE_NAME:
            key = form(typed)
            if hits := [(name, seat) for name, seat in self.names if key and form(name) == key]:
                exact = any(n.raw == seat and n.unaccented == typed.unaccented for n, seat in hits)
                return self.verdict({seat for _, seat in hits}, exact)
        return None

    def no_elimination(self, typed: _Spelling) -> Match | None:
        if not _NOBODY.fullmatch(typed.letters):
            return None
        # "Nobody" may equally be short for a player called Nobody Home.
        if seats := self.fitting(typed, (_whole_words, _initials)):
            return self.verdict(seats | {None})
        return Match("nobody", exact=True)

    def climb(self, typed: _Spelling, ladder: Sequence[_Rung]) -> Match | None:
        if _COMMON_WORDS.fullmatch(typed.accented):
            return None
        for rung, below in zip(ladder, [*ladder[1:], ()], strict=True):
            if seats := self.fitting(typed, rung):
                # The dead get a rung's grace, so a vote for one never slides onto the living.
                return self.verdict(seats | (self.fitting(typed, below) & {None}))
        return None

    def fitting(self, typed: _Spelling, rung: _Rung) -> set[str | None]:
        named = ((name, seat) for name, seat in self.names if name.letters)
        return {seat for name, seat in named if any(fits(typed, name) for fits in rung)}

    def verdict(self, seats: set[str | None], exact: bool = False) -> Match:
        names = tuple(seat for seat in self.living if seat in seats)
        if not names:
            return Match("unknown")
        if len(seats) > 1:
            return Match("ambiguous", candidates=names)
        return Match("player", names[0], exact=exact)

    def loosely(self, text: str) -> Match | None:
        """Read a target that is misspelt, or followed by other words, or both."""
        if _NEGATION.match(text):
            return None
        words = re.findall(r"[^\s/,]+", text)
        if len(words) <= 1:
            return self.read(text, _LADDER)
        # Typos come first: "Ann Smyth" is Ann Smith, not Ann and a stray word.
        return self.read(text, _SHORT_FORMS + _TYPOS) or self.opening_words(words)

    def opening_words(self, words: Sequence[str]) -> Match | None:
        rivals: set[str | None] = set()
        for end in range(min(len(words) - 1, _MAX_NAME_WORDS), 0, -1):
            head = " ".join(words[:end])
            # "Otter for backing Badger" names one player, while "Otter or Badger" names two.
            if _REASON.match(words[end]) and (match := self.read(head, _LADDER)):
                return match
            if match := self.read(head, _SHORT_FORMS):
                if match.kind != "player":
                    return match
                others = (self.read(word, [(_whole_words,)]) for word in words[end:])
                rivals |= {other.name for other in others if other and other.name}
                return self.verdict(rivals | {match.name})
            rivals |= self.fitting(_Spelling(head), (_one_slip,))
        return None


def resolve_vote(
    typed: str,
    living: Iterable[str],
    aliases: Mapping[str, str] | None = None,
    out_of_play: Iterable[str] = (),
) -> Match:
    """Read the target of a vote.

    `aliases` maps a seat's other names to its name in `living`. `out_of_play` holds the dead and
    the hosts: a vote for one of them is unknown, and one that might be is ambiguous.
    """
    if len(typed) > MAX_LENGTH:
        return Match("unknown")
    seats = list(dict.fromkeys(living))
    others = [(name, seat if seat in seats else None) for name, seat in (aliases or {}).items()]
    table = _Table(seats, [*others, *((name, None) for name in out_of_play)])
    if match := table.read(typed, _SHORT_FORMS):
        return match
    text = _KEYWORD.sub("", _Spelling(typed).text)
    match = table.read(text, _SHORT_FORMS) or table.loosely(text)
    return replace(match, exact=False) if match else Match("unknown")
