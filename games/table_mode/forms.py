import uuid

from django import forms

import rules_engine as engine
from games.table_mode.names import FEWEST, MOST, name_faults, read_names


def _rulesets() -> list[tuple[str, str]]:
    return [(book.id, book.name) for book in engine.rulesets().values()]


class NamesForm(forms.Form):
    names = forms.CharField(
        label="Who is playing?",
        help_text=f"{FEWEST} to {MOST} names, in the order they sit. Type them or paste any list.",
        max_length=5000,
        widget=forms.Textarea({"rows": 7, "autocapitalize": "words", "spellcheck": "false"}),
    )
    ruleset = forms.ChoiceField(choices=_rulesets)
    key = forms.UUIDField(initial=uuid.uuid4, widget=forms.HiddenInput({"autocomplete": "off"}))

    def clean_names(self) -> list[str]:
        names = read_names(self.cleaned_data["names"])
        if faults := name_faults(names):
            raise forms.ValidationError(faults)
        return names
