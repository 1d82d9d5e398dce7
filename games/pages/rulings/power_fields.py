"""The fields that shape a power for the host to rule, in the workshop and for an item in play."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules_engine.abilities import Ability
from rules_engine.rules.additions import OwnPower, is_text
from rules_engine.text.words import one_line

MOST_CHOICES, LONGEST_LINE = 20, 60


def plain_text(text: str) -> None:
    try:
        is_text(text)
    except ValueError:
        raise ValidationError("It holds a control character. Please retype it.") from None


class _ChoicesField(forms.CharField):
    def clean(self, value: Any) -> tuple[str, ...]:
        lines = tuple(filter(None, map(one_line, super().clean(value).splitlines())))
        if len(lines) > MOST_CHOICES or any(len(line) > LONGEST_LINE for line in lines):
            raise ValidationError(
                f"Write up to {MOST_CHOICES} choices, each of at most {LONGEST_LINE} characters."
            )
        if len(set(lines)) < len(lines):
            raise ValidationError("A choice is there twice.")
        return lines


def power_fields() -> dict[str, forms.Field]:
    times = [("night", "At night"), ("day", "By day"), ("any", "By day or at night")]
    kinds = [(kind, kind.capitalize()) for kind in ("killing", "protective", "investigative")]
    return {
        "time": forms.ChoiceField(label="When it is used", choices=times, initial="night"),
        "targets": forms.TypedChoiceField(
            label="Targets",
            choices=[(0, "None"), (1, "One"), (2, "Two"), (3, "Three")],
            coerce=int,
            initial=1,
        ),
        "asks": forms.CharField(
            label="What else its form asks",
            help_text="Such as: Your question. Left empty, an order names only players.",
            required=False,
            max_length=LONGEST_LINE,
            validators=[plain_text],
        ),
        "choices": _ChoicesField(
            label="Choices",
            help_text="One on each line. With none, the player writes their own words.",
            required=False,
            max_length=2000,
            validators=[plain_text],
            widget=forms.Textarea({"rows": 3}),
        ),
        "visits": forms.BooleanField(
            label="It visits its targets, so it can be tracked, watched and redirected",
            required=False,
            initial=True,
        ),
        "kind": forms.ChoiceField(
            label="The kind of action that it looks like",
            help_text="To a follower or a voyeur. An investigative power says when it was blocked.",
            required=False,
            choices=[("", "As usual"), *kinds, ("other", "Other")],
        ),
    }


def power_from(data: Mapping[str, Any], **words: Any) -> OwnPower:
    shape = {name: data[name] for name in ("time", "targets", "asks", "choices", "visits")}
    return OwnPower(kind=data["kind"] or None, **shape, **words)


def ability_choices(abilities: Mapping[str, Ability]) -> list[tuple[str, str]]:
    named = ((id_, f"{ability.label} ({id_})") for id_, ability in abilities.items())
    return sorted(named, key=lambda choice: choice[1])
