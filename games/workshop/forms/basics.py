"""A setup's name and ruleset, and the roles that fill its sides."""

from typing import Any

from django import forms

from games.workshop import edits, library
from games.workshop.draft import Draft
from games.workshop.forms.base import KeyedForm, PartForm, TextField, offer
from rules_engine import rulesets
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.setup import Setup

MOST_FILLS = 100


def _ruleset_field(**kwargs: Any) -> forms.ChoiceField:
    choices = [(book.id, book.name) for book in rulesets().values()]
    return forms.ChoiceField(label="Rules", choices=choices, initial="modern", **kwargs)


class NewForm(KeyedForm):
    name = TextField("Name", 80, required=True)
    ruleset = _ruleset_field()


class AboutForm(PartForm):
    title = "Name and secrecy"

    name = TextField("Name", 80, required=True)
    description = TextField("Description (optional)", 10_000, rows=4)
    ruleset = _ruleset_field(help_text="Roles that the new rules lack are borrowed from the old.")
    secret = forms.BooleanField(
        label="Keep it secret until its game ends",
        required=False,
        help_text="Players are told neither its name nor its roles. It stops being shared.",
    )

    def prepare(self) -> None:
        self.initial = self.held(self.draft.setup)

    def held(self, setup: Setup) -> dict[str, Any]:
        words = {"name": setup.name, "description": setup.description, "ruleset": setup.ruleset}
        return words | {"secret": Draft(setup).secret}

    def applied(self, setup: Setup) -> Setup:
        data = self.cleaned_data
        if data["ruleset"] != setup.ruleset:
            setup = edits.under_ruleset(setup, data["ruleset"])
        options = edits.without(setup.options, "role_list")
        wanted = "secret" if data["secret"] else "open"
        if wanted != Draft(setup).base.options.role_list:
            options["role_list"] = wanted
        name = " ".join(data["name"].split())
        return edits.changed(setup, name=name, description=data["description"], options=options)


class FillForm(PartForm):
    title = "Fill the sides"
    section = "roles"
    template = "workshop/fill.html"
    lead = (
        "After the tables are rolled, a role is added until its side has this many seats. That"
        " keeps the size of the game the same, whatever the dice give."
    )

    def prepare(self) -> None:
        fill = list(self.draft.setup.fill.items())
        sent = sum(name.startswith("seats_") for name in self.data)
        self.rows = min(MOST_FILLS, max(sent, len(fill) + 2))
        groups = library.groups(self.draft).items()
        roles = [(heading, [(e.id, e.name) for e in entries]) for heading, entries in groups]
        for row in range(self.rows):
            role, seats = fill[row] if row < len(fill) else ("", None)
            field = self.fields[f"role_{row}"] = forms.ChoiceField(label="Role", required=False)
            offer(field, [("", "None"), *roles], self.draft.id_of(role))
            self.fields[f"seats_{row}"] = forms.IntegerField(
                label="Seats of its side", required=False, min_value=0, max_value=MAX_SEATS
            )
            self.initial.update({f"role_{row}": self.draft.id_of(role), f"seats_{row}": seats})

    def pairs(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"role_{row}"], self[f"seats_{row}"]) for row in range(self.rows)]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        fill = data["fill"] = {}
        for role_field, seats_field in self.pairs():
            role, seats = data.get(role_field.name), data.get(seats_field.name)
            if role in fill:
                self.add_error(role_field.name, "That role is already listed.")
            elif role and seats is not None:
                fill[role] = seats
            elif role and seats_field.name not in self.errors:
                self.add_error(seats_field.name, "Say how many seats its side has.")
        return data

    def held(self, setup: Setup) -> dict[str, Any]:
        # As pairs, since their order decides the deal.
        return {"fill": list(setup.fill.items())}

    def applied(self, setup: Setup) -> Setup:
        return edits.changed(setup, fill=self.cleaned_data["fill"])
