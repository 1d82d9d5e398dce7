"""The shipped rulesets, and the making of one game's rules from them."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from rules_engine.library.files import DATA, as_id, parse, read_file, with_id_keys
from rules_engine.rules.combinations import brought_along, combination_faults
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Role, Side
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import did_you_mean, listed


@cache
def rulesets() -> dict[str, Ruleset]:
    paths = sorted((DATA / "rulesets").glob("*.toml"))
    return {path.stem: parse(Ruleset, {"id": path.stem, **read_file(path)}) for path in paths}


def ruleset(typed: str) -> Ruleset:
    if found := rulesets().get(as_id(typed)):
        return found
    hint = did_you_mean(typed, rulesets()) or f"; choose {listed(rulesets(), 'or')}"
    raise UnplayableError(f'unknown ruleset "{typed}"{hint}')


def role_id(base: Ruleset, typed: str) -> str:
    """A role's id within `base`: bare for its own roles, `ruleset.role` for borrowed ones."""
    source_id, _, wanted = as_id(typed).rpartition(".")
    source = ruleset(source_id) if source_id else base
    for own_id, role in source.roles.items():
        if wanted in (own_id, as_id(role.name)):
            return own_id if source.id == base.id else f"{source.id}.{own_id}"
    elsewhere = [f"{other.id}.{wanted}" for other in rulesets().values() if wanted in other.roles]
    hint = f'; to borrow it, write "{elsewhere[0]}"' if elsewhere else ""
    raise UnplayableError(
        f'unknown role "{typed}" in {source.id}{hint or did_you_mean(wanted, source.roles)}'
    )


def make_rules(
    ruleset_id: str, roles: Iterable[str], options: Mapping[str, Any] | None = None
) -> Ruleset:
    """One game's rules: these roles, those they can turn into, and the house rules as changed."""
    base = ruleset(ruleset_id)
    house = house_rules(base.options, options or {})
    found: dict[str, Role] = {}
    sides: dict[str, Side] = {}
    wanted = [role_id(base, typed) for typed in dict.fromkeys(roles)]
    if house.drug_addict:
        wanted.append(role_id(base, _addict()))
    for full_id in wanted:
        if full_id not in found:
            source_id, _, own_id = full_id.rpartition(".")
            source = ruleset(source_id) if source_id else base
            role = found[full_id] = source.roles[own_id].under(house).borrowed(source_id)
            sides[role.side] = base.sides.get(role.side) or source.sides[role.side]
            wanted += role.turns_into
    return Ruleset(
        id=base.id,
        name=base.name,
        options=house,
        # Sorted, so that nothing in the rules follows the order of the seats.
        sides=dict(sorted(sides.items())),
        roles=dict(sorted(found.items())),
    )


def _addict() -> str:
    books = rulesets().values()
    return next(f"{b.id}.{id_}" for b in books for id_, role in b.roles.items() if role.addict)


def house_rules(base: HouseRules, changes: Mapping[str, Any]) -> HouseRules:
    typed = {key: _as_choice(value) for key, value in with_id_keys(dict(changes)).items()}
    house = parse(HouseRules, base.model_dump() | brought_along(typed) | typed, under="options")
    if faults := list(combination_faults(house)):
        raise UnplayableError(*faults)
    return house


def _as_choice(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_choice(item) for item in value]
    return as_id(value) if isinstance(value, str) and not value.strip().startswith("-") else value
