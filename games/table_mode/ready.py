"""Line-ups to start from, for a ruleset and a table size."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

import rules_engine as engine
from rules_engine.rules.ruleset import Ruleset

# Where no setup is near, town gets one of each row in turn, as the table grows.
_STAPLES = (("inspect", "question", "compare"), ("heal",), ("track",), ("block",), ("shoot",))
_SEATS_PER_STAPLE = 3
_SEATS_PER_GANGSTER = 4


@dataclass(frozen=True, slots=True)
class Ready:
    name: str
    seats: int
    counts: dict[str, int]
    options: dict[str, Any]


def plain_role(ruleset: str) -> str:
    """The role that takes the seats left over."""
    book = engine.rulesets()[ruleset]
    return next(id_ for id_, role in book.roles.items() if role.vanilla and book.is_town(id_))


def ready_line_ups(ruleset: str, seats: int) -> list[Ready]:
    """Never empty. The first is the usual one."""
    fitting = [ready for ready in _shipped(ruleset) if ready.seats == seats]
    if fitting and not fitting[0].options:
        return fitting
    book = engine.rulesets()[ruleset]
    return [Ready(f"{book.name} {seats}", seats, _made_to_measure(book, seats), {}), *fitting]


@cache
def _shipped(ruleset: str) -> list[Ready]:
    found = []
    for id_, setup in engine.setups().items():
        # Dice would hide the line-up from the host who has to adjust it. Setups that are not
        # named after the ruleset are forum games, whose roles and sides a table cannot choose.
        if id_.startswith(f"{ruleset}-") and not setup.rolls:
            dealer = engine.Dealer(setup)
            counts = Counter(dealer.line_ups[0])
            del counts[plain_role(ruleset)]
            found.append(Ready(setup.name, dealer.seats, dict(counts), dict(setup.options)))
    name = engine.rulesets()[ruleset].name
    return sorted(found, key=lambda r: (bool(r.options), r.name != f"{name} {r.seats}"))


def _made_to_measure(book: Ruleset, seats: int) -> dict[str, int]:
    usual = [ready for ready in _shipped(book.id) if not ready.options]
    nearest = min(usual, key=lambda ready: abs(ready.seats - seats), default=None)
    counts = Counter(nearest.counts if nearest else _staples(book)[: seats // _SEATS_PER_STAPLE])
    goon = next((id_ for id_, role in book.roles.items() if role.vanilla and book.gangs[id_]), None)
    gangsters = sum(count for role, count in counts.items() if book.gangs[role])
    if goon and (missing := seats // _SEATS_PER_GANGSTER - gangsters) > 0:
        counts[goon] += missing
    return dict(counts)


def _staples(book: Ruleset) -> list[str]:
    town = [id_ for id_ in book.roles if book.is_town(id_)]
    rows = ([id_ for id_ in town if any(map(book.roles[id_].power, row))] for row in _STAPLES)
    return [row[0] for row in rows if row]
