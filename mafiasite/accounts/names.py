"""What a player may be called, and when two names are the same or look it."""

import re
import unicodedata

from disarm import skeleton_key
from django.core.exceptions import ValidationError

from rules_engine.names import resolve_vote

MAX_LENGTH = 32
PUNCTUATION = ".,-_'’!?&()+*#:~"

# Unicode files these under letters and marks, yet they draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# Pairs of Unicode's TR39 that disarm leaves apart, because neither half is a Latin letter.
_ALSO_ALIKE = str.maketrans(
    "\u0327\u030c" "ΓΦφ" "کیى" "カエロタトニハーヘ",
    "\u0326\u0306" "ГФф" "كيي" "力工口夕卜二八一へ",
)  # fmt: skip
# What the site calls a speaker, and what it reads or prints where a vote's target would be.
_SITE_WORDS = (
    "Host", "The host", "Hosts", "The hosts", "Co-host", "Mafiasite", "Notice", "Someone",
    "Vote", "Unvote", "Not voting", "Nobody", "No one", "No elimination", "No lynch",
)  # fmt: skip


def normalize_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def name_key(name: str) -> str:
    """Equal for names that are one. Folded here because SQLite only knows the case of ASCII."""
    # Phones type a curly apostrophe where keyboards type a straight one.
    return normalize_name(normalize_name(name).casefold()).replace("’", "'")


def look_key(name: str) -> str:
    """Equal for names that look alike, such as Ilona and llona: their TR39 skeleton.

    Accounts store it, so a change to it needs a migration.
    """
    # A letter at a time, or an accent would hide the letter under it from disarm.
    letters = unicodedata.normalize("NFD", normalize_name(name)).translate(_ALSO_ALIKE)
    skeleton = "".join(skeleton_key(each, digit_policy="tr39") or each for each in letters)
    return skeleton.replace("rn", "m")


def look_alike(one: str, other: str) -> bool:
    """Whether one name could pass for the other.

    No single key will do: ilona is Ilona, which looks like llona, yet Kai is not Kal.
    """
    return name_key(one) == name_key(other) or look_key(one) == look_key(other)


def is_reserved(name: str) -> bool:
    return name_key(name) in _RESERVED or look_key(name) in _RESERVED


_RESERVED = {
    key(spelling)
    for word in _SITE_WORDS
    for spelling in (word, word.upper())
    for key in (name_key, look_key)
}


def validate_name(typed: str) -> None:
    name = normalize_name(typed)
    if len(name) > MAX_LENGTH:
        raise ValidationError(f"A name can have at most {MAX_LENGTH} characters.")
    if not name.isprintable() or _INVISIBLE.search(name):
        raise ValidationError("That name has an invisible character in it. Try typing it by hand.")
    for character in name:
        if unicodedata.category(character)[0] not in "LMN" and character not in f" {PUNCTUATION}":
            raise ValidationError(
                f"A name cannot contain “{character}”. "
                f"Use letters, digits, spaces and {' '.join(PUNCTUATION)}"
            )
    if not any(character.isalnum() for character in name):
        raise ValidationError("A name needs at least one letter or digit.")
    if resolve_vote(name, []).kind == "nobody":
        raise ValidationError(f"A vote for “{name}” means no elimination, so pick another name.")
    if is_reserved(name):
        raise ValidationError(f"“{name}” could pass for the site’s own words. Pick another.")
    for word in name.split():
        scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
        if len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
            raise ValidationError(f"“{word}” mixes alphabets, so it could pass for another name.")
