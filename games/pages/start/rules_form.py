"""Every house rule and role count as one form, generated from the engine.

They are saved together, since some rules (an extra hand, a second gang) need another line-up.
"""

from collections import Counter
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.models import Game
from games.pages.start.forms import LENGTHS
from games.table import Table
from rules_engine import rule_fields, rulesets
from rules_engine.library.files import as_id
from rules_engine.library.own_sides import by_id, titled
from rules_engine.library.shipped import library
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.form import RuleField


class OrderField(forms.CharField):
    """A list of stages, typed with commas between them."""

    def __init__(self, choices: dict[str, str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.choices = choices

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, str) else ", ".join(value or ())

    def clean(self, value: Any) -> list[str]:
        stages = [as_id(stage) for stage in super().clean(value).split(",") if stage.strip()]
        if not set(stages) <= set(self.choices):
            raise ValidationError(f"Use these words, with commas: {', '.join(self.choices)}.")
        return stages


class RulesForm(forms.Form):
    done = "The rules and roles are saved."

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data)
        self.game = game
        # A search sends the whole form and saves nothing, so every value comes back as it was.
        self.searching = "search" in self.data
        self.dealer = Table(game).dealer
        self.current = self.dealer.rules.options.model_dump(mode="json")
        self.rules = [rule for rule in rule_fields().values() if rule.name not in LENGTHS]
        for rule in self.rules:
            self.fields[rule.name] = rule_field(rule, self.current[rule.name])

        self.is_rolled = len(self.dealer.line_ups) > 1
        self.dealt = Counter(() if self.is_rolled or game.series else self.dealer.line_ups[0])
        self.roles: dict[str, list[str]] = {}
        own = self.dealer.rules.id
        # Dealt or not, and first, since one may have the id of a ruleset's role.
        for role_id, defined in by_id(self.dealer.setup.custom_roles).items():
            self._offer("This setup's own roles", role_id, defined.name or titled(role_id))
        for ruleset in sorted(rulesets().values(), key=lambda ruleset: ruleset.id != own):
            prefix = "" if ruleset.id == own else f"{ruleset.id}."
            heading = f"From {ruleset.name}" if ruleset.id == own else f"Borrow from {ruleset.name}"
            for role_id, role in ruleset.roles.items():
                if role.counts != ():
                    self._offer(heading, prefix + role_id, role.name)
        for role_id, role in self.dealer.rules.roles.items():
            if role_id not in library().roles and role.counts != ():
                self._offer("This setup's own roles", role_id, role.name)
        for role_id, role in library().roles.items():
            self._offer(
                "From the library", role_id, self.dealer.rules.roles.get(role_id, role).name
            )

    def _offer(self, heading: str, role_id: str, name: str) -> None:
        if _count_name(role_id) not in self.fields:
            self.roles.setdefault(heading, []).append(role_id)
            self.fields[_count_name(role_id)] = forms.IntegerField(
                label=name,
                required=False,
                min_value=0,
                max_value=MAX_SEATS,
                initial=self.dealt[role_id] or None,
            )

    def counts_under(self, heading: str) -> list[forms.BoundField]:
        return [self[_count_name(id_)] for id_ in self.roles[heading]]

    def is_unsaved(self, name: str) -> bool:
        """Whether the field was sent with another value than the game has."""
        if not self.is_bound:
            return False
        if name in self.errors:
            return True
        if name in self.current:
            return bool(self.cleaned_data[name] != self.current[name])
        return (self.cleaned_data[name] or 0) != (self.fields[name].initial or 0)

    def changes(self) -> tuple[dict[str, Any], list[str] | None]:
        """The game's own house rules, and its line-up if that has changed.

        Only rules that the host has touched are kept, so that one rule can bring others with it.
        """
        data = self.cleaned_data
        touched = {r.name: data[r.name] for r in self.rules if data[r.name] != self.current[r.name]}
        counts = Counter(
            {id_: data[_count_name(id_)] or 0 for ids in self.roles.values() for id_ in ids}
        )
        return self.game.options | touched, None if counts == self.dealt else [*counts.elements()]


def _count_name(role_id: str) -> str:
    """A role called "list" must not be taken for the house rule `role_list`."""
    name = f"role_{role_id}"
    return f"count_{role_id}" if name in rule_fields() else name


def rule_field(rule: RuleField, value: Any) -> forms.Field:
    words: dict[str, Any] = {"label": rule.title, "help_text": rule.description, "initial": value}
    if rule.kind == "switch":
        return forms.BooleanField(required=False, **words)
    if rule.kind == "choice":
        return forms.ChoiceField(choices=list(rule.choices.items()), **words)
    if rule.kind == "order":
        return OrderField(rule.choices, **words)
    if rule.kind == "whole":
        low, high = (None if n is None else int(n) for n in (rule.minimum, rule.maximum))
        return forms.IntegerField(min_value=low, max_value=high, **words)
    words["initial"] = f"{value:g}"
    return forms.FloatField(min_value=rule.minimum, max_value=rule.maximum, **words)
