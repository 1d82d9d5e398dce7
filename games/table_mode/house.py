"""The house rules that matter in one room."""

from collections.abc import Mapping
from typing import Any

import rules_engine as engine
from rules_engine.rules.form import RuleField

# A table has no clock and no chat. With the hammer off every raised hand is counted, and a
# majority wins that count all the same.
FIXED = {
    "hammer": False,
    "night_ends": "deadline",
    "tie_extension_hours": 0,
    "autokill_days": 0,
    "gang_chat": "never",
}
_OFFERED = (
    *("opening", "at_deadline", "tie", "two_votes", "secret_ballots", "self_votes"),
    *("nobody_votes", "last_words", "mayor", "false_bomb"),
    *("kill_targets", "kill_mandatory", "blind_mafia", "repeat_protection", "overdose"),
    *("dying_act", "night_details"),
    *("flip", "mafia_wins", "ghosts_vote", "name_in_blood", "half_voice"),
    *("even_players", "unique_roles", "extra_hand", "drug_addict", "three_way"),
    *("lesser_roles_from_night", "detective_succeeds", "ripper_alone", "commissar"),
    *("maniac_side", "maniac_strangles"),
)


def offered() -> list[RuleField]:
    return [engine.rule_fields()[name] for name in _OFFERED]


def values(ruleset: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    usual = engine.rulesets()[ruleset].options
    return {name: changes.get(name, getattr(usual, name)) for name in _OFFERED}


def read_changes(ruleset: str, sent: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs, so that one rule can still bring along those that it needs."""
    usual = values(ruleset, {})
    chosen = {
        rule.name: rule.name in sent
        if rule.kind == "switch"
        else _typed(rule, sent.get(rule.name, usual[rule.name]))
        for rule in offered()
    }
    return {name: value for name, value in chosen.items() if value != usual[name]}


def _typed(rule: RuleField, value: object) -> int | str:
    text = "".join(filter(str.isprintable, str(value)))[:40]
    return int(text) if rule.kind == "whole" and text.isdecimal() else text
