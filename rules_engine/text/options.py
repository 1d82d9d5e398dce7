"""The house rules that a host can change, for readers who have no form in front of them."""

from dataclasses import dataclass

from rules_engine.rules.form import RuleField, rule_fields
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import counted, duration

# The rules whose number means nothing without its unit.
_UNITS = {
    "late_vote_minutes": "the last {minutes}",
    "late_extension_minutes": "{minutes}",
    "late_cap_minutes": "{minutes}",
    "autokill_days": "after {days}",
    "attack_chance": "{percent}",
    "tally_every": "every {posts}",
}


@dataclass(frozen=True, slots=True)
class OptionalRule:
    title: str
    description: str
    choices: tuple[str, ...]
    setting: str


def optional_rules(house: HouseRules) -> dict[str, list[OptionalRule]]:
    """Under the form's headings, each with its setting in `house`."""
    groups: dict[str, list[OptionalRule]] = {}
    for field in rule_fields().values():
        choices = tuple(field.choices.values()) if field.kind == "choice" else ()
        rule = OptionalRule(field.title, field.description, choices, _setting(house, field))
        groups.setdefault(field.group, []).append(rule)
    return groups


def _setting(house: HouseRules, field: RuleField) -> str:
    value = getattr(house, field.name)
    match field.kind:
        case "switch":
            return "on" if value else "off"
        case "choice":
            return field.choices[value]
        case "order":
            return ", ".join(field.choices[stage] for stage in value)
        case "phases":
            return ", ".join(f"{phase}: {hours:+g}" for phase, hours in value.items()) or "none"
        case "hours" | "whole" if not value:
            return "never" if field.name == "cap_lifts_hours" else "off"
        case "hours":
            return duration(value)
        case "whole":
            amounts = {f"{unit}s": counted(value, unit) for unit in ("minute", "day", "post")}
            return _UNITS.get(field.name, str(value)).format(**amounts, percent=f"{value}%")
