"""JSON Schemas of the files that people write, made from the models that read them."""

from typing import Any

from pydantic import BaseModel

from rules_engine.cli.script import ScriptFile
from rules_engine.library.shipped import rulesets
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.setup import Setup

MODELS: dict[str, type[BaseModel]] = {"setup": Setup, "script": ScriptFile}


def schema(kind: str) -> dict[str, Any]:
    """It describes the plain spelling. The readers forgive more, and also check the line-up."""
    found = MODELS[kind].model_json_schema()
    rules = HouseRules.model_json_schema()
    # A rule that is left out takes its ruleset's value, not the model's default.
    options = {
        name: {key: rule[key] for key in rule if key not in ("default", "group", "choices")}
        for name, rule in rules["properties"].items()
    }
    found["properties"] |= {
        "$schema": {"type": "string"},
        "ruleset": {"title": "Ruleset", "enum": list(rulesets())},
        "options": {
            "title": "House rules",
            "type": "object",
            "properties": options,
            "additionalProperties": False,
        },
    }
    if shared := found.get("$defs", {}) | rules.get("$defs", {}):
        found["$defs"] = shared
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return draft | found | {"title": f"Mafiasite {kind}"}
