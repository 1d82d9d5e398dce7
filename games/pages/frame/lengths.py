import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules_engine.rules.house_rules import MAX_HOURS

_LENGTH = re.compile(
    r"(?:(\d+(?:[.,]\d{1,2}(?!\d))?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)?\s*)"
)
_HOURS_IN = {"d": 24, "h": 1, "m": 1 / 60}


class LengthField(forms.CharField):
    """A length of time as people write it: "48", "36 h", "2 days", "1 h 30 min". Gives hours."""

    def __init__(self, *, signed: bool = False, needs_unit: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.signed = signed
        self.needs_unit = needs_unit
        self.widget.attrs["autocomplete"] = "off"

    def clean(self, value: Any) -> float | None:
        text = super().clean(value).lower()[:60]
        if not text:
            return None
        negative = text.startswith(("-", "\N{MINUS SIGN}"))
        rest = text.lstrip("+-\N{MINUS SIGN} ")
        parts = _LENGTH.findall(rest)
        unclear = (self.needs_unit or len(parts) > 1) and not all(unit for _, unit in parts)
        if not parts or unclear or _LENGTH.sub("", rest):
            raise ValidationError("Write a length such as 48 h, 2 days or 1 h 30 min.")
        hours: float = sum(float(n.replace(",", ".")) * _HOURS_IN[u[:1] or "h"] for n, u in parts)
        if (negative and not self.signed) or not 1 / 60 <= hours <= MAX_HOURS:
            raise ValidationError(f"Choose between 1 minute and {MAX_HOURS // 24} days.")
        return -hours if negative else hours
