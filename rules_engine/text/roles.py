"""Names for what a flip shows."""

from rules_engine.rules.ruleset import Ruleset

_SIDE_FLIPS = {"mafia": ("Mafia", "gang"), "not_mafia": ("Not mafia", "unknown")}


def flip_label(rules: Ruleset, flip: str) -> str:
    return rules.roles[flip].name if flip in rules.roles else _SIDE_FLIPS[flip][0]


def side_kind(rules: Ruleset, flip: str) -> str:
    if flip in rules.roles:
        return rules.sides[rules.roles[flip].side].kind
    return _SIDE_FLIPS[flip][1]
