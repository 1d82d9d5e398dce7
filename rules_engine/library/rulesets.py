"""The making of one game's rules from a ruleset."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules_engine.library.combinations import brought_along, combination_faults
from rules_engine.library.files import as_id, parse, with_id_keys
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset
from rules_engine.rules.additions import Additions
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.short_days import fitted


def role_id(base: Ruleset, typed: str, additions: Additions | None = None) -> str:
    """A role's id within `base`: `ruleset.role` for a borrowed one, and bare for all others."""
    return RoleBook(base, own=additions).find(typed)[0]


def make_rules(
    ruleset_id: str,
    roles: Iterable[str],
    options: Mapping[str, Any] | None = None,
    additions: Additions | None = None,
) -> Ruleset:
    """One game's rules: these roles, those they can turn into, and the house rules as changed.

    `additions` is the setup, if it defines roles, sides or chats of its own.
    """
    base, named = ruleset(ruleset_id), list(roles)
    book = RoleBook(base, house_rules(base.options, options or {}), additions)
    if faults := [*book.faults(named), *book.doubts()]:
        raise UnplayableError(*faults)
    return book.rules(named)


def house_rules(base: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    typed = {key: _as_choice(value) for key, value in with_id_keys(dict(changes)).items()}
    chosen = brought_along(typed) | typed
    if isinstance(days := chosen.get("day_hours"), int | float) and days > 0:
        chosen = fitted(base.model_copy(update={"day_hours": days})) | chosen
    house = parse(HouseRules, base.model_dump() | chosen, under="options")
    if faults := list(combination_faults(house)):
        raise UnplayableError(*faults)
    return house


def _as_choice(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_choice(item) for item in value]
    return as_id(value) if isinstance(value, str) and not value.strip().startswith("-") else value
