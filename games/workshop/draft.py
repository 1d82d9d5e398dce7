"""A setup that may have faults, read as far as it can be."""

from collections import Counter
from dataclasses import dataclass

from django.utils.functional import cached_property

from rules_engine import UnplayableError
from rules_engine.library.files import as_id
from rules_engine.library.own_sides import by_id
from rules_engine.library.role_book import RoleBook
from rules_engine.library.rulesets import house_rules
from rules_engine.library.shipped import ruleset
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import Card, role_card


@dataclass(frozen=True, slots=True)
class DraftRole:
    """One role. Without a card, it has a fault."""

    id: str
    name: str
    card: Card | None

    @property
    def tone(self) -> str:
        if self.card is None:
            return "warning"
        return {"town": "town", "gang": "mafia"}.get(self.card.side_kind, "night")


class Draft:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.base = ruleset(setup.ruleset)
        self.own_roles = by_id(setup.custom_roles)
        self._entries: dict[str, DraftRole] = {}

    @cached_property
    def house(self) -> HouseRules | None:
        """None if its house rules cannot be played."""
        try:
            return house_rules(self.base.options, self.setup.options)
        except UnplayableError:
            return None

    @cached_property
    def book(self) -> RoleBook:
        return RoleBook(self.base, self.house, self.setup)

    @property
    def secret(self) -> bool:
        """A misspelt value counts as secret."""
        wanted = by_id(self.setup.options).get("role_list", self.base.options.role_list)
        return as_id(str(wanted)) != "open"

    @cached_property
    def ids(self) -> dict[str, str]:
        return self.book.readable((*self.setup.named_roles(), *self.own_roles))

    @cached_property
    def rules(self) -> Ruleset:
        """With the roles that can be dealt, since a card speaks of the others in its game."""
        return self.book.rules(self.ids[r] for r in self.setup.named_roles() if r in self.ids)

    @cached_property
    def counts(self) -> Counter[str]:
        """Of the roles that are always dealt."""
        return Counter(map(self.id_of, self.setup.roles))

    def id_of(self, typed: str) -> str:
        """The same for every spelling of one role."""
        if found := self.ids.get(typed):
            return found
        words = as_id(typed)
        named = (id_ for id_, own in self.own_roles.items() if words in (id_, as_id(own.name)))
        return next(named, typed) if words else typed

    def entry(self, typed: str) -> DraftRole:
        id_ = self.id_of(typed)
        if id_ not in self._entries:
            self._entries[id_] = self._read(id_, readable=typed in self.ids)
        return self._entries[id_]

    def spelling(self, typed: str) -> str:
        """Its name, if that would be read as the same role in a list with commas."""
        entry = self.entry(typed)
        plain = "," not in entry.name and as_id(entry.name) != "nobody"
        same = entry.card and self.book.readable([entry.name]).get(entry.name) == entry.id
        return entry.name if plain and same else entry.id

    def _read(self, id_: str, *, readable: bool) -> DraftRole:
        if not readable:
            own = self.own_roles.get(id_)
            return DraftRole(id_, (own and own.name) or id_[:200], None)
        rules = self.rules if id_ in self.rules.roles else self.book.rules([*self.rules.roles, id_])
        card = role_card(rules, id_)
        return DraftRole(id_, card.role, card)
