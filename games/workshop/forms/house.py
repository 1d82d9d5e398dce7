"""A setup's house rules, with the fields that a game's own form has."""

from math import isclose
from typing import Any

from django import forms

from games.pages.start.rules_form import rule_field
from games.workshop import edits
from games.workshop.draft import Draft
from games.workshop.forms.base import PartForm
from rules_engine import rule_fields
from rules_engine.library.combinations import brought_along
from rules_engine.rules.setup import Setup

# Single phases are lengthened in a game's settings, and secrecy is beside the setup's name.
_ELSEWHERE = ("extra_hours", "role_list")


class HouseForm(PartForm):
    title = "House rules"
    section = "rules"
    template = "workshop/house.html"

    def prepare(self) -> None:
        self.rules = [rule for rule in rule_fields().values() if rule.name not in _ELSEWHERE]
        self.usual = self.draft.base.options.model_dump(mode="json")
        self.current = _as_set(self.draft)
        for rule in self.rules:
            self.fields[rule.name] = rule_field(rule, self.current[rule.name])

    def groups(self) -> list[tuple[str, list[tuple[forms.BoundField, bool]], bool]]:
        """Each heading, its fields with whether they differ, and whether it starts unfolded."""
        groups: dict[str, list[tuple[forms.BoundField, bool]]] = {}
        for rule in self.rules:
            differs = self.current[rule.name] != self.usual[rule.name]
            groups.setdefault(rule.group, []).append((self[rule.name], differs))
        return [(name, rows, any(f.errors or d for f, d in rows)) for name, rows in groups.items()]

    def held(self, setup: Setup) -> dict[str, Any]:
        return {"options": edits.without(setup.options, "role_list")}

    def applied(self, setup: Setup) -> Setup:
        """Only what was touched is written, so that one rule can bring others with it."""
        data, current = self.cleaned_data, _as_set(Draft(setup))
        options = {name: current[name] for name in setup.options if name in current}
        if Draft(setup).secret:
            options["role_list"] = "secret"
        for rule in self.rules:
            sent, was = data[rule.name], current[rule.name]
            if not (isclose(sent, was, rel_tol=1e-5) if rule.kind == "hours" else sent == was):
                options[rule.name] = sent
        implied = self.usual | brought_along(options)
        own = {name: value for name, value in options.items() if value != implied[name]}
        return edits.changed(setup, options=own)


def _as_set(draft: Draft) -> dict[str, Any]:
    """Every rule's value, even where some of them clash."""
    if draft.house:
        return draft.house.model_dump(mode="json")
    values = draft.base.options.model_dump(mode="json") | brought_along(draft.setup.options)
    for name, value in draft.setup.options.items():
        if name in values and _fits(value, values[name]):
            values[name] = value
    return values


def _fits(value: Any, usual: Any) -> bool:
    if type(usual) in (int, float):
        return type(value) in (int, float) and abs(value) < 1e9
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return False
    return type(value) is type(usual)
