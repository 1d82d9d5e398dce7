"""The cards that a host has chosen, and what is wrong with them."""

import re
from dataclasses import dataclass, field
from functools import cache

import rules_engine as engine
from games.table_mode import house
from games.table_mode.models import TableGame
from games.table_mode.ready import plain_role
from rules_engine.abilities import GANG_KILL
from rules_engine.line_ups import deck_faults
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import power_lines, trait_lines


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    name: str
    kind: str
    summary: str
    # The ruleset that it is borrowed from, if it is.
    source: str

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


def _summary(book: Ruleset, role_id: str) -> str:
    """What the role can do, and then what else sets it apart."""
    said = power_lines(book, role_id, by_post=False)
    kill = said.pop(GANG_KILL, "")
    traits = trait_lines(book, role_id, with_team=False)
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
    faults += deck_faults(rules or engine.make_rules(game.ruleset, deck), deck)
    if faults or rules is None:
        return LineUp(deck, None, [in_words(game.ruleset, fault) for fault in faults])
    return LineUp(deck, rules, [], engine.warnings(rules, [deck]))


def in_words(ruleset: str, fault: str) -> str:
    """The engine's faults are written for setup files, and name roles and rules by their ids."""
    roles = choices(ruleset)
    fault = re.sub(r'" \(\w+\)', '"', fault)
    fault = re.sub(
        r"(?:(?<=only one )|(?<=line-up with ))[\w.]+",
        lambda id_: roles[id_[0]].title if id_[0] in roles else id_[0],
        fault,
    )
    return f"{fault[0].upper()}{fault[1:]}."
