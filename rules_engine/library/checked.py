"""From a setup file to a dealer, with the line of every fault."""

import re
from collections import Counter
from collections.abc import Iterator

from rules_engine.dealing import Dealer, setup_faults
from rules_engine.library.files import as_id, parse, reading
from rules_engine.library.places import Fault
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup

CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")


def read_dealer(raw: bytes, *, budget: int | None = None) -> Dealer:
    """Raises `UnplayableError` unless every possible deal is playable."""
    with reading(raw) as table:
        setup = parse(Setup, table)
        if faults := list(_slips(setup)):
            raise UnplayableError(*faults, *setup_faults(setup, budget=budget))
        return Dealer(setup, budget=budget)


def _slips(setup: Setup) -> Iterator[Fault]:
    """Refused in a file, though not in the copy of its setup that a game already holds."""
    if not setup.name.strip():
        yield Fault.at(("name",), "the name is empty")
    for key in ("name", "description"):
        if CONTROL.search(getattr(setup, key)):
            yield Fault.at((key,), f"the {key} holds a control character; retype it")
    for role, times in Counter(map(as_id, setup.fill)).items():
        if times > 1:
            yield Fault.at(("fill", role), f'"{role}" is given twice')
