"""The forms of what a host can do to many seats at once."""

from typing import Any, ClassVar

from django import forms

from games.access import Viewer
from games.access.rights import has_activity_page
from games.core.lock import Move
from games.pages.rulings.act_form import Pick
from games.pages.rulings.forms import ModkillForm, RepairForm
from games.pages.rulings.seat_acts import EFFECTS
from games.play.activity import prods
from games.play.rulings import many
from games.play.rulings.choices import Choices
from rules_engine import Ruling
from rules_engine.game.commands import Edge
from rules_engine.host.checks import MAX_SHOTS, MAX_TEXT
from rules_engine.text.words import counted
from rules_engine.variants.thread_attacks import EDGES


class ManyForm(RepairForm):
    slug: ClassVar[str]
    for_the_dead_too = False
    # While the players are still confirming their roles.
    early = False

    def __init__(self, viewer: Viewer, seats: list[int], data: Any = None) -> None:
        super().__init__(data)
        self.seats = seats
        self.done = f"{self.title}: done for {counted(len(seats), 'seat')}."
        self.prepare(viewer)

    @classmethod
    def is_offered(cls, viewer: Viewer) -> bool:
        game = viewer.game
        return viewer.moderates and game.running and (cls.early or not game.confirming)

    def prepare(self, viewer: Viewer) -> None:
        """Fills in whatever depends on how the game stands."""

    def send(self, move: Move, agreed: str) -> None:
        raise NotImplementedError

    def offer(self, name: str, options: list[Any]) -> None:
        field: Any = self.fields[name]
        field.choices = [("", "Choose"), *options]


class MessageForm(ManyForm):
    slug, title, button = "message", "Send a message", "Send it to each"
    note = "Each gets it in private, and cannot tell who else did."
    for_the_dead_too = early = True

    text = forms.CharField(label="Message", max_length=MAX_TEXT, widget=forms.Textarea({"rows": 4}))

    def send(self, move: Move, agreed: str) -> None:
        many.message(move, self.seats, self.cleaned_data["text"])


class ProdForm(ManyForm):
    slug, title, button = "prod", "Prod", "Prod them"
    note = "Each is asked, in private, to post more."

    @classmethod
    def is_offered(cls, viewer: Viewer) -> bool:
        return has_activity_page(viewer) and not viewer.game.confirming

    def send(self, move: Move, agreed: str) -> None:
        self.done = prods.prod(move, self.seats)


class EffectForm(ManyForm):
    slug, title, button = "rule", "Kill, mute, protect or block", "Make the ruling…"

    kind = Pick("What")

    def prepare(self, viewer: Viewer) -> None:
        allowed = Choices(viewer).kinds
        self.offer("kind", [item for item in EFFECTS.items() if item[0] in allowed])

    def clean_kind(self) -> str:
        effect: str = self.cleaned_data["kind"]
        if effect not in EFFECTS:
            raise forms.ValidationError(self.fields["kind"].error_messages["required"])
        return effect

    def send(self, move: Move, agreed: str) -> None:
        many.rule(move, self.seats, Ruling(self.cleaned_data["kind"], 0), agreed=agreed)


class GiveForm(ManyForm):
    slug, title, button = "give", "Give a power", "Give it…"

    ability = Pick("Power")
    amount = forms.IntegerField(
        label="Shots (optional)",
        help_text="Leave it empty for a power with no limit.",
        min_value=1,
        max_value=MAX_SHOTS,
        required=False,
    )

    def prepare(self, viewer: Viewer) -> None:
        self.offer("ability", Choices(viewer).powers_to_give())

    def send(self, move: Move, agreed: str) -> None:
        many.rule(move, self.seats, Ruling("give", 0, **self.cleaned_data), agreed=agreed)


class GiveItemForm(ManyForm):
    slug, title, button = "give-item", "Give an item", "Give it…"

    item = Pick("Item")

    @classmethod
    def is_offered(cls, viewer: Viewer) -> bool:
        return super().is_offered(viewer) and bool(viewer.secrets.rules.items)

    def prepare(self, viewer: Viewer) -> None:
        self.offer("item", list(Choices(viewer).item_labels.items()))

    def send(self, move: Move, agreed: str) -> None:
        many.rule(move, self.seats, Ruling("give_item", 0, **self.cleaned_data), agreed=agreed)


def _edge(edge: Edge, label: str, help_text: str) -> forms.IntegerField:
    least, most = EDGES[edge]
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=least, max_value=most, required=False
    )


class EdgesForm(ManyForm):
    slug, title, button = "edges", "Set edges (attack modifiers)", "Set them…"
    note = "What you leave empty stays as it is, and 0 takes an edge away."
    early = True

    aim = _edge("aim", "Aim", "Points added to the chance of their own shots, such as 10 or -5.")
    exposure = _edge("exposure", "Exposure", "Points added to the chance of shots at them.")
    shots = _edge("shots", "Extra shots a day", "With a minus, they have fewer than others.")
    shields = _edge("shields", "Shields", "Each stops one hit.")
    immune = forms.TypedChoiceField(
        label="Immunity",
        choices=[("", "As it is"), (1, "Immune"), (0, "Not immune")],
        coerce=int,
        empty_value=None,
        required=False,
    )

    @classmethod
    def is_offered(cls, viewer: Viewer) -> bool:
        return super().is_offered(viewer) and bool(viewer.table.house.attack_chance)

    def send(self, move: Move, agreed: str) -> None:
        data = self.cleaned_data
        edges = {edge: data[edge] for edge in EDGES if data[edge] is not None}
        many.set_edges(move, self.seats, edges, agreed=agreed)


class ModkillManyForm(ManyForm, ModkillForm):
    slug = "modkill"

    def send(self, move: Move, agreed: str) -> None:
        many.modkill(move, self.seats, **self.cleaned_data, agreed=agreed)


_ACTS = (MessageForm, ProdForm, EdgesForm, EffectForm, GiveForm, GiveItemForm, ModkillManyForm)


def acts_for(viewer: Viewer) -> dict[str, type[ManyForm]]:
    return {act.slug: act for act in _ACTS if act.is_offered(viewer)}
