"""Work out which player a vote names.

The text goes down a ladder of matchers, surest first, and the first rung that fits anybody
decides. If it fits several people the voter is asked: a question costs less than a wrong vote.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from rules_engine.spellings import (
    LADDER,
    LONG_SHOTS,
    PHRASES,
    SHORT_FORMS,
    WHOLE_NAME,
    Rung,
    Spelling,
    digits_dropped,
    initials,
    one_slip,
    whole_words,
)

MAX_LENGTH = 300  # Room for a name and a reason; it also bounds the work.
_MAX_NAME_WORDS = 8
_MAX_WORDS_BEFORE = 3
_WHOLE_WORDS: tuple[Rung, ...] = ((digits_dropped,), (whole_words,))
_PLAINLY: tuple[Rung, ...] = (*SHORT_FORMS, (one_slip,))

_NOBODY = re.compile(
    r"no(lynch(ing)?|elim(ination|inate)?|exe(cution)?|hang|kill|one|body)|nl|abstain|sleep"
)
# What is said on the way to a name: "Unvote, vote to lynch Otter".
_LEAD_IN = re.compile(
    r"^(?:\W*unvote(?=\W+vote\b))?"
    r"(?:\W*(?:vote|voting|for|on|to|out|off|lynch|eliminate|elim|hang|hammer|kill)[\s:,.]+"
    r"|\W*vote-)+",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\W*(not|unvote)\b", re.IGNORECASE)
_REASON = re.compile(r"\W*(for|because|since|until)\b", re.IGNORECASE)
_TITLE = re.compile(r"(the|mr|mrs|ms|miss|dr|sir|lord|lady)\.?", re.IGNORECASE)
_WORD = re.compile(r"[^\s/,]+")
_POSSESSIVE = re.compile(r"'s\W*$|s'$", re.IGNORECASE)
# These are parts of many names, but a voter who types one is not naming anybody.
_COMMON_WORDS = re.compile(
    r"me|my|you|him|her|them|everyone|none|yes|no|of|the|and|for"
    r"|(the)?(mod|host|mafia|scum|town)|(un)?vote[sd]?|count|pass|skip"
    r"|next|last|t?here|where|(an)?other|later|now|today|(any|some)(one|body)|whoever"
)
# After one of these, a name is not the target: "anyone but Otter", "sheeping Otter".
_POINTS_ELSEWHERE = re.compile(
    r"not?|non|never|don|dont|t|anti|un(vote|lynch)?|but|except|besides|unless|if|or|nor|than"
    r"|instead|rather|maybe|who(m|se|ever)?|what(ever)?|which(ever)?|why|when|where|how"
    r"|(any|some|every)(one|body)|same|other|with(out)?|against|like|as|after|before|above|below"
    r"|under|over|behind|next|near|opposite|of|by|from|per|about|at|to|on|off|for|is|was"
    r"|save|spare|keep|protect|defend|trust|believe|clear|sheep|follow|join|copy|ask|see"
    r"|sorry|thanks?|town|innocent|\w{3,}ing"
)
# Whom these mean changes from post to post.
_POINTING = re.compile(
    r"\W*(the|this|that|these|those|an?|my|your|his|her|their|our|him|them|it|you|same|last"
    r"|next|both|all|either|random|who\w*|what\w*|(any|some|every)(one|body))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Match:
    """What a vote means. `exact` is false when the reading is a guess worth confirming."""

    kind: Literal["player", "nobody", "ambiguous", "unknown"]
    name: str | None = None
    candidates: tuple[str, ...] = ()
    exact: bool = False
    # It is unknown or ambiguous because it fits someone who cannot be voted for.
    out_of_play: bool = field(default=False, compare=False)


_Seats = set[str | None]
# The same names are compared with every vote of a game.
_spelling_of_name = lru_cache(maxsize=2048)(Spelling)


class _KnownNames:
    """Every name that a vote could mean, with its living seat, or None if it is out of play."""

    def __init__(
        self, living: Iterable[str], aliases: Mapping[str, str], out_of_play: Iterable[str]
    ) -> None:
        self.living = list(dict.fromkeys(living))
        others = [(name, seat if seat in self.living else None) for name, seat in aliases.items()]
        others += [(name, None) for name in out_of_play]
        self.names: list[tuple[Spelling, str | None]] = [
            *((_spelling_of_name(name), name) for name in self.living),
            *((_spelling_of_name(name), seat) for name, seat in others if name not in self.living),
        ]

    def read(self, text: str, ladder: Sequence[Rung]) -> Match | None:
        typed = Spelling(text)
        return self.whole_name(typed) or self.no_elimination(typed) or self.climb(typed, ladder)

    def whole_name(self, typed: Spelling) -> Match | None:
        for form in WHOLE_NAME:
            key = form(typed)
            if hits := [(name, seat) for name, seat in self.names if key and form(name) == key]:
                exact = any(n.raw == seat and n.unaccented == typed.unaccented for n, seat in hits)
                return self.verdict({seat for _, seat in hits}, exact)
        return None

    def no_elimination(self, typed: Spelling) -> Match | None:
        if not _NOBODY.fullmatch(typed.letters):
            return None
        # "Nobody" may equally be short for a player called Nobody Home.
        if seats := self.fitting(typed, (whole_words, initials)):
            return replace(self.verdict(seats | {None}), out_of_play=None in seats)
        return Match("nobody", exact=True)

    def climb(self, typed: Spelling, ladder: Sequence[Rung]) -> Match | None:
        if _COMMON_WORDS.fullmatch(typed.accented):
            return None
        for rung, below in zip(ladder, [*ladder[1:], ()], strict=False):
            if seats := self.fitting(typed, rung):
                # The dead get a rung's grace, so a vote for one never slides onto the living.
                return self.verdict(seats | (self.fitting(typed, below) & {None}))
        return None

    def fitting(self, typed: Spelling, rung: Rung) -> _Seats:
        named = ((name, seat) for name, seat in self.names if name.letters)
        return {seat for name, seat in named if any(fits(typed, name) for fits in rung)}

    def verdict(self, seats: _Seats, exact: bool = False) -> Match:
        names = tuple(seat for seat in self.living if seat in seats)
        if not names:
            return Match("unknown", out_of_play=True)
        if len(seats) > 1:
            return Match("ambiguous", candidates=names, out_of_play=None in seats)
        return Match("player", names[0], exact=exact)

    def either(self, one: Match, other: Match | None) -> Match:
        """Two readings of one text."""
        if other is None or (one.kind, one.name) == (other.kind, other.name) != ("ambiguous", None):
            return one
        return self.verdict(_seats(one) | _seats(other))

    def loosely(self, text: str) -> Match | None:
        """Read a target that is misspelt, or among other words, or both."""
        if _NEGATION.match(text):
            return None
        words = _WORD.findall(text)
        is_one_word = len(words) <= 1
        # Typos come first: "Ann Smyth" is Ann Smith, not Ann and a stray word.
        if match := self.read(text, LADDER if is_one_word else PHRASES):
            rivals = self.rivals(Spelling(text).words, match)
            return self.verdict(_seats(match) | rivals) if rivals else match
        if is_one_word:
            return self.joined_words(text) or self.long_shot(text)
        return self.opening_words(words) or self.later_words(words) or self.misspelt_word(words)

    def misspelt_word(self, words: Sequence[str]) -> Match | None:
        """A slip and extra words at once: "Otetr is scum", "the Otetr"."""
        start = 1 if _TITLE.fullmatch(words[0]) else 0
        for end in range(min(len(words), start + _MAX_WORDS_BEFORE), start, -1):
            typed = Spelling(" ".join(words[start:end]))
            if len(typed.letters) < 5 or (typed.letters.endswith("s") and end < len(words)):
                continue  # Too short to tell, or "Otters buddy".
            ladder = LADDER if start and end == len(words) else [(one_slip,)]
            if match := self.climb(typed, ladder):
                return self.verdict(_seats(match) | self.named_in(words[end:]))
        return None

    def long_shot(self, word: str) -> Match | None:
        typed = Spelling(word)
        if "'" in word or any(map(_POINTS_ELSEWHERE.fullmatch, typed.words[:-1])):
            return None
        return self.climb(typed, LONG_SHOTS)

    def rivals(self, words: Sequence[str], match: Match) -> _Seats:
        """Others whom one of the words names in full: "Mr Dan" is two slips from Jordan."""
        meant = _seats(match)
        parts = {word for name, seat in self.names if seat in meant for word in name.words}
        typed = (Spelling(word) for word in words[:_MAX_NAME_WORDS])
        others = (self.fitting(t, (digits_dropped,)) for t in typed if t.letters not in parts)
        return _Seats().union(*others) - meant

    def named_in(self, words: Iterable[str]) -> _Seats:
        matches = (self.read(word, [(whole_words,)]) for word in words)
        return {name for match in matches if match for name in _seats(match) if name}

    def opening_words(
        self, words: Sequence[str], ladder: Sequence[Rung] = SHORT_FORMS
    ) -> Match | None:
        rivals: _Seats = set()
        for end in range(min(len(words) - 1, _MAX_NAME_WORDS), 0, -1):
            head = " ".join(words[:end])
            # "Otter for backing Badger" names one player, while "Otter or Badger" names two.
            if _REASON.match(words[end]) and (match := self.read(head, LADDER)):
                return match
            if match := self.read(head, ladder):
                if match.kind != "player":
                    return match
                return self.verdict(rivals | self.named_in(words[end:]) | {match.name})
            rivals |= self.fitting(Spelling(head), (one_slip,))
        return None

    def later_words(self, words: Sequence[str]) -> Match | None:
        """ "That sneaky Otter". Among other words, only a name or whole words of one will do."""
        words = _before_the_reason(words)
        for start, end in _places_for_a_name(words):
            typed = Spelling(" ".join(words[start:end]))
            match = self.whole_name(typed) if len(typed.letters) >= 3 else None
            if not match and len(typed.letters) >= 4:
                match = self.climb(typed, _WHOLE_WORDS)
            if match:
                return self.verdict(_seats(match) | self.named_in([*words[:start], *words[end:]]))
        return None

    def joined_words(self, text: str) -> Match | None:
        """The same without spaces: "OtterScum", "evil_Otter"."""
        words = [word for word in Spelling(text).words if not word.isdigit()]
        if not 1 < len(words) <= _MAX_NAME_WORDS or "'" in text:
            return None
        match = self.opening_words(words, _WHOLE_WORDS) or self.later_words(words)
        return None if match and match.kind == "nobody" else match


def _places_for_a_name(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """After the first word: the earliest first, and of those the longest."""
    for start in range(min(len(words), _MAX_WORDS_BEFORE + 1)):
        for end in range(min(len(words), start + _MAX_NAME_WORDS), start, -1) if start else ():
            yield start, end
        word = words[start]
        if _POSSESSIVE.search(word) or any(map(_POINTS_ELSEWHERE.fullmatch, Spelling(word).words)):
            return


def _seats(match: Match) -> _Seats:
    """None stands for any reading that is not a living player."""
    seats: _Seats = {match.name, *match.candidates} - {None}
    return seats | {None} if match.out_of_play or not seats else seats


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
    table = _KnownNames(living, aliases or {}, out_of_play)
    as_typed = table.read(typed, SHORT_FORMS)
    if as_typed and as_typed.exact:
        return as_typed
    whole = Spelling(typed).text
    text = _LEAD_IN.sub("", whole)
    if text == whole:
        match = as_typed or table.read(text, SHORT_FORMS) or table.loosely(text)
    elif match := table.read(text, SHORT_FORMS) or table.loosely(text):
        # "for Dan" also begins Ford Anglia.
        match = table.either(match, as_typed)
    else:
        match = as_typed or table.loosely(whole)
    return replace(match, exact=False) if match else Match("unknown")


def _bare_words(typed: str) -> Sequence[str]:
    return _before_the_reason(_WORD.findall(_LEAD_IN.sub("", Spelling(typed[:MAX_LENGTH]).text)))


def _before_the_reason(words: Sequence[str]) -> Sequence[str]:
    return list(takewhile(lambda word: not _REASON.match(word), words))


def is_plainly_a_name(typed: str, names: Iterable[str]) -> bool:
    """Whether it is one of them, or no elimination, with no other words and at most one slip."""
    return _KnownNames(names, {}, ()).read(" ".join(_bare_words(typed)), _PLAINLY) is not None


def name_in(typed: str) -> str:
    """The part of a target that could be someone's name, without its lead-in or its reason.

    Empty if it is a description, such as "the lurker", which may mean someone else next time.
    """
    words = _bare_words(typed)
    name = Spelling(" ".join(words))
    is_talk = (
        not 0 < len(words) <= 3
        or _COMMON_WORDS.fullmatch(name.accented)
        or (_POINTING.match(name.text) and name.letters not in ("a", "an"))
        or any(_POSSESSIVE.search(word) for word in words)
        or (len(words) > 1 and any(_POINTS_ELSEWHERE.fullmatch(word) for word in name.words))
    )
    return "" if is_talk else name.text.strip(".,;:!?@\"'() ")


def same_name(one: str, other: str) -> bool:
    """Whatever their case, accents, spacing and punctuation."""
    first, second = _spelling_of_name(one), _spelling_of_name(other)
    return (first.letters or first.text) == (second.letters or second.text)
