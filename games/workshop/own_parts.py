"""A setup's own powers and items, and who has each."""

from games.workshop.draft import Draft
from games.workshop.forms import modifiers
from rules_engine.library.files import as_id
from rules_engine.library.own_sides import by_id, titled
from rules_engine.text.words import counted, listed

Row = tuple[str, str, str]
_TIMES = {"night": "At night", "day": "By day", "any": "By day or at night"}


def own_choices(draft: Draft) -> list[tuple[str, str]]:
    return [(id_, own.name or titled(id_)) for id_, own in by_id(draft.setup.powers).items()]


def split_ability(draft: Draft, typed: str) -> tuple[str, str]:
    """Its limits and its id. An id of the setup's own may begin as a modifier does."""
    words = as_id(typed)
    for id_ in sorted(by_id(draft.setup.powers), key=len, reverse=True):
        stack, rest = modifiers.split(words.removesuffix(id_).rstrip("_"))
        if f"_{words}".endswith(f"_{id_}") and not rest:
            return " ".join(map(str, stack)), id_
    stack, rest = modifiers.split(typed)
    return " ".join(map(str, stack)), rest


def holders_of(draft: Draft, power: str) -> list[str]:
    """The names of the roles and items that have it."""
    held = [(id_, role.name, role.abilities) for id_, role in draft.own_roles.items()]
    held += [(id_, item.name, (item.power,)) for id_, item in by_id(draft.setup.items).items()]
    return [
        name or titled(id_)
        for id_, name, abilities in held
        if any(split_ability(draft, typed)[1] == power for typed in abilities)
    ]


def power_rows(draft: Draft) -> list[Row]:
    rows = []
    for id_, own in by_id(draft.setup.powers).items():
        how = f"{_TIMES[own.time]}, with {counted(own.targets, 'target')}."
        holders = listed(holders_of(draft, id_))
        held = f"Held by: {holders}." if holders else "Nobody has it: choose it on a role's page."
        about = f"Passes for {own.like}." if own.like else how
        rows.append((id_, own.name or titled(id_), f"{about} {held}"))
    return rows


def item_rows(draft: Draft) -> list[Row]:
    rows = []
    for id_, own in by_id(draft.setup.items).items():
        limits, power = split_ability(draft, own.power)
        gives = f"{limits} {dict(own_choices(draft)).get(power, power)}".strip()
        holders = listed(
            role.name or titled(role_id)
            for role_id, role in draft.own_roles.items()
            if id_ in map(as_id, role.items)
        )
        held = f"Dealt with: {holders}." if holders else "No role begins with it."
        rows.append((id_, own.name or titled(id_), f"Gives {gives}. {held}" if gives else held))
    return rows
