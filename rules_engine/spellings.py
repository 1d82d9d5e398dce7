"""The ways in which people shorten, misspell and play with a name, from the surest down."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property

from rapidfuzz.distance import OSA, Indel, LCSseq, Prefix

_HELD = re.compile(r"(\D)\1\1")
_REPEAT = re.compile(r"(.)(?=\1)")
_FOND = re.compile(r"(\D{2,}?(\D))\2?(?:e?y|ie|ster|kins)")
_GAME_WORDS = {"mafia", "scum", "town", "vote", "host", "lynch", "game"}
_DENIAL = re.compile("not|non|anti|un")
_DIGITS_AS_LETTERS = str.maketrans("0134579", "oieastg")
_SAME_SOUND = str.maketrans("cqyz", "kkis")
_LOOKALIKES = str.maketrans("i1|0", "lllo")
_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
# Unicode does not decompose these letters into a base and an accent.
_STROKES = str.maketrans("øØłŁđĐ\u0131", "oOlLdDi") | str.maketrans({"æ": "ae", "Æ": "Ae"})


class Spelling:
    """A name or a typed target, in each of the forms that the matchers compare."""

    def __init__(self, raw: str) -> None:
        self.raw = raw
        visible = "".join(c for c in raw if unicodedata.category(c) != "Cf")
        self.text = " ".join(unicodedata.normalize("NFKC", visible).translate(_QUOTES).split())
        plain = without_accents(self.text)
        self.accented = _trimmed(self.text.casefold())
        self.unaccented = _trimmed(plain.casefold())
        self.words = _words(plain)
        self.letters = "".join(self.words)
        self.stem = self.letters.rstrip("0123456789")

    @cached_property
    def sound(self) -> str:
        spelt = self.letters.translate(_DIGITS_AS_LETTERS).replace("ph", "f").translate(_SAME_SOUND)
        return _REPEAT.sub("", spelt)

    @cached_property
    def runs(self) -> set[str]:
        """Every run of consecutive words."""
        count = len(self.words)
        return {"".join(self.words[i : j + 1]) for i in range(count) for j in range(i, count)}


def _is_letter(char: str) -> bool:
    # Marks count, because scripts such as Devanagari write their vowels with them.
    return unicodedata.category(char)[0] in "LNM"


def without_accents(text: str) -> str:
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


def _tails(name: Spelling) -> list[str]:
    """The name's letters from the start of each word onwards."""
    return ["".join(name.words[i:]) for i in range(len(name.words))]


def digits_dropped(typed: Spelling, name: Spelling) -> bool:
    return typed.letters == name.stem


def whole_words(typed: Spelling, name: Spelling) -> bool:
    return len(typed.letters) >= 2 and typed.letters in name.runs


def _prefix(typed: Spelling, name: Spelling) -> bool:
    return len(typed.letters) >= 2 and name.letters.startswith(typed.letters)


def initials(typed: Spelling, name: Spelling) -> bool:
    initials = "".join(word if word.isdigit() else word[0] for word in name.words)
    return len(typed.letters) >= 2 and typed.letters in (initials, initials.rstrip("0123456789"))


def _inner_part(typed: Spelling, name: Spelling) -> bool:
    if len(typed.letters) == 3:  # Three letters turn up by chance in the middle of a word.
        starts_word = any(tail.startswith(typed.letters) for tail in _tails(name))
        return starts_word or name.stem.endswith(typed.letters)
    return len(typed.letters) > 3 and typed.letters in name.letters


def one_slip(typed: Spelling, name: Spelling) -> bool:
    return len(typed.letters) >= 4 and _slips(typed.letters, (name.letters, name.stem)) <= 1


def _looks_alike(typed: Spelling, name: Spelling) -> bool:
    return typed.text.lower().translate(_LOOKALIKES) == name.text.lower().translate(_LOOKALIKES)


def _several_slips(typed: Spelling, name: Spelling) -> bool:
    if name.stem in typed.letters:  # Then the rest is an addition, perhaps a second name.
        return False
    allowed = max(len(typed.letters), len(name.stem)) // 3
    return len(typed.letters) >= 5 and _slips(typed.letters, (name.letters, name.stem)) <= allowed


def _letters_in_order(typed: Spelling, name: Spelling) -> bool:
    """Covers the initials of a name that does not mark its words: "gsb" for greystormbird."""
    kept = LCSseq.similarity(typed.letters, name.letters)
    return kept == len(typed.letters) >= 2 and typed.letters[0] == name.letters[0]


def _misspelt_short_form(typed: Spelling, name: Spelling) -> bool:
    size = len(typed.letters)
    forms = [name.letters[:size], *name.runs]
    return size >= 4 and _slips(typed.letters, forms) <= (1 if size < 8 else 2)


def _same_opening(typed: Spelling, name: Spelling) -> bool:
    """A pet name keeps the start and plays with the rest: "Otterpops" for Otterbourne."""
    shared = Prefix.similarity(typed.letters, name.letters)
    return shared >= 4 or (shared == len(name.stem) == 3 and len(typed.letters) <= 5)


def _resembles(typed: Spelling, name: Spelling) -> bool:
    """A name typed from memory keeps its first letter and most of the others."""
    likeness = Indel.normalized_similarity(typed.letters, name.stem)
    return len(typed.letters) >= 5 and typed.letters[0] == name.letters[0] and likeness > 0.65


def _word_by_word(typed: Spelling, name: Spelling) -> bool:
    """Each word opens as the name's does: "Marty P" for Marten Paws."""
    words = [word for word in name.words if not word.isdigit()]
    if len(typed.words) != len(words) or len(words) < 2:
        return False
    pairs = [
        (Prefix.similarity(a, b), min(len(a), 3)) for a, b in zip(typed.words, words, strict=True)
    ]
    return all(shared >= needed for shared, needed in pairs) and max(pairs)[0] >= 3


def _drawn_out(typed: Spelling, name: Spelling) -> bool:
    """A letter is held down: "Ooooootterrrr"."""
    if not _HELD.search(typed.letters):
        return False
    short, whole = _REPEAT.sub("", typed.letters), _REPEAT.sub("", name.stem)
    return len(short) >= 3 and (
        whole.startswith(short) or _slips(short, [whole]) <= len(whole) // 5
    )


def _diminutive(typed: Spelling, name: Spelling) -> bool:
    """A short form with a fond ending: "Baddie" for Badger."""
    if not (fond := _FOND.fullmatch(typed.letters)):
        return False
    return any(tail.startswith(fond[1]) for tail in _tails(name)) or initials(
        Spelling(fond[1]), name
    )


def _sounds_alike(typed: Spelling, name: Spelling) -> bool:
    """Spelt by ear, or with letters for the name's digits: "Fenix" for Ph03nix."""
    return len(typed.sound) >= 3 and name.sound.startswith(typed.sound)


def _swapped_opening(typed: Spelling, name: Spelling) -> bool:
    """Too short for a slip of any other kind to be told from another name."""
    if len(typed.letters) != 3:
        return False
    swapped = typed.letters[0] + typed.letters[2] + typed.letters[1]
    return swapped in (name.letters[:3], "".join(w[0] for w in name.words))


def _jumbled(typed: Spelling, name: Spelling) -> bool:
    if len(typed.letters) >= 4 and typed.letters in name.letters[::-1]:
        return True
    return len(typed.letters) >= 5 and sorted(typed.letters) == sorted(name.stem)


def _shares_a_part(typed: Spelling, name: Spelling) -> bool:
    """A pun keeps a word of the name, or a good piece of it: "Grumpybadge" for Badger."""
    if _DENIAL.match(typed.letters):
        return False
    parts = {name.stem[at : at + 5] for at in range(len(name.stem) - 4)}
    parts |= {word for word in name.words if len(word) == 4 and not word.isdigit()}
    return any(part in typed.letters for part in parts - _GAME_WORDS)


def _later_initials(typed: Spelling, name: Spelling) -> bool:
    """ "PM" for The Palm Marten."""
    firsts = "".join(word[0] for word in name.words if not word.isdigit())
    return len(typed.letters) >= 2 and firsts.endswith(typed.letters)


def _misspelt_part(typed: Spelling, name: Spelling) -> bool:
    size = len(typed.letters)
    parts = [name.letters[at : at + size] for at in range(len(name.letters) - size + 1)]
    return size >= 5 and bool(parts) and _slips(typed.letters, parts) <= 1


def _slips(typed: str, forms: Iterable[str]) -> int:
    return min(OSA.distance(typed, form) for form in forms)


Rung = tuple[Callable[[Spelling, Spelling], bool], ...]

# Strictest first, so that names which differ only by an accent or a dot can each be voted.
WHOLE_NAME: tuple[Callable[[Spelling], str], ...] = (
    lambda s: s.raw.strip(),
    lambda s: s.text,
    lambda s: s.text.casefold(),
    lambda s: s.text.casefold().removeprefix("@"),
    lambda s: s.accented,
    lambda s: s.unaccented,
    lambda s: s.letters,
)
# Matchers on one rung are equally likely readings, so a clash between them is a question.
SHORT_FORMS: tuple[Rung, ...] = ((digits_dropped,), (whole_words, _prefix, initials))
TYPOS: tuple[Rung, ...] = (
    (_inner_part, one_slip, _looks_alike),
    (_several_slips, _letters_in_order),
)
_PET_NAMES: tuple[Rung, ...] = (
    (_misspelt_short_form,),
    (_same_opening, _resembles),
    (_diminutive, _drawn_out, _sounds_alike, _swapped_opening),
)
LADDER = SHORT_FORMS + TYPOS + _PET_NAMES
# For a single word that nothing else explains.
LONG_SHOTS: tuple[Rung, ...] = ((_later_initials, _shares_a_part, _misspelt_part, _jumbled),)
# For several words, which may be a name or a sentence.
PHRASES: tuple[Rung, ...] = (*SHORT_FORMS, *TYPOS, (_word_by_word, _drawn_out))
