"""From a setup file to a dealer, with the line of every fault."""

from rules_engine.dealing import Dealer
from rules_engine.library.files import parse, reading
from rules_engine.rules.setup import Setup


def read_dealer(raw: bytes) -> Dealer:
    """Raises `UnplayableError` unless every possible deal is playable."""
    with reading(raw) as table:
        return Dealer(parse(Setup, table))
