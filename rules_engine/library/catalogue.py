"""What a setup editor can offer, and how a role will look to its player."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from rules_engine.abilities import ABILITIES
from rules_engine.library.modifiers import MODIFIERS, Modifier
from rules_engine.library.role_book import RoleBook
from rules_engine.library.rulesets import make_rules
from rules_engine.library.shipped import STAPLES, library, ruleset, rulesets
from rules_engine.rules.roles import ChatRoom, Power, Side
from rules_engine.rules.setup import Setup
from rules_engine.rules.wins import WINS, WinCondition
from rules_engine.text.cards import Card, role_card
from rules_engine.text.slots import fill

LIBRARY = "library"


@dataclass(frozen=True, slots=True)
class RoleEntry:
    # What to write in a setup of the catalogue's ruleset.
    id: str
    # A ruleset's id, or "library".
    source: str
    card: Card


@dataclass(frozen=True, slots=True)
class AbilityEntry:
    id: str
    title: str
    help: str
    timing: str
    # How many players an order names.
    targets: int
    takes_text: bool


@dataclass(frozen=True, slots=True)
class Catalogue:
    roles: tuple[RoleEntry, ...]
    abilities: tuple[AbilityEntry, ...]
    modifiers: tuple[Modifier, ...]
    wins: tuple[WinCondition, ...]
    sides: Mapping[str, Side]
    chats: Mapping[str, ChatRoom]


@cache
def catalogue(ruleset_id: str = STAPLES) -> Catalogue:
    """The ruleset's own roles come first, then the library's, then those it can borrow."""
    base = ruleset(ruleset_id)
    book = RoleBook(base)
    sources = dict.fromkeys(base.roles, base.id)
    sources |= {id_: LIBRARY for id_ in library().roles if id_ not in sources}
    for other in rulesets().values():
        if other is not base:
            sources |= {f"{other.id}.{id_}": other.id for id_ in other.roles}
    rules = book.rules(sources)
    return Catalogue(
        roles=tuple(
            RoleEntry(id_, source, role_card(rules, id_))
            for id_, source in sources.items()
            if rules.roles[id_].counts != ()
        ),
        abilities=tuple(
            AbilityEntry(
                id_,
                ability.label,
                fill(ability.describe(Power(ability=id_), rules)),
                ability.timing,
                0 if ability.on_self else ability.picks,
                bool(ability.text_limit),
            )
            for id_, ability in sorted(ABILITIES.items())
            if ability.for_roles
        ),
        modifiers=tuple(MODIFIERS.values()),
        wins=tuple(WINS.values()),
        sides=book.sides,
        chats=book.chats,
    )


def card_for(setup: Setup, role: str, options: Mapping[str, Any] | None = None) -> Card:
    """The card that a role's player gets, even in an unfinished setup. Raises for its faults."""
    house = make_rules(setup.ruleset, [], setup.options | dict(options or {})).options
    book = RoleBook(ruleset(setup.ruleset), house, setup)
    id_, _ = book.find(role)
    rules = book.rules([id_, *book.readable(setup.named_roles())])
    return role_card(rules, rules.card(id_))
