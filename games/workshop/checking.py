"""The validator: every fault and warning of a setup, at a bounded cost."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.text import Truncator

from games.play.start.setups import BUDGET
from games.workshop.draft import Draft
from games.workshop.own_parts import holders_of, own_choices
from rules_engine import Dealer, UnplayableError
from rules_engine.cautions import warnings
from rules_engine.library.checked import CONTROL
from rules_engine.library.files import MAX_FAULTS
from rules_engine.library.own_sides import by_id
from rules_engine.rules.setup import Setup

# Raise it with each new fault or warning, so that saved setups are checked again.
EDITION = 3
WARNING_SECONDS = 1.0
LONGEST_FAULT = 600


@dataclass(frozen=True, slots=True)
class Verdict:
    seats: int | None = None
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def check(setup: Setup) -> Verdict:
    try:
        dealer = Dealer(setup, budget=BUDGET)
        if dealer.slips:
            raise UnplayableError(*dealer.slips)
    except UnplayableError as error:
        return Verdict(faults=shortened(error))
    notes: list[str] = []
    found = warnings(dealer.rules, _in_time(dealer.line_ups, notes))
    found += [*dealer.replaced_roles, *_loose_ends(dealer), *notes]
    return Verdict(dealer.seats, warnings=found)


def _loose_ends(dealer: Dealer) -> Iterator[str]:
    """Parts that were begun in the editor, and that no deal makes use of."""
    setup, rules = dealer.setup, dealer.rules
    draft = Draft(setup)
    book = draft.book
    sides = {role.side for role in rules.roles.values()}
    for id_ in by_id(setup.sides):
        if id_ not in sides:
            yield f"No role that is dealt is on the side {book.sides[id_].name}."
    for id_ in by_id(setup.chats):
        if id_ not in rules.chats:
            yield f"No role that is dealt begins in the chat {book.chats[id_].name}."
    for id_, name in own_choices(draft):
        if not holders_of(draft, id_):
            yield f"No role or item has the power {name}."
    for id_, chat in rules.chats.items():
        members = {role for role, entry in rules.roles.items() if id_ in entry.chats}
        sizes = {sum(role in members for role in deck) for deck in dealer.line_ups}
        if 1 in sizes:
            when = "" if sizes == {1} else " in some deals"
            yield f"One player is alone in the chat {chat.name}{when}."


def shortened(error: UnplayableError) -> list[str]:
    """Fit for a page, though a fault may quote anything that a file held."""
    cut = (Truncator(fault).chars(LONGEST_FAULT) for fault in error.faults[:MAX_FAULTS])
    faults = [CONTROL.sub("\N{REPLACEMENT CHARACTER}", fault) for fault in cut]
    more = len(error.faults) - len(faults)
    return [*faults, f"and {more} more"] if more else faults


def _in_time(decks: list[tuple[str, ...]], notes: list[str]) -> Iterator[tuple[str, ...]]:
    until = time.thread_time() + WARNING_SECONDS
    for done, deck in enumerate(decks):
        if time.thread_time() > until:
            notes.append(f"Early wins were looked for in {done:,} of {len(decks):,} deals only.")
            return
        yield deck
