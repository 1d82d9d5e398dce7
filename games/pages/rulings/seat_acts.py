"""The desk's forms for a ruling on one seat. Fields are named as those of a `Ruling` are."""

from typing import Any, ClassVar

from django import forms

from games.core.lock import Move
from games.pages.rulings.act_form import ActForm, Pick, seat_in
from games.play.rulings import desk
from games.play.rulings.choices import Choices
from games.play.rulings.roles_on_offer import roles_on_offer
from rules_engine import Ruling
from rules_engine.game.rulings import RulingKind
from rules_engine.host.checks import MAX_SHOTS, MAX_TEXT, MAX_WEIGHT
from rules_engine.text.roles import SIDE_FLIPS

_NO_FLIP = "-"
_WITHHOLD, _OWN_WORDS = "withhold", "text"

EFFECTS: dict[RulingKind, str] = {
    "kill": "Kill, whatever protects them",
    "attack": "Attack, as a killer would",
    "protect": "Protect, as a doctor would",
    "spare": "Spare from death",
    "block": "Block their orders",
    "eliminate": "Eliminate when the vote falls",
    "mute": "Mute: no vote for a day",
}


def _words(label: str, help_text: str, *, required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=label,
        help_text=help_text,
        max_length=MAX_TEXT,
        required=required,
        widget=forms.Textarea({"rows": 3}),
    )


class RulingForm(ActForm):
    makes: ClassVar[RulingKind]
    # Whether it can be made to act at once at a time when it would wait.
    may_hurry = True
    button = "Make the ruling"

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return cls.makes in choices.kinds

    def prepare(self) -> None:
        if "seat" in self.fields:
            self.offer("seat", self.choices.players(dead_too=self.makes == "tell"))
        if not self.may_hurry:
            return
        if self.choices.waits(self.makes):
            self.fields["at_once"] = forms.BooleanField(
                label=f"Do it now, and do not wait for the end of {self.choices.phase.title}",
                required=False,
            )
        else:
            self.button = "Make the ruling…"

    def clean_seat(self) -> int:
        return seat_in(self.cleaned_data["seat"])

    def ruling(self) -> Ruling:
        return Ruling(self.makes, **self.cleaned_data)

    def send(self, move: Move, agreed: str) -> None:
        self.done = desk.rule(move, self.ruling(), agreed=agreed)


class EffectForm(RulingForm):
    """The rulings that need only a player."""

    slug, title, makes, may_hurry = "effect", "Add a ruling", "kill", False

    kind = Pick("What")
    seat = Pick("Player")

    def prepare(self) -> None:
        super().prepare()
        self.offer("kind", [item for item in EFFECTS.items() if item[0] in self.choices.kinds])
        if not (self.choices.waits("kill") or self.choices.last_shot_due):
            self.note = (
                "A death or a mute comes at once, and asks first. Sparing and eliminating wait for"
                " the vote."
            )

    def clean_kind(self) -> str:
        effect: str = self.cleaned_data["kind"]
        if effect not in EFFECTS:
            raise forms.ValidationError(self.fields["kind"].error_messages["required"])
        return effect

    def ruling(self) -> Ruling:
        return Ruling(**self.cleaned_data)


class KillNowForm(RulingForm):
    slug, title, makes, may_hurry = "kill", "Kill a player at once", "kill", False
    note = "Everyone is told now, as of a shot by day. Unlike a modkill, they can still win."
    button, destructive = "Kill…", True

    seat = Pick("Player")

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return super().is_offered(choices) and choices.waits("kill")

    def ruling(self) -> Ruling:
        return Ruling("kill", self.cleaned_data["seat"], at_once=True)


class ResultForm(RulingForm):
    slug, title, makes, may_hurry = "result", "Rewrite or withhold a result", "rewrite", False
    note = "A result that you pick from the list reads just like a true one."

    finding = Pick("Result")
    text = _words("Your own words", "Only for “in your own words”. Plain text.", required=False)

    def prepare(self) -> None:
        groups = []
        for result in self.choices.results():
            ways = {each: f"reads “{each.replace('_', ' ')}”" for each in result.findings}
            ways |= {_OWN_WORDS: "in your own words", _WITHHOLD: "is withheld"}
            options = [
                (f"{result.seat} {result.ability} {way}", f"{result.label} {words}")
                for way, words in ways.items()
            ]
            groups.append((f"{result.label}: {result.truth or 'no result so far'}", options))
        self.offer("finding", groups)
        if not groups:
            self.note = "Nobody would get a result tonight, so there is nothing to rewrite."

    def clean_finding(self) -> tuple[int, str, str]:
        seat, _, rest = self.cleaned_data["finding"].partition(" ")
        ability, _, way = rest.partition(" ")
        return seat_in(seat), ability, way

    def clean(self) -> None:
        picked = self.cleaned_data.get("finding")
        if picked and picked[2] != _OWN_WORDS and self.cleaned_data.get("text"):
            self.add_error("text", "Choose “in your own words” above, or leave this empty.")

    def add_error(self, field: str | None, error: Any) -> None:
        """The seat and the power are picked together with the finding."""
        super().add_error(field or "finding", error)

    def ruling(self) -> Ruling:
        seat, ability, way = self.cleaned_data["finding"]
        if way == _WITHHOLD:
            return Ruling("withhold", seat, ability=ability)
        finding = "" if way == _OWN_WORDS else way
        return Ruling(
            "rewrite", seat, ability=ability, finding=finding, text=self.cleaned_data["text"]
        )


class TellForm(RulingForm):
    slug, title, makes = "tell", "Give a result in your own words", "tell"

    seat = Pick("Player")
    text = _words("Result", "Plain text. It stays among the results on their role card.")


class FlipForm(RulingForm):
    slug, title, makes, may_hurry = "flip", "Change a flip", "flip", False
    note = "It waits until they die, in this phase or a later one. The end post tells the truth."

    seat = Pick("Player")
    flip = Pick("Their death shows")

    def prepare(self) -> None:
        super().prepare()
        sides = [(flip, f"Only “{label}”") for flip, (label, _) in SIDE_FLIPS.items()]
        roles = roles_on_offer(self.choices.rules, self.choices.setup).items()
        self.offer("flip", [(_NO_FLIP, "Nothing"), *sides, *roles])

    def clean_flip(self) -> str:
        flip: str = self.cleaned_data["flip"]
        return "" if flip == _NO_FLIP else flip


class MoveForm(RulingForm):
    slug, title, makes = "move", "Move a player to another side", "move"
    note = "They keep their powers, and take that side's chat, reading and goal."

    seat = Pick("Player")
    side = Pick("New side")

    def prepare(self) -> None:
        super().prepare()
        self.offer("side", [*self.choices.sides().items()])


class WeighForm(RulingForm):
    slug, title, makes = "weigh", "Change a vote’s weight", "weigh"
    note = "It lasts until you change it again."

    seat = Pick("Player")
    amount = forms.IntegerField(label="Their vote counts as", min_value=0, max_value=MAX_WEIGHT)
    shown = forms.BooleanField(label="Tell everyone, and show it in the count", required=False)


class GiveForm(RulingForm):
    slug, title, makes = "give", "Give a power", "give"
    note = "For a power that you invent, make up an item that gives it and cannot be passed on."

    seat = Pick("Player")
    ability = Pick("Power")
    amount = forms.IntegerField(
        label="Shots (optional)",
        help_text="Leave it empty for a power with no limit.",
        min_value=1,
        max_value=MAX_SHOTS,
        required=False,
    )

    def prepare(self) -> None:
        super().prepare()
        self.offer("ability", self.choices.powers_to_give())


class TakeForm(RulingForm):
    slug, title = "take", "Take a power away"
    makes: ClassVar[RulingKind] = "take"

    ability = Pick("Whose power")

    def prepare(self) -> None:
        super().prepare()
        held = [p for p in self.choices.powers_held() if p.limited or self.makes == "take"]
        self.offer("ability", [(f"{power.seat} {power.ability}", power.label) for power in held])

    def clean_ability(self) -> dict[str, Any]:
        seat, _, ability = self.cleaned_data["ability"].partition(" ")
        return {"seat": seat_in(seat), "ability": ability}

    def ruling(self) -> Ruling:
        return Ruling(self.makes, **self.cleaned_data | self.cleaned_data["ability"])


class ShotsForm(TakeForm):
    slug, title, makes = "shots", "Give or take shots", "shots"

    amount = forms.IntegerField(
        label="Shots to add (or take away, with a minus)",
        min_value=-MAX_SHOTS,
        max_value=MAX_SHOTS,
    )

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return super().is_offered(choices) and any(p.limited for p in choices.powers_held())
