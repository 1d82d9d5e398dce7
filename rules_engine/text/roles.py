"""Names for what a flip shows: a role, a role with the side that it has moved to, or a side."""

from rules_engine.rules.ruleset import Ruleset

SIDE_FLIPS = {"mafia": ("Mafia", "gang"), "not_mafia": ("Not mafia", "unknown")}


def flipped_role(rules: Ruleset, flip: str | None) -> str | None:
    """The id of the role that a flip shows, if it shows one."""
    role = flip if flip in rules.roles else (flip or "").rpartition("@")[0]
    return role if role in rules.roles else None


def flipped_side(rules: Ruleset, flip: str) -> str:
    """For a flip that shows a role."""
    return rules.roles[flip].side if flip in rules.roles else flip.rpartition("@")[2]


def flip_label(rules: Ruleset, flip: str) -> str:
    if flip in rules.roles:
        return rules.roles[flip].name
    if role := flipped_role(rules, flip):
        return f"{rules.roles[role].name} (now {rules.sides[flipped_side(rules, flip)].name})"
    return SIDE_FLIPS[flip][0]


def side_kind(rules: Ruleset, flip: str) -> str:
    if flipped_role(rules, flip):
        return rules.sides[flipped_side(rules, flip)].kind
    return SIDE_FLIPS[flip][1]
