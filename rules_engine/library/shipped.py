"""The shipped rulesets, and the library of roles that belong to none of them."""

from functools import cache

from rules_engine.library.files import DATA, as_id, parse, read_file
from rules_engine.rules.base import Data
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import ChatRoom, Role, Side
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import did_you_mean, listed

# The ruleset whose roles the library builds on, so that "Mafia Doctor" reads anywhere.
STAPLES = "modern"


class Library(Data):
    sides: dict[str, Side]
    chats: dict[str, ChatRoom]
    roles: dict[str, Role]


@cache
def library() -> Library:
    return parse(Library, read_file(DATA / "roles.toml"))


@cache
def rulesets() -> dict[str, Ruleset]:
    paths = sorted((DATA / "rulesets").glob("*.toml"))
    return {path.stem: parse(Ruleset, {"id": path.stem, **read_file(path)}) for path in paths}


def ruleset(typed: str) -> Ruleset:
    if found := rulesets().get(as_id(typed)):
        return found
    hint = did_you_mean(typed, rulesets()) or f"; choose {listed(rulesets(), 'or')}"
    raise UnplayableError(f'unknown ruleset "{typed}"{hint}')
