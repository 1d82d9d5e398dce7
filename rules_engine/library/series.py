"""One file that stands for a setup at each of several table sizes."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rules_engine.library.rulesets import house_rules
from rules_engine.library.shipped import ruleset
from rules_engine.rules.base import Data
from rules_engine.rules.setup import SETUP_FORMAT


class SeriesEntry(Data):
    players: tuple[int, ...]
    roles: dict[str, int]


class Series(Data):
    name: str
    description: str
    ruleset: str
    options: dict[str, Any] = Field(default_factory=dict)
    # The role that takes the seats left over.
    rest: str
    tables: tuple[SeriesEntry, ...]

    def sources(self) -> Iterator[tuple[int, str]]:
        """Each table size with the text of an ordinary setup file, which a host can copy."""
        spare = house_rules(ruleset(self.ruleset).options, self.options).extra_hand
        options = f"\n[options]\n{_lines(self.options)}" if self.options else ""
        for table in self.tables:
            named = [role for role, count in table.roles.items() for _ in range(count)]
            for size in table.players:
                keys = {
                    "format": SETUP_FORMAT,
                    "name": f"{self.name} {size}",
                    "description": self.description,
                    "ruleset": self.ruleset,
                    "roles": named + [self.rest] * (size + spare - len(named)),
                }
                yield size, _lines(keys) + options


def _lines(keys: dict[str, Any]) -> str:
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
