"""The cards that a host has chosen, and what is wrong with them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

import rules_engine as engine
from games.core.refusals import RefusedError
from games.table_mode import house
from games.table_mode.models import TableGame
from games.table_mode.one_room import why_not
from games.table_mode.ready import plain_role
from rules_engine.abilities import GANG_KILL
from rules_engine.library.catalogue import LIBRARY
from rules_engine.library.role_book import RoleBook
from rules_engine.line_ups import deck_faults
from rules_engine.rules.faults import on_a_form
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import power_lines, trait_lines


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    name: str
    kind: str
    summary: str
    # The ruleset that it is borrowed from, if it is.
    source: str = ""
    # Why it cannot be played in one room, if it cannot.
    refusal: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.source})" if self.source else self.name


@dataclass(frozen=True, slots=True)
class LineUp:
    deck: list[str]
    rules: Ruleset | None
    faults: list[str]
    warnings: list[str] = field(default_factory=list)


@cache
def choices(ruleset: str) -> dict[str, Choice]:
    """Every role that can be dealt, the ruleset's own first."""
    found = {}
    for book in sorted(engine.rulesets().values(), key=lambda book: book.id != ruleset):
        prefix, source = ("", "") if book.id == ruleset else (f"{book.id}.", book.name)
        for own_id, role in book.roles.items():
            if role.counts != ():
                id_, kind = prefix + own_id, book.sides[role.side].kind
                found[id_] = Choice(id_, role.name, kind, _summary(book, own_id), source)
    return found


@cache
def library(ruleset: str) -> dict[str, Choice]:
    """The library's roles that the ruleset has none of the same id for, by name."""
    ids = [entry.id for entry in engine.catalogue(ruleset).roles if entry.source == LIBRARY]
    return {role.id: role for role in sorted(_read(ruleset, ids), key=lambda role: role.name)}


def offered(game: TableGame) -> dict[str, Choice]:
    """Every role that this game's form has a count for, with those that the host has typed."""
    fitting = {id_: role for id_, role in library(game.ruleset).items() if not role.refusal}
    roles = choices(game.ruleset) | fitting
    typed = _read(game.ruleset, sorted(game.counts.keys() - roles.keys()))
    return roles | {role.id: role for role in typed}


def typed_role(ruleset: str, typed: str) -> Choice:
    try:
        (role,) = _read(ruleset, [typed])
    except engine.UnplayableError as error:
        raise RefusedError(*map(in_words, error.faults)) from error
    if role.refusal:
        raise RefusedError(f"{role.name} cannot be played in one room: {role.refusal}.")
    return role


def _read(ruleset: str, typed: Iterable[str]) -> list[Choice]:
    book = RoleBook(engine.rulesets()[ruleset])
    ids = [book.find(name)[0] for name in typed]
    rules = book.rules([*ids, plain_role(ruleset)])
    return [
        Choice(
            id_,
            rules.roles[id_].name,
            rules.sides[rules.roles[id_].side].kind,
            _summary(rules, id_),
            refusal=why_not(rules, id_),
        )
        for id_ in ids
    ]


def _summary(book: Ruleset, role_id: str) -> str:
    """What the role can do, and then what else sets it apart."""
    said = power_lines(book, role_id, by_post=False)
    kill = said.pop(GANG_KILL, "")
    traits = trait_lines(book, role_id, with_team=False, by_post=False)
    return " ".join([*(said.values() or ([kill] if kill else [])), *traits])


def check(game: TableGame) -> LineUp:
    # PostgreSQL does not keep the order of an object's keys.
    chosen = [role for role, count in sorted(game.counts.items()) for _ in range(count)]
    plain, seats = plain_role(game.ruleset), len(game.names)
    rules: Ruleset | None = None
    faults: list[str] = []
    try:
        rules = engine.make_rules(game.ruleset, [*chosen, plain], game.options | house.FIXED)
    except engine.UnplayableError as error:
        faults += error.faults
    cards = seats + bool(rules and rules.options.extra_hand)
    deck = chosen + [plain] * (cards - len(chosen))
    if len(deck) > cards:
        faults.append(f"there are {len(deck)} roles for {cards} cards: remove {len(deck) - cards}")
    # With house rules that clash, the roles are judged by the usual ones, to show every fault.
    faults += deck_faults(_titled(rules or engine.make_rules(game.ruleset, deck)), deck)
    if faults or rules is None:
        return LineUp(deck, None, [in_words(fault) for fault in faults])
    return LineUp(deck, rules, [], engine.warnings(rules, [deck]))


def _titled(rules: Ruleset) -> Ruleset:
    """With a borrowed role named as the form names it, since two rulesets may share a name."""
    known = choices(rules.id)
    roles = {
        id_: role.model_copy(update={"name": known[id_].title}) if id_ in known else role
        for id_, role in rules.roles.items()
    }
    return rules.model_copy(update={"roles": roles})


def in_words(fault: str) -> str:
    words = on_a_form(fault)
    return f"{words[0].upper()}{words[1:]}{'' if words.endswith('?') else '.'}"
