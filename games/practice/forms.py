"""Which setup to try: one from the site's list, or the text of a setup file."""

from typing import Any

from django import forms

from games.models import Setup
from games.practice.odds import MOST_GAMES, USUAL_GAMES
from rules_engine import rulesets
from rules_engine.bots import BOTS


class SetupForm(forms.Form):
    setup = forms.ChoiceField(required=False)
    source = forms.CharField(
        label="Setup file",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text="TOML or JSON. If there is anything here, it is used instead of the list.",
    )
    # Sent on by the page of a run, with its text.
    setup_key = forms.SlugField(required=False, max_length=24)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups: dict[str, list[tuple[str, str]]] = {}
        for setup in Setup.objects.filter(offered=True).defer("source"):
            book = rulesets().get(setup.ruleset)
            label = f"{setup.name} ({setup.seats} players)"
            groups.setdefault(book.name if book else setup.ruleset, []).append((setup.slug, label))
        field: Any = self.fields["setup"]
        field.choices = list(groups.items())

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("source", "").strip():
            data["text"] = data["source"]
        elif data.get("setup"):
            data["text"] = Setup.objects.get(slug=data["setup"]).source
        elif not self.errors:
            self.add_error("setup", "Choose a setup, or paste a setup file.")
        return data


class OddsForm(SetupForm):
    bots = forms.ChoiceField(
        label="Who plays",
        required=False,
        choices=[
            ("", "Exact odds, or else sensible bots"),
            *((b.id, b.name) for b in BOTS.values()),
        ],
        help_text="Odds are exact where nobody has a power, and then assume random play.",
    )
    games = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_GAMES,
        initial=USUAL_GAMES,
        help_text=f"Up to {MOST_GAMES:,}. Four times as many halve the margin of error.",
    )
