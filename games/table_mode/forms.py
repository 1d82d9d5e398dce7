import uuid
from typing import Any

from django import forms

import rules_engine as engine
from games.table_mode.names import FEWEST, MOST, name_faults, one_to_a_line
from games.table_mode.pasting import read_list


def _rulesets() -> list[tuple[str, str]]:
    return [(book.id, book.name) for book in engine.rulesets().values()]


class NamesForm(forms.Form):
    """A list is read, and then shown back one name to a line. Those lines are taken as they are."""

    names = forms.CharField(
        label="Who is playing?",
        help_text=f"{FEWEST} to {MOST} names, in the order they sit. Type them or paste any list.",
        max_length=5000,
        widget=forms.Textarea({"rows": 7, "autocapitalize": "words", "spellcheck": "false"}),
    )
    ruleset = forms.ChoiceField(choices=_rulesets)
    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput({"autocomplete": "off"}))

    def __init__(self, data: Any, known: list[str], ruleset: str) -> None:
        """`known` are names that this host has checked before."""
        initial = {"names": "\n".join(known), "ruleset": ruleset}
        super().__init__(None if data is None else data.copy(), initial=initial)
        self.known = known
        # What was pasted, if the names read from it are yet to be shown back.
        self.pasted = ""
        self.left_out: list[str] = []

    @property
    def shown_back(self) -> bool:
        return bool(self.pasted) or "exact" in self.data

    def is_settled(self) -> bool:
        return self.is_valid() and not self.pasted

    def clean_names(self) -> list[str]:
        text, checking = self.cleaned_data["names"], "check" in self.data
        names = one_to_a_line(text)
        if names != self.known and (checking or "exact" not in self.data):
            reading = read_list(text)
            names, self.left_out = reading.names, reading.left_out
            if checking and names:
                self.pasted = text
                self.data["names"] = "\n".join(names)  # type: ignore[index]
        if self.shown_back:
            field = self["names"]
            field.label = f"Check these {len(names)} names"
            field.help_text = "Each line is one player, exactly as written. Mend any that is wrong."
            field.field.widget.attrs["rows"] = min(len(names), MOST) + 1
        if faults := name_faults(names):
            raise forms.ValidationError(faults)
        return names
