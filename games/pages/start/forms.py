"""Making a game, changing it, and throwing in its deal."""

from typing import Any

from django import forms

from games.core.refusals import FieldError, QuestionError
from games.models import Game
from games.pages.frame.lengths import LengthField
from games.pages.hosts.forms import ReasonField
from games.pages.signups.forms import SecrecyFields
from games.pages.start.assigning import PicksForm
from games.pages.start.setup_picker import OWN_LINE_UP, Picker, PlayersField
from games.play.signups.admission import JoiningRules
from games.play.start.carried_rules import carry_rules
from games.play.start.hosting import Plan
from games.play.start.players_first import NO_SETUP
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import rulesets
from rules_engine.library.shipped import STAPLES
from rules_engine.rules.short_days import SHORT_HOURS, TURBO
from rules_engine.text.words import duration

SPARE_OVERRIDES = 2
MAX_OVERRIDES = 20
LENGTHS = ("day_hours", "night_hours", "extra_hours")
PHASES = [
    *("night 0", "day 0"),
    *(f"{kind} {number}" for number in range(1, 21) for kind in ("day", "night")),
    *(f"round {number}" for number in range(1, 21)),
]
_OWN_PAGES = ("description", "leaderless", "unlisted", "anonymous", "assigns_roles")


class GameForm(SecrecyFields):
    done = "Your changes are saved."

    title = forms.CharField(max_length=80)
    setup = forms.ChoiceField(
        help_text="It sets the rules and the roles. Until the start you can change it, or any one"
        " rule or role.",
        error_messages={"required": "Choose a setup, or “No setup yet”."},
    )
    ruleset = forms.ChoiceField(label="Rules to sign up under", required=False)
    players = PlayersField()
    description = forms.CharField(
        label="Opening post (optional)",
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 4}),
        help_text="It heads the sign-ups and the thread. Markdown and BBCode work, and you can"
        " edit it later.",
    )
    leaderless = forms.BooleanField(
        label="No leader: I want to play too",
        required=False,
        help_text="Nobody sees the roles, you included, and you can then join like anyone else.",
    )
    turbo = forms.BooleanField(
        label="Turbo",
        required=False,
        help_text="Days last 18 minutes and nights 6, unless you write other lengths of up to an"
        " hour. The thread is a chat, no posts are owed, and every wait is cut to minutes.",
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
        self,
        data: Any = None,
        game: Game | None = None,
        user: User | None = None,
        setup: str = "",
        title: str = "",
    ) -> None:
        """For a new game, `user` is its host, and `setup` the one that they came to host."""
        new = {"setup": setup, "title": title, "ruleset": STAPLES}
        super().__init__(data, initial=_initial(game) if game else new)
        self.game, self.user = game, game.owner if game else user
        if game:
            # From here on these have pages of their own.
            for name in _OWN_PAGES:
                del self.fields[name]
        self.picker = Picker(self.user, game, self["setup"].value() or "")
        fields: dict[str, Any] = self.fields
        fields["setup"].choices = [(key, key) for key in self.picker.valid_keys()]
        fields["ruleset"].choices = [(id_, rules.name) for id_, rules in rulesets().items()]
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

    def unfolds(self) -> dict[str, bool]:
        """Which of the folded parts hold a choice or a fault."""
        rows = [field for row in self.overrides() for field in row]
        rare = [self[name] for name in _OWN_PAGES if name in self.fields]
        return {
            "overrides": any(field.value() or field.errors for field in rows),
            "rare": any(field.value() or field.errors for field in rare),
        }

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
        if data.get("turbo"):
            short = {k: v for k, v in options.items() if k in LENGTHS and v and v <= SHORT_HOURS}
            options |= TURBO | short
        options["extra_hours"] = extra
        data["options"] = {name: value for name, value in options.items() if value}
        return data

    def plan(self, *, confirmed: bool = False) -> Plan:
        """A game keeps its house rules. It asks first if another setup would cost it any."""
        data, game = self.cleaned_data, self.game
        title = " ".join(data["title"].split())
        if game and self._keeps_setup(game):
            kept = {name: value for name, value in game.options.items() if name not in LENGTHS}
            return Plan(title, None, options=kept | data["options"])
        setup = self.picker.chosen(data["setup"], data["players"], data["ruleset"] or STAPLES)
        if game is None:
            entry = JoiningRules(
                unlisted=data["unlisted"],
                anonymous=data["anonymous"],
                assigns_roles=data["assigns_roles"],
            )
            return Plan(title, setup, data["description"], data["options"], entry)
        carried = carry_rules(game, setup, data["options"], apart_from=LENGTHS)
        if carried.question and not confirmed:
            raise QuestionError(carried.question)
        return Plan(title, setup, options=carried.options)

    def _keeps_setup(self, game: Game) -> bool:
        data = self.cleaned_data
        if data["setup"] != self.picker.current:
            return False
        if game.fewest_seats is None:
            fewest, most = data["players"] or (game.seats, game.seats)
            if not fewest <= game.seats <= most:
                raise FieldError(
                    "players",
                    f"The game's setup is for {game.seats} players. Choose another, or leave this"
                    " blank.",
                )
            return True
        same_rules = data["setup"] != NO_SETUP or data["ruleset"] in ("", game.setup["ruleset"])
        return same_rules and data["players"] == (game.fewest_seats, game.seats)


def _initial(game: Game) -> dict[str, str]:
    initial = {
        "title": game.title,
        "setup": game.setup_slug or OWN_LINE_UP,
        "ruleset": game.setup["ruleset"],
        "players": game.size_text if game.fewest_seats else "",
    }
    for name in ("day_hours", "night_hours"):
        if name in game.options:
            initial[name] = duration(game.options[name])
    for row, (phase, hours) in enumerate(sorted(game.options.get("extra_hours", {}).items())):
        initial[f"phase_{row}"] = phase
        initial[f"extra_{row}"] = f"{'-' if hours < 0 else '+'}{duration(abs(hours))}"
    return initial


class RedealForm(PicksForm):
    done = "The roles have been dealt again."

    reason = ReasonField(help_text="Everyone will read it, so give nothing away.")

    def __init__(self, data: Any, table: Table) -> None:
        super().__init__(data, table.dealer, table.names if table.game.assigns_roles else [])
