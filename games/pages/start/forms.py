"""Making a game, changing it, and throwing in its deal."""

from collections import Counter
from typing import Any

from django import forms

from games.core.refusals import QuestionError, RefusedError
from games.models import Game
from games.pages.frame.lengths import LengthField
from games.pages.hosts.forms import ReasonField
from games.pages.signups.forms import SecrecyFields
from games.play.signups.admission import Entry
from games.play.start.carried_rules import carry_rules
from games.play.start.hosting import Plan
from games.play.start.setup_lists import chosen_setup, offered_setups
from mafiasite.accounts.models import User
from rules_engine import rulesets
from rules_engine.text.words import duration

SPARE_OVERRIDES = 2
MAX_OVERRIDES = 20
LENGTHS = ("day_hours", "night_hours", "extra_hours")
PHASES = [
    *("night 0", "day 0"),
    *(f"{kind} {number}" for number in range(1, 21) for kind in ("day", "night")),
    *(f"round {number}" for number in range(1, 21)),
]
OWN_LINE_UP = "own line-up"


class GameForm(SecrecyFields):
    done = "Your changes are saved."

    title = forms.CharField(max_length=80)
    setup = forms.ChoiceField(
        help_text="It sets the rules, the roles and the number of seats. Until the start you can"
        " change it, or any one rule or role.",
    )
    description = forms.CharField(
        label="Introduction (optional)",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="Shown above the sign-up thread. Markdown works.",
    )
    leaderless = forms.BooleanField(
        label="No leader: I want to play too",
        required=False,
        help_text="Nobody sees the roles, you included, and you can then join like anyone else.",
    )
    day_hours = LengthField(
        label="Day or round",
        required=False,
        widget=forms.TextInput({"placeholder": "As the setup"}),
    )
    night_hours = LengthField(
        label="Night",
        required=False,
        widget=forms.TextInput({"placeholder": "As the setup"}),
    )

    def __init__(
        self, data: Any = None, game: Game | None = None, user: User | None = None, setup: str = ""
    ) -> None:
        """For a new game, `user` is its host, and `setup` the one that they came to host."""
        super().__init__(data, initial=_initial(game) if game else {"setup": setup})
        self.game, self.user = game, game.owner if game else user
        if game:
            # From here on these have pages of their own.
            del self.fields["leaderless"], self.fields["unlisted"], self.fields["anonymous"]
        setups: Any = self.fields["setup"]
        setups.choices = _setup_choices(game, self.user, self.data.get("setup", setup))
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
        options = {name: data.get(name) for name in ("day_hours", "night_hours", "leaderless")}
        options["extra_hours"] = extra
        data["options"] = {name: value for name, value in options.items() if value}
        return data

    def plan(self, *, confirmed: bool = False) -> Plan:
        """A game keeps its house rules. It asks first if another setup would cost it any."""
        data, game = self.cleaned_data, self.game
        title = " ".join(data["title"].split())
        if game and data["setup"] == (game.setup_slug or OWN_LINE_UP):
            kept = {name: value for name, value in game.options.items() if name not in LENGTHS}
            return Plan(title, None, data["description"], kept | data["options"])
        if (setup := chosen_setup(self.user, data["setup"])) is None:
            raise RefusedError("That setup is no longer on offer.")
        if game is None:
            entry = Entry(unlisted=data["unlisted"], anonymous=data["anonymous"])
            return Plan(title, setup, data["description"], data["options"], entry)
        carried = carry_rules(game, setup, data["options"], apart_from=LENGTHS)
        if carried.question and not confirmed:
            raise QuestionError(carried.question)
        return Plan(title, setup, data["description"], carried.options)


def _setup_choices(game: Game | None, user: User | None, key: str) -> list[tuple[str, Any]]:
    choices: list[tuple[str, Any]] = [("", "Choose a setup")]
    offered = offered_setups(user, key.replace("\0", ""))
    if game:
        choices = [(game.setup_slug or OWN_LINE_UP, f"{game.setup['name']} (as now)")]
        offered = [setup for setup in offered if setup.slug != game.setup_slug]
    # The short lists first, so that a long one does not bury them.
    sizes = Counter(setup.ruleset for setup in offered)
    for ruleset in sorted(rulesets().values(), key=lambda ruleset: sizes[ruleset.id]):
        house = ruleset.options
        hours = f"{house.day_hours:g} h rounds"
        if not house.rounds:
            hours = f"{house.day_hours:g} h days, {house.night_hours:g} h nights"
        own = [setup for setup in offered if setup.ruleset == ruleset.id]
        options = [(setup.slug, f"{setup.name} ({setup.seats} players)") for setup in own]
        choices.append((f"{ruleset.name}: {hours}", options))
    return choices


def _initial(game: Game) -> dict[str, str]:
    initial = {
        "title": game.title,
        "setup": game.setup_slug or OWN_LINE_UP,
        "description": game.description,
    }
    for name in ("day_hours", "night_hours"):
        if name in game.options:
            initial[name] = duration(game.options[name])
    for row, (phase, hours) in enumerate(sorted(game.options.get("extra_hours", {}).items())):
        initial[f"phase_{row}"] = phase
        initial[f"extra_{row}"] = f"{'-' if hours < 0 else '+'}{duration(abs(hours))}"
    return initial


class RedealForm(forms.Form):
    done = "The roles have been dealt again."

    reason = ReasonField(help_text="Everyone will read it, so give nothing away.")
