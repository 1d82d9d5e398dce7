"""The roles that a host can bring into a running game."""

from rules_engine import rulesets
from rules_engine.library.catalogue import LIBRARY, catalogue
from rules_engine.library.own_sides import by_id, titled
from rules_engine.rules.additions import Additions
from rules_engine.rules.ruleset import Ruleset


def roles_on_offer(
    rules: Ruleset, setup: Additions, but: str = ""
) -> dict[str, list[tuple[str, str]]]:
    """Each role's id and label, under where it comes from."""
    own = ((id_, role) for id_, role in rules.roles.items() if id_ != but)
    groups = {"In this game": [(id_, f"{r.name} ({rules.sides[r.side].name})") for id_, r in own]}
    reserve = by_id(setup.custom_roles)
    if spare := [(i, r.name or titled(i)) for i, r in reserve.items() if i not in rules.roles]:
        groups["Your own, not dealt"] = sorted(spare)
    for entry in catalogue(rules.id).roles:
        if entry.id not in rules.roles and entry.id not in reserve:
            source = "The library" if entry.source == LIBRARY else rulesets()[entry.source].name
            label = f"{entry.card.role} ({entry.card.side})"
            groups.setdefault(source, []).append((entry.id, label))
    return groups
