"""The validator: every fault and warning of a setup, at a bounded cost."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.text import Truncator

from rules_engine import Dealer, UnplayableError
from rules_engine.cautions import warnings
from rules_engine.library.checked import CONTROL
from rules_engine.library.files import MAX_FAULTS
from rules_engine.rules.setup import Setup

# In seats, over all deals.
BUDGET = 100_000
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
    except UnplayableError as error:
        return Verdict(faults=shortened(error))
    notes: list[str] = []
    found = warnings(dealer.rules, _in_time(dealer.line_ups, notes))
    return Verdict(dealer.seats, warnings=[*found, *notes])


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
