"""The desk's forms for giving, taking and making up an item."""

from typing import Any

from django import forms

from games.core.lock import Move
from games.pages.rulings.act_form import Pick, seat_in
from games.pages.rulings.power_fields import ability_choices, plain_text, power_fields, power_from
from games.pages.rulings.seat_acts import RulingForm
from games.play.rulings import items
from games.play.rulings.choices import Choices
from rules_engine import Ruling
from rules_engine.library.new_items import NEW_POWER
from rules_engine.library.own_powers import portable
from rules_engine.library.own_sides import by_id, titled
from rules_engine.rules.additions import OwnItem

_NOBODY = "nobody"
MOST_USES = 20


class GiveItemForm(RulingForm):
    slug, title, makes = "give-item", "Give an item", "give_item"

    seat = Pick("Player")
    item = Pick("Item")

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return super().is_offered(choices) and bool(choices.rules.items)

    def prepare(self) -> None:
        super().prepare()
        self.offer("item", list(self.choices.item_labels.items()))


class TakeItemForm(RulingForm):
    slug, title, makes = "take-item", "Take an item, or have it stolen", "take_item"
    note = "Its holder is told that it is gone, just as after a theft."

    item = Pick("Whose item")
    to = Pick("Who gets it")

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return super().is_offered(choices) and bool(choices.items_held)

    def prepare(self) -> None:
        super().prepare()
        held = {f"{item.seat} {item.kind}": item.label for item in self.choices.items_held}
        self.offer("item", list(held.items()))
        self.offer("to", [(_NOBODY, "Nobody"), *self.choices.players()])

    def clean_item(self) -> dict[str, Any]:
        seat, _, kind = self.cleaned_data["item"].partition(" ")
        return {"seat": seat_in(seat), "item": kind}

    def clean_to(self) -> int | None:
        return None if self.cleaned_data["to"] == _NOBODY else seat_in(self.cleaned_data["to"])

    def ruling(self) -> Ruling:
        return Ruling(self.makes, **self.cleaned_data | self.cleaned_data["item"])


class MakeItemForm(RulingForm):
    slug, title, makes = "make-item", "Make up an item, and give it", "give_item"
    template_name = "games/rulings/item_fields.html"

    seat = Pick("Who gets it")
    called = forms.CharField(label="Name", max_length=60, validators=[plain_text])
    text = forms.CharField(
        label="Text (optional)",
        help_text="Its holder reads this on their card.",
        max_length=2000,
        required=False,
        validators=[plain_text],
        widget=forms.Textarea({"rows": 3}),
    )
    power = forms.ChoiceField(label="The power that it gives", required=False)
    uses = forms.IntegerField(
        label="Uses (optional)",
        help_text="It is gone once they are spent. Leave it empty for no limit.",
        min_value=1,
        max_value=MOST_USES,
        required=False,
    )
    passable = forms.BooleanField(label="Its holder can pass it on", required=False, initial=True)

    def prepare(self) -> None:
        super().prepare()
        self.fields |= power_fields()
        own = by_id(self.choices.setup.powers)
        ruled = [(id_, power.name or titled(id_)) for id_, power in own.items()]
        field: Any = self.fields["power"]
        field.choices = [
            ("", "None"),
            ("You rule it", [(NEW_POWER, "A new power, as set out below"), *ruled]),
            ("Automatic", ability_choices(portable())),
        ]

    def shape_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in power_fields()]

    def shows_shape(self) -> bool:
        return self["power"].value() == NEW_POWER or any(f.errors for f in self.shape_fields())

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("uses") and data.get("power") == "":
            self.add_error("power", "Choose a power for those uses, or leave them empty.")
        if data.get("power") != NEW_POWER and (data.get("asks") or data.get("choices")):
            self.add_error("power", "Choose “A new power” to use what you have set out below.")

    def send(self, move: Move, agreed: str) -> None:
        data = self.cleaned_data
        limit = f"{data['uses']}-shot " if data["uses"] else ""
        words = {"name": data["called"], "text": data["text"].replace("\r\n", "\n")}
        item = OwnItem(power=limit + data["power"], passable=data["passable"], **words)
        new_power = power_from(data, name=data["called"]) if data["power"] == NEW_POWER else None
        self.done = items.make_and_give(
            move, data["seat"], item, new_power, at_once=data.get("at_once", False), agreed=agreed
        )
