"""What a player may be called, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from rules_engine.names import resolve_vote

MAX_LENGTH = 32
PUNCTUATION = ".,-_'’!?&()+*#:~"

# Unicode files these under letters and marks, yet they draw nothing.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def normalize_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).split())


def name_key(name: str) -> str:
    """Equal for names that are one. Folded here because SQLite only knows the case of ASCII."""
    # Phones type a curly apostrophe where keyboards type a straight one.
    return normalize_name(normalize_name(name).casefold()).replace("’", "'")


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
    for word in name.split():
        scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
        if len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
            raise ValidationError(f"“{word}” mixes alphabets, so it could pass for another name.")
