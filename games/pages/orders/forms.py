"""A line of advance orders as a few lists to pick from, drawn from the ability's offer."""

from collections.abc import Sequence
from typing import Any

from django import forms

from games.play.orders.advance_plans import Askable
from rules_engine.advance.plans import Choice, Condition, Line, Target
from rules_engine.offers import Offer
from rules_engine.text.advance import THEM, WHO, fact_text
from rules_engine.text.words import one_line

_PASS, _USE = "pass", "use"
_GONE = {"invalid_choice": "That is no longer a choice. Pick again."}


def _select(label: str, choices: Any, missing: str = "") -> forms.ChoiceField:
    messages = _GONE | {"required": missing}
    return forms.ChoiceField(
        label=label, choices=choices, required=bool(missing), error_messages=messages
    )


class _TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class ChoiceForm(forms.Form):
    """The order itself. On its own, it is the default."""

    done = "Your default is saved."
    kind = "default"
    first_label = "Otherwise"
    # What to say if the first list is left blank, where that is a fault.
    missing = ""
    more_targets: Sequence[tuple[str, str]] = ()

    def __init__(
        self, data: Any, offer: Offer, names: Sequence[str], seat: int, blank: str
    ) -> None:
        """`blank` says what comes of leaving the first list alone."""
        super().__init__(data, prefix=f"{offer.ability}-{self.kind}")
        self.offer = offer
        players = [*self.more_targets, *((str(t), names[t]) for t in offer.targets)]
        if offer.on_self or not offer.picks:
            players = [(str(seat) if offer.picks else _USE, "Use it")]
        first = [("", blank), *[(_PASS, "Pass: do nothing")] * bool(offer.may_pass and offer.picks)]
        first += players
        labels = [self.first_label, *["And"] * offer.picks]
        if offer.pick_labels:
            labels = [f"{self.first_label}: {offer.pick_labels[0].lower()}", *offer.pick_labels[1:]]
        self.fields["target_0"] = _select(labels[0], first, self.missing)
        for pick in range(1, offer.picks):
            self.fields[f"target_{pick}"] = _select(
                labels[pick], [("", "Choose a player"), *players]
            )
        if mates := [(str(mate), names[mate]) for mate in offer.carriers if mate != seat]:
            self.fields["carrier"] = _select("Carried by", [("", "Me"), *mates])
        if offer.choices:
            listed = [("", "Choose"), *((choice, choice) for choice in offer.choices)]
            self.fields["text"] = _select(offer.text_label, listed)
        elif offer.text_limit:
            self.fields["text"] = _TextField(
                label=offer.text_label,
                required=False,
                max_length=offer.text_limit,
                widget=forms.Textarea({"rows": 3}),
            )

    def show(self, choice: Choice | None) -> None:
        if choice:
            self.initial["target_0"] = _PASS if self.offer.picks else _USE
            self.initial.update({f"target_{n}": str(t) for n, t in enumerate(choice.targets)})
            self.initial.update({"carrier": choice.carrier, "text": choice.text})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        picked = [data.get("target_0")]
        if picked[0] not in (None, "", _PASS, _USE):
            for name in (f"target_{pick}" for pick in range(1, self.offer.picks)):
                if data.get(name) == "":
                    self.add_error(name, f"This takes {self.offer.picks} players.")
                elif name in data and data[name] in picked:
                    self.add_error(name, "Choose a different player.")
                picked.append(data.get(name))
            if data.get("text") == "":
                self.add_error(
                    "text", "Choose one." if self.offer.choices else "Write something to send."
                )
        return data

    def choice(self) -> Choice | None:
        data = self.cleaned_data
        if data["target_0"] in ("", _PASS):
            return Choice() if data["target_0"] else None
        picked = (data[f"target_{pick}"] for pick in range(self.offer.picks))
        targets: list[Target] = ["them" if each == "them" else int(each) for each in picked]
        carrier = int(data["carrier"]) if data.get("carrier") else None
        return Choice(tuple(targets), carrier, data.get("text", ""))


class LineForm(ChoiceForm):
    done = "The line is added."
    kind = "line"
    first_label = "Then"
    missing = "Choose what to send."
    more_targets = (("them", THEM.capitalize()),)

    def __init__(
        self, data: Any, offer: Offer, names: Sequence[str], seat: int, askable: Sequence[Askable]
    ) -> None:
        super().__init__(data, offer, names, seat, "Choose")
        self.askable = {each.key: each for each in askable}
        groups: dict[str, list[tuple[str, str]]] = {}
        for each in askable:
            words = fact_text(each.fact, each.about, names)
            groups.setdefault(each.group, []).append((each.key, words))
        people = [("", "Choose"), *WHO.items(), *enumerate(names)]
        self.fields["sense"] = _select("If or unless", [("if", "If"), ("unless", "Unless")])
        self.fields["who"] = _select("Who", people, "Choose whom the condition is about.")
        self.fields["fact"] = _select(
            "Condition", [("", "Choose"), *groups.items()], "Choose a condition."
        )

    def choice_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("sense", "who", "fact")]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        for name in [name for name in data if name.startswith("target") and data[name] == "them"]:
            fact = self.askable[data["fact"]].fact if "fact" in data else ""
            if data.get("sense") == "unless":
                self.add_error(name, "With “Unless” there is no such player. Name one.")
            elif data.get("who") == "eliminated" or fact not in ("", "alive", "voted", "claimed"):
                self.add_error(name, "That player would be dead. Name another.")
        return data

    def line(self) -> Line:
        data = self.cleaned_data
        asked, who = self.askable[data["fact"]], data["who"]
        condition = Condition(
            who if who in WHO else int(who), asked.fact, asked.about, data["sense"] == "unless"
        )
        return Line(condition, self.choice() or Choice())
