"""The host's names and words for a game's roles and seats."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.pages.signups.forms import LinesField
from games.table import Table
from rules_engine.line_ups import MAX_SEATS
from rules_engine.text.words import counted

MAX_NAME = 60
MAX_TEXT = 1000


class FlavourForm(forms.Form):
    done = "The flavour is saved."

    seats = LinesField(
        "characters",
        MAX_SEATS,
        MAX_NAME + MAX_TEXT,
        label="Characters",
        widget=forms.Textarea({"rows": 8, "placeholder": "The Cook: Never seen without a knife."}),
        help_text="One to a line: a name, then a colon and some words if you like. Write at least"
        " one for each seat. Any spares stay undealt.",
    )

    def __init__(self, data: Any, table: Table) -> None:
        stored = table.game.flavour
        lines = [f"{name}: {text}" if text else name for name, text in stored.get("seats", ())]
        super().__init__(data, initial={"seats": lines})
        self.game = table.game
        self.roles = {id_: role for d in table.dealers for id_, role in d.rules.roles.items()}
        for role_id, role in self.roles.items():
            name, text = stored.get("roles", {}).get(role_id, ("", ""))
            self.fields[f"name_{role_id}"] = forms.CharField(
                label=f"{role.name}: name", required=False, max_length=MAX_NAME, initial=name
            )
            self.fields[f"text_{role_id}"] = forms.CharField(
                label=f"{role.name}: text",
                required=False,
                max_length=MAX_TEXT,
                initial=text,
                widget=forms.Textarea({"rows": 2}),
            )

    def role_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{role_id}"], self[f"text_{role_id}"]) for role_id in self.roles]

    def clean_seats(self) -> list[list[str]]:
        characters: dict[str, list[str]] = {}
        for line in self.cleaned_data["seats"]:
            name, _, text = (part.strip() for part in line.partition(":"))
            if not 0 < len(name) <= MAX_NAME:
                raise ValidationError(
                    f"“{line[:30]}” needs a name of up to {MAX_NAME} characters before its colon."
                )
            if name.casefold() in characters:
                raise ValidationError(f"“{name}” is there twice.")
            characters[name.casefold()] = [name, text]
        if 0 < len(characters) < self.game.seats:
            have = counted(len(characters), "character")
            raise ValidationError(f"That is {have} for {self.game.seats} seats. Add more, or none.")
        return list(characters.values())

    def flavour(self) -> dict[str, Any]:
        data = self.cleaned_data
        roles = {id_: [data[f"name_{id_}"], data[f"text_{id_}"]] for id_ in self.roles}
        return {"seats": data["seats"], "roles": {k: v for k, v in roles.items() if any(v)}}
