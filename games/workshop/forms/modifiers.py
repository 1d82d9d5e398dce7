"""A stack of modifiers as a form's fields, generated from the engine's list."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules_engine import UnplayableError
from rules_engine.library.files import as_id
from rules_engine.library.modifiers import MODIFIERS, Applied, Modifier, take_modifiers

PREFIX = "mod_"
ALWAYS = "always"
# Players say "Odd-Night 2-Shot Macho", in that order.
_WHEN = (
    "odd_night",
    "even_night",
    "night",
    "odd_day",
    "even_day",
    "days",
    "novice",
    "non_consecutive",
)
_SPOKEN = sorted(MODIFIERS.values(), key=lambda modifier: modifier.id not in _WHEN)


class NightsField(forms.CharField):
    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if len(words) > 10 or not all(re.fullmatch("[1-9][0-9]?", word) for word in words):
            raise ValidationError("Write up to ten numbers from 1 to 99, such as: 1, 3")
        return sorted({int(word) for word in words})


def split(typed: str) -> tuple[list[Applied], str]:
    """The modifiers that the words begin with, and the rest."""
    with suppress(UnplayableError):
        return take_modifiers(as_id(typed[:200]))
    return [], as_id(typed)


def modifier_fields(typed: Iterable[str]) -> dict[str, forms.Field]:
    stack = [applied for words in typed for applied in split(words)[0]]
    return {
        PREFIX + modifier.id: _field(modifier, [a.number for a in stack if a.modifier is modifier])
        for modifier in _SPOKEN
    }


def spelt(data: Mapping[str, Any]) -> tuple[str, ...]:
    words: list[str] = []
    for modifier in _SPOKEN:
        value = data.get(PREFIX + modifier.id)
        if isinstance(value, list):
            words += map(modifier.spell, value)
        elif value:
            words.append(modifier.spell(None if value in (True, ALWAYS) else int(value)))
    return tuple(words)


def _field(modifier: Modifier, numbers: list[int | None]) -> forms.Field:
    words: dict[str, Any] = {"label": modifier.title, "help_text": modifier.help, "required": False}
    if modifier.parameter is None:
        return forms.BooleanField(initial=bool(numbers), **words)
    if when := {"night": "only on these nights", "days": "by day, on these days"}.get(modifier.id):
        words["help_text"] = f"Acts {when}, such as: 1, 3"
        return NightsField(initial=", ".join(map(str, numbers)), max_length=60, **words)
    usual = range(modifier.parameter.minimum, 10)
    counts = sorted({*usual, *(number for number in numbers if number is not None)})
    always = [] if modifier.parameter.required else [(ALWAYS, "Always")]
    choices = [("", "No"), *always, *((str(n), modifier.spell(n)) for n in counts)]
    initial = "" if not numbers else ALWAYS if numbers[0] is None else str(numbers[0])
    return forms.ChoiceField(choices=choices, initial=initial, **words)
