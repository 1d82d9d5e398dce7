"""From a setup file to a dealer, with the line of every fault."""

import re
from collections import Counter
from collections.abc import Iterator

from rules_engine.dealing import Dealer
from rules_engine.library.files import as_id, parse, reading
from rules_engine.library.line_numbers import Fault
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup

CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_NAMES_A_WORD = re.compile(r'"|\(\w+\)')
_NAMES_A_ROLE = re.compile(r"(?:line-up with |only one |^(?=\S+ is never))([\w.]+)")


def read_dealer(raw: bytes, *, budget: int | None = None) -> Dealer:
    """Raises `UnplayableError` unless every possible deal is playable."""
    with reading(raw) as table:
        if "players" in map(as_id, table):
            raise UnplayableError(
                Fault.at(("players",), 'a setup has "roles", not "players"; is this a game script?')
            )
        setup = parse(Setup, table)
        faults: list[str] = list(_slips(setup))
        try:
            dealer = Dealer(setup, budget=budget)
            faults += dealer.slips
        except UnplayableError as error:
            faults += [_placed(fault, setup) for fault in error.faults]
        if faults:
            raise UnplayableError(*faults)
        return dealer


def _placed(fault: str, setup: Setup) -> str:
    """A fault that names no word of the file is about the line-up, and goes where that begins."""
    if isinstance(fault, Fault) or _NAMES_A_WORD.search(fault):
        return fault
    if named := _NAMES_A_ROLE.search(fault):
        for index, role in enumerate(setup.roles):
            if as_id(role) == named[1]:
                return Fault.at(("roles", index), fault)
    if setup.rolls and ("dice" in fault or "when the deal is" in fault):
        return Fault.at(("rolls",), fault)
    return Fault.at(("roles" if setup.roles else "fill" if setup.fill else "rolls",), fault)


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
