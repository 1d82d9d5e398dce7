"""Powers that the host rules, and items."""

from typing import Any

from django import forms

from games.core.refusals import FieldError, RefusedError
from games.pages.rulings.power_fields import ability_choices, power_fields, power_from
from games.workshop import edits
from games.workshop.draft import Draft
from games.workshop.forms import modifiers
from games.workshop.forms.base import PartForm, TextField, dumped, offer
from games.workshop.own_parts import holders_of, own_choices, split_ability
from rules_engine import UnplayableError
from rules_engine.abilities import ABILITIES
from rules_engine.library.files import as_id
from rules_engine.library.own_powers import look_alikes, portable
from rules_engine.library.own_sides import by_id, titled
from rules_engine.rules.additions import OwnItem, OwnPower
from rules_engine.rules.faults import on_its_own_page
from rules_engine.rules.setup import Setup


class PowerForm(PartForm):
    section = "powers"
    template = "workshop/power.html"
    lead = (
        "Its player gets a form like any other. Blocks, redirects and tracking apply by themselves,"
        " and you decide what it does. Once it is saved, give it to a role or to an item."
    )

    name = TextField("Name", 60, required=True, help_text="What its form says, such as: Curse")
    text = TextField(
        "Card text",
        2000,
        rows=3,
        help_text="Say when it can be used and what it does. The card adds any limits.",
    )
    notes = TextField("Notes for yourself", 2000, rows=2, help_text="Shown beside each order.")
    like = forms.ChoiceField(
        label="It passes for",
        required=False,
        help_text="Its player then gets that ability's card and form, and cannot tell that you"
        " rule it. Leave the card text and the form above as they are.",
    )

    def prepare(self) -> None:
        own = by_id(self.draft.setup.powers).get(self.id)
        self.title = (own.name or titled(self.id)) if own else "A new power"
        self.fields |= power_fields()
        own = own or OwnPower()
        like = as_id(own.like)
        offer(self.fields["like"], [("", "Nothing"), *ability_choices(look_alikes())], like)
        self.initial = own.model_dump() | {"choices": "\n".join(own.choices), "like": like}
        if self.held(self.draft.setup):
            self.initial["name"] = self.title

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            words = {name: data[name] for name in ("name", "text", "notes", "like")}
            self.own, plain = power_from(data, **words), OwnPower()
            for name in ("text", "time", "targets", "asks", "choices") if data["like"] else ():
                if getattr(self.own, name) != getattr(plain, name):
                    self.add_error(name, "The ability that it passes for decides this. Reset it.")
        return data

    def held(self, setup: Setup) -> dict[str, Any]:
        own = by_id(setup.powers).get(self.id)
        return {"name": titled(self.id)} | dumped(own) if own else {}

    def is_added(self, setup: Setup) -> bool:
        return dumped(self.own) in map(dumped, setup.powers.values())

    def applied(self, setup: Setup) -> Setup:
        powers = by_id(setup.powers)
        id_ = self.id if self.id in powers else ""
        others = (name for other, name in own_choices(Draft(setup)) if other != id_)
        if as_id(self.own.name) in map(as_id, others):
            raise FieldError("name", "Another of your powers has that name.")
        id_ = id_ or edits.free_id(self.own.name, "power", {*powers, *ABILITIES})
        return edits.changed(setup, powers=edits.put(setup.powers, id_, self.own))

    def removal(self) -> str:
        return f"Delete the power {self.title}?" if self.held(self.draft.setup) else ""

    def removed(self, setup: Setup) -> Setup:
        draft = Draft(setup)
        if holders := holders_of(draft, self.id):
            raise RefusedError(f"{holders[0]} has that power. Take it away there first.")
        return edits.changed(setup, powers=edits.without(setup.powers, self.id))


class ItemForm(PartForm):
    section = "items"
    lead = "A role's own page says which items it begins with. You can also hand one out in play."

    name = TextField("Name", 60, required=True)
    text = TextField("Text", 2000, rows=3, help_text="Its holder reads this on their card.")
    power = forms.ChoiceField(label="The power that it gives", required=False)
    limits = TextField(
        "Its limits", 40, help_text="Such as: 1-shot. An item is gone once its shots are spent."
    )
    passable = forms.BooleanField(label="Its holder can pass it on", required=False)

    def prepare(self) -> None:
        own = by_id(self.draft.setup.items).get(self.id)
        self.title = (own.name or titled(self.id)) if own else "A new item"
        limits, power = split_ability(self.draft, own.power if own else "")
        groups = [("Your own", own_choices(self.draft)), ("Automatic", ability_choices(portable()))]
        offer(self.fields["power"], [("", "None"), *(g for g in groups if g[1])], power)
        self.initial = (own or OwnItem()).model_dump() | {"power": power, "limits": limits}
        if own:
            self.initial["name"] = self.title

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        limits = data.get("limits", "").replace(",", " ")
        if modifiers.split(limits)[1]:
            self.add_error("limits", "Write modifiers, such as: odd-night 2-shot")
        elif limits and data.get("power") == "":
            self.add_error("power", "Choose a power for those limits, or leave them empty.")
        if not self.errors:
            power = f"{limits} {data['power']}".strip()
            words = {name: data[name] for name in ("name", "text", "passable")}
            self.own = OwnItem(power=power, **words)
        return data

    def held(self, setup: Setup) -> dict[str, Any]:
        own = by_id(setup.items).get(self.id)
        return {"name": titled(self.id)} | dumped(own) if own else {}

    def is_added(self, setup: Setup) -> bool:
        return dumped(self.own) in map(dumped, setup.items.values())

    def applied(self, setup: Setup) -> Setup:
        items = by_id(setup.items)
        id_ = self.id if self.id in items else edits.free_id(self.own.name, "item", items)
        changed = edits.changed(setup, items=edits.put(setup.items, id_, self.own))
        try:
            Draft(changed).book.item(id_)
        except UnplayableError as error:
            fault = on_its_own_page(error.faults[0], "item", id_)
            raise FieldError("limits", f"{fault[0].upper()}{fault[1:]}.") from None
        return changed

    def removal(self) -> str:
        if not self.held(self.draft.setup):
            return ""
        return f"Delete the item {self.title}? Every role that begins with it loses it."

    def removed(self, setup: Setup) -> Setup:
        roles = {
            id_: role.model_copy(
                update={"items": tuple(item for item in role.items if as_id(item) != self.id)}
            )
            for id_, role in setup.custom_roles.items()
        }
        return edits.changed(setup, items=edits.without(setup.items, self.id), custom_roles=roles)
