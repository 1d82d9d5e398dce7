"""One role: what it starts from, its modifiers and abilities, and its words."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import capfirst

from games.core.refusals import FieldError, RefusedError
from games.workshop import edits, library
from games.workshop.draft import Draft
from games.workshop.forms import modifiers
from games.workshop.forms.base import PartForm, TextField, dumped, offer
from games.workshop.own_parts import item_rows, own_choices, split_ability
from rules_engine import UnplayableError, catalogue
from rules_engine.library.files import as_id
from rules_engine.library.guesses import read_name
from rules_engine.library.modifiers import MODIFIERS
from rules_engine.library.role_book import RoleBook
from rules_engine.line_ups import MAX_SEATS
from rules_engine.moments import VARIANTS
from rules_engine.rules.additions import MAX_ROLE_NAME, OwnRole
from rules_engine.rules.faults import on_its_own_page
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import Card, role_card

MOST_WORDS = 20
SPARE_ABILITIES = 2
LONGEST_NAME = 60
MASKS = ("shown_as", "flips_as")


class RoleForm(PartForm):
    """Editing a role of the library makes it one of the setup's own, wherever it is dealt."""

    section = "roles"
    template = "workshop/role.html"

    based_on = forms.ChoiceField(label="Start from", required=False)
    side = forms.ChoiceField(required=False)
    count = forms.IntegerField(
        label="How many are always dealt",
        min_value=0,
        max_value=MAX_SEATS,
        initial=1,
        help_text="Choose 0 for a role that only a table gives, or that you give in play.",
    )
    name = TextField("Name", LONGEST_NAME, help_text="Left empty, it is named for what it is.")
    flavour = TextField("Flavour", 2000, rows=3, help_text="Story for the card.")
    text = TextField(
        "Rules that you apply by hand", 2000, rows=2, help_text="The site only prints these."
    )
    fact = TextField(
        "A fact that it begins with",
        2000,
        rows=2,
        help_text="Only its player is told, though anyone who can open this setup can read it.",
    )
    goal = TextField(
        "A goal in your own words",
        2000,
        rows=2,
        help_text="It replaces the side's goal on the card, and you say whether it was met.",
    )
    items = forms.MultipleChoiceField(
        label="Items that it begins with", required=False, widget=forms.CheckboxSelectMultiple
    )
    one_action = forms.BooleanField(label="It uses only one ability in a night", required=False)
    reads_as = forms.ChoiceField(
        label="What a cop learns",
        required=False,
        choices=[("", "As usual"), ("mafia", "Mafia"), ("not_mafia", "Not mafia")],
    )
    shown_as = TextField(
        "Shown as",
        MAX_ROLE_NAME,
        help_text="A role, such as Vanilla Town or 1-Shot Cop. Its player gets that card instead.",
    )
    flips_as = TextField(
        "Flips as", MAX_ROLE_NAME, help_text="The role that its death shows, such as Mafia Goon."
    )
    chats = forms.MultipleChoiceField(
        label="Chats that it begins in", required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        draft = self.draft
        self.own = own = draft.own_roles.get(self.id) or self._as_own()
        self.title = draft.entry(self.id).name if self.id else "A new role"
        if self.id:
            del self.fields["count"]
        sides = {as_id(side.name): id_ for id_, side in draft.book.sides.items()}
        side = (
            as_id(own.side) if as_id(own.side) in draft.book.sides else sides.get(as_id(own.side))
        )
        self.initial = dumped(own) | {
            "name": "" if own.name == _plain_name(draft, own) else own.name,
            "based_on": as_id(own.based_on),
            "side": side or "",
            "chats": [as_id(chat) for chat in own.chats],
            "items": [as_id(item) for item in own.items],
        }
        if self.id in draft.own_roles and not own.name:
            self.initial["name"] = self.title
        groups = library.groups(draft, own=False).items()
        roles = [(heading, [(e.id, e.name) for e in entries]) for heading, entries in groups]
        offer(self.fields["based_on"], [("", "A plain role"), *roles], as_id(own.based_on))
        reserved = {variant.brings_side for variant in VARIANTS}
        named = [(id_, side.name) for id_, side in draft.book.sides.items() if id_ not in reserved]
        offer(self.fields["side"], [("", "As that role"), *named], side or "")
        offer(self.fields["chats"], [(id_, chat.name) for id_, chat in draft.book.chats.items()])
        offer(self.fields["items"], [(id_, name) for id_, name, _ in item_rows(draft)])
        self.fields |= modifiers.modifier_fields(own.modifiers)
        self._offer_abilities()

    def _as_own(self) -> OwnRole:
        """ "Odd-night Watcher" opens as a watcher with that box ticked."""
        stack, rest = modifiers.split(self.id)
        listed = any(role.id == self.id for role in catalogue(self.draft.base.id).roles)
        whole = OwnRole.model_validate({"based_on": self.id})
        if listed or not stack or len(stack) > MOST_WORDS:
            return whole
        apart = whole.model_copy(update={"based_on": rest, "modifiers": tuple(map(str, stack))})
        return apart if self._plays_the_same(apart) else whole

    def _plays_the_same(self, own: OwnRole) -> bool:
        """In a name a modifier may belong to one part of the role, where a box is for all of it."""
        setup = self.draft.setup.model_copy(update={"custom_roles": {"this_role": own}})
        book = Draft(setup).book
        ids = book.readable([self.id, "this_role"]).values()
        roles = [book.find(id_)[1].model_dump(exclude={"name", "known_as"}) for id_ in ids]
        return len(roles) == 2 and roles[0] == roles[1]

    def _offer_abilities(self) -> None:
        held = [split_ability(self.draft, typed) for typed in self.own.abilities]
        sent = [n for n in range(MOST_WORDS) if self.data.get(f"ability_{n}")]
        self.rows = min(MOST_WORDS, max(len(held), max(sent, default=-1) + 1) + SPARE_ABILITIES)
        self.abilities = catalogue(self.draft.base.id).abilities
        choices = sorted(
            ((a.id, f"{a.title} ({a.id})") for a in self.abilities), key=lambda c: c[1]
        )
        own = [("Your own", powers)] if (powers := own_choices(self.draft)) else []
        for row in range(self.rows):
            stack, ability = held[row] if row < len(held) else ("", "")
            field = forms.ChoiceField(label="Ability", required=False, initial=ability)
            offer(field, [("", "None"), *own, *choices], ability)
            self.fields[f"ability_{row}"] = field
            limits = self.fields[f"limits_{row}"] = TextField("Its own limits", 120)
            limits.initial = stack
            limits.widget.attrs["placeholder"] = "1-shot"

    def ability_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"ability_{row}"], self[f"limits_{row}"]) for row in range(self.rows)]

    def modifier_groups(self) -> list[tuple[str, list[forms.BoundField], bool]]:
        """Each heading with its fields, and whether it starts unfolded."""
        headings = {
            "ability": "When it can act",
            "night_ability": "Whom it can choose, and who notices",
            "role": "What it is like",
        }
        groups: dict[str, list[forms.BoundField]] = {heading: [] for heading in headings.values()}
        for id_, modifier in MODIFIERS.items():
            groups[headings[modifier.scope]].append(self[modifiers.PREFIX + id_])
        return [(name, fields, any(f.value() for f in fields)) for name, fields in groups.items()]

    def has_abilities(self) -> bool:
        return any(field.value() or field.errors for row in self.ability_rows() for field in row)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        abilities = []
        for ability_field, limits_field in self.ability_rows():
            ability, limits = data.get(ability_field.name), data.get(limits_field.name, "")
            if modifiers.split(limits.replace(",", " "))[1]:
                self.add_error(limits_field.name, "Write modifiers, such as: odd-night 2-shot")
            elif ability:
                abilities.append(f"{limits.replace(',', ' ')} {ability}".strip())
        for name in MASKS:
            if data.get(name) and (fault := read_name(self.draft.book, data[name]).fault):
                self.add_error(name, capfirst(fault))
        stack = modifiers.spelt(data)
        if len(stack) > MOST_WORDS:
            self.add_error(None, f"A role can have {MOST_WORDS} modifiers.")
        if not self.errors:
            words = {
                name: data[name]
                for name in ("based_on", "side", "text", "flavour", "goal", "fact", *MASKS)
            }
            self.own = OwnRole(
                **words,
                name=" ".join(data["name"].split()),
                abilities=tuple(abilities),
                modifiers=stack,
                chats=tuple(data["chats"][:MOST_WORDS]),
                items=self._items(data["items"]),
                reads_as=data["reads_as"] or None,
                one_action=data["one_action"],
            )
        return data

    def _items(self, ticked: list[str]) -> tuple[str, ...]:
        """A file can give a role two of an item, which a box cannot show."""
        had = [as_id(item) for item in self.own.items]
        return tuple(item for item in ticked for _ in range(had.count(item) or 1))[:MOST_WORDS]

    def preview(self) -> tuple[Card | None, list[str]]:
        """The card as the form now has it, or else why there can be none."""
        draft, id_ = self.draft, self.id if self.id in self.draft.own_roles else "this_role"
        own = self.own
        if self.is_bound or self.id not in draft.own_roles:
            own = own.model_copy(update={"name": own.name or _plain_name(draft, own)})
        roles = edits.put(draft.setup.custom_roles, id_, own)
        trial = Draft(draft.setup.model_copy(update={"custom_roles": roles}))
        try:
            role = trial.book.find(id_)[1]
        except UnplayableError as error:
            return None, [on_its_own_page(fault, "role", id_) for fault in error.faults]
        if not role.shown_as:
            return trial.entry(id_).card, []
        card = role_card(trial.book.rules([*trial.rules.roles, id_]), role.shown_as)
        return replace(card, flavour=role.flavour or card.flavour), []

    def held(self, setup: Setup) -> dict[str, Any]:
        return dumped(Draft(setup).own_roles.get(self.id))

    def is_added(self, setup: Setup) -> bool:
        draft = Draft(setup)
        named = self.own.model_copy(update={"name": self.own.name or _plain_name(draft, self.own)})
        is_dealt = self.id in map(draft.id_of, setup.named_roles())
        return not is_dealt and dumped(named) in map(dumped, draft.own_roles.values())

    def applied(self, setup: Setup) -> Setup:
        draft, own = Draft(setup), self.own
        name = own.name or _plain_name(draft, own)
        if len(name) > LONGEST_NAME:
            raise FieldError("name", f"“{name}” is too long for a card. Give it a shorter name.")
        others = {draft.entry(role) for role in (*setup.named_roles(), *draft.own_roles)}
        if any(e.id != self.id and as_id(name) in (e.id, as_id(e.name)) for e in others):
            raise FieldError("name", f"The setup already has a role called {name}. Name this one.")
        shipped = draft.book.shipped_as(own.name) if own.name != self.initial["name"] else ""
        if shipped and shipped != as_id(own.based_on):
            raise FieldError(
                "name",
                f"The library has a role called {name}. Start from it, or rename yours.",
            )
        id_ = self.id
        if id_ not in draft.own_roles:
            taken = {role.id for role in catalogue(draft.base.id).roles} | {e.id for e in others}
            id_ = edits.free_id(name, "role", {*taken, *draft.base.roles, "mafia", "not_mafia"})
        setup = edits.recast(setup, lambda r: id_ if self.id and draft.id_of(r) == self.id else r)
        roles = edits.put(setup.custom_roles, id_, own.model_copy(update={"name": name}))
        setup = edits.changed(setup, custom_roles=roles)
        count = self.cleaned_data.get("count")
        return edits.recounted(setup, id_, count) if count else setup

    def removal(self) -> str:
        if self.id not in self.draft.own_roles:
            return ""
        return f"Delete {self.title}, with its words and its seats in the line-up?"

    def removed(self, setup: Setup) -> Setup:
        draft = Draft(setup)
        rest = edits.changed(
            setup,
            roles=tuple(role for role in setup.roles if draft.id_of(role) != self.id),
            fill={role: n for role, n in setup.fill.items() if draft.id_of(role) != self.id},
            custom_roles=edits.without(setup.custom_roles, self.id),
        )
        if any(draft.id_of(role) == self.id for role in rest.named_roles()):
            raise RefusedError(f"A table gives {self.title}. Take it out of the table first.")
        return rest


def _plain_name(draft: Draft, own: OwnRole) -> str:
    """As players would say it: "Odd-Night 2-Shot Macho Mafia Watcher"."""
    book, sides = RoleBook(draft.base), draft.book.sides
    found = book.readable([own.based_on] if own.based_on else [])
    base = book.find(own.based_on)[1] if found else None
    side = sides.get(as_id(own.side)) or sides[base.side if base else "town"]
    if base and side == sides[base.side]:
        core = base.name
    elif base and not base.vanilla:
        core = f"{side.name} {base.name.removeprefix(f'{book.sides[base.side].name} ')}"
    else:
        core = {"town": "Townie", "gang": f"{side.name} Goon"}.get(side.kind, side.name)
    masks = [(kind.replace("_", " "), getattr(own, kind)) for kind in MASKS if getattr(own, kind)]
    named = ((kind, read_name(draft.book, typed).role, typed) for kind, typed in masks)
    notes = (f"({kind} {role.name if role else typed})" for kind, role, typed in named)
    return " ".join([*own.modifiers, core, *notes])
