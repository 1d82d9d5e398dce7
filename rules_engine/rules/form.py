"""The house rules as the fields of a form."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from rules_engine.rules.house_rules import HouseRules

Kind = Literal["switch", "choice", "whole", "hours", "order", "phases"]
_KINDS: dict[str, Kind] = {
    "boolean": "switch",
    "string": "choice",
    "integer": "whole",
    "number": "hours",
    "array": "order",
    "object": "phases",
}


@dataclass(frozen=True, slots=True)
class RuleField:
    name: str
    group: str
    title: str
    description: str
    kind: Kind
    # Each value with its words, for a choice or an order.
    choices: dict[str, str]
    minimum: float | None
    maximum: float | None


@cache
def rule_fields() -> dict[str, RuleField]:
    return {
        name: RuleField(
            name=name,
            group=schema["group"],
            title=schema["title"],
            description=schema["description"],
            kind=_KINDS[schema["type"]],
            choices={
                value: schema["choices"][value]
                for value in schema.get("items", schema).get("enum", ())
            },
            minimum=schema.get("minimum", schema.get("exclusiveMinimum")),
            maximum=schema.get("maximum"),
        )
        for name, schema in HouseRules.model_json_schema()["properties"].items()
    }
