"""The host's forms."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.actions.hosting import Plan
from games.actions.setups import read_setup
from games.models import Game, Setup
from rules_engine import Dealer, UnplayableError
from rules_engine.rules.house_rules import MAX_HOURS
from rules_engine.text.words import duration

_LENGTH = re.compile(
    r"(?:(\d+(?:[.,]\d{1,2}(?!\d))?)\s*(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?)?\s*)"
)
_HOURS_IN = {"d": 24, "h": 1, "m": 1 / 60}
SPARE_OVERRIDES = 2
MAX_OVERRIDES = 20
PHASES = [f"{kind} {number}" for number in range(1, 21) for kind in ("day", "night")]


class LengthField(forms.CharField):
    """A length of time as people write it: "48", "36 h", "2 days", "1 h 30 min". Gives hours."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.signed = signed
        self.widget.attrs["autocomplete"] = "off"

    def clean(self, value: Any) -> float | None:
        text = super().clean(value).lower()[:60]
        if not text:
            return None
        negative = text.startswith(("-", "\N{MINUS SIGN}"))
        rest = text.lstrip("+-\N{MINUS SIGN} ")
        parts = _LENGTH.findall(rest)
        unclear = len(parts) > 1 and not all(unit for _, unit in parts)
        if not parts or unclear or _LENGTH.sub("", rest):
            raise ValidationError("Write a length such as 48 h, 2 days or 1 h 30 min.")
        hours: float = sum(float(n.replace(",", ".")) * _HOURS_IN[u[:1] or "h"] for n, u in parts)
        if (negative and not self.signed) or not 1 / 60 <= hours <= MAX_HOURS:
            raise ValidationError(f"Choose between 1 minute and {MAX_HOURS // 24} days.")
        return -hours if negative else hours


class SetupField(forms.ModelChoiceField[Setup]):
    def label_from_instance(self, obj: Setup) -> str:
        try:
            dealer = Dealer(read_setup(obj.source))
        except UnplayableError:
            return obj.name
        house = dealer.rules.options
        return f"{obj.name} ({dealer.seats} players, {house.day_hours:g}/{house.night_hours:g} h)"


class GameForm(forms.Form):
    done = "Your changes are saved."

    title = forms.CharField(max_length=80)
    setup = SetupField(
        Setup.objects.filter(offered=True),
        to_field_name="slug",
        empty_label="Choose a setup",
        help_text="It sets the rules, the roles and the number of seats. You can change it until"
        " the game starts.",
    )
    description = forms.CharField(
        label="Introduction (optional)",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Shown above the sign-up thread. Markdown works.",
    )
    day_hours = LengthField(
        label="Day length", required=False, widget=forms.TextInput({"placeholder": "As the setup"})
    )
    night_hours = LengthField(
        label="Night length",
        required=False,
        widget=forms.TextInput({"placeholder": "As the setup"}),
    )

    def __init__(self, data: Any = None, game: Game | None = None) -> None:
        super().__init__(data, initial=_initial(game) if game else {})
        if game:
            setups: Any = self.fields["setup"]
            setups.queryset |= Setup.objects.filter(slug=game.setup_slug)
        filled = sum(name.startswith("phase_") for name in self.initial)
        self.rows = min(MAX_OVERRIDES, filled + SPARE_OVERRIDES + (game is None))
        for row in range(self.rows):
            self.fields[f"phase_{row}"] = forms.ChoiceField(
                label="Phase",
                required=False,
                choices=[("", "None"), *((phase, phase.capitalize()) for phase in PHASES)],
            )
            self.fields[f"extra_{row}"] = LengthField(
                label="Extra time",
                required=False,
                signed=True,
                widget=forms.TextInput({"placeholder": "+24 h"}),
            )

    def overrides(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"phase_{row}"], self[f"extra_{row}"]) for row in range(self.rows)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        extra: dict[str, float] = {}
        for phase_field, extra_field in self.overrides():
            phase, hours = data.get(phase_field.name), data.get(extra_field.name)
            if phase in extra:
                self.add_error(phase_field.name, "That phase is already listed.")
            elif phase and hours:
                extra[phase] = hours
            elif hours:
                self.add_error(phase_field.name, "Choose the phase that gets this time.")
            elif phase and extra_field.name not in self.errors:
                self.add_error(extra_field.name, "Say how much time it gets.")
        options = {name: data.get(name) for name in ("day_hours", "night_hours")}
        options["extra_hours"] = extra
        data["options"] = {name: value for name, value in options.items() if value}
        return data

    def plan(self) -> Plan:
        data = self.cleaned_data
        return Plan(
            " ".join(data["title"].split()), data["setup"], data["description"], data["options"]
        )


def _initial(game: Game) -> dict[str, str]:
    initial = {"title": game.title, "setup": game.setup_slug, "description": game.description}
    for name in ("day_hours", "night_hours"):
        if name in game.options:
            initial[name] = duration(game.options[name])
    for row, (phase, hours) in enumerate(sorted(game.options.get("extra_hours", {}).items())):
        initial[f"phase_{row}"] = phase
        initial[f"extra_{row}"] = f"{'-' if hours < 0 else '+'}{duration(abs(hours))}"
    return initial


class ExtendForm(forms.Form):
    done = "The deadline has moved, and the thread has been told."

    length = LengthField(label="Add time", widget=forms.TextInput({"placeholder": "24 h"}))


class NoticeForm(forms.Form):
    done = "Your notice is in the thread."

    text = forms.CharField(
        label="Notice",
        widget=forms.Textarea({"rows": 3}),
        help_text="Everyone can read it, by day or night. Markdown works.",
    )
