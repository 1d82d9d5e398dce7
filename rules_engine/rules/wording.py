"""How a house rule describes itself, so that forms and rules pages can be generated."""

from dataclasses import dataclass
from typing import Any

from pydantic import Field


@dataclass(frozen=True, slots=True)
class Group:
    """A heading. Calling it declares a house rule under it."""

    name: str

    def __call__(self, default: Any, title: str, description: str, /, **choices: str) -> Any:
        extra: dict[str, Any] = {"group": self.name, "choices": choices}
        return Field(default, title=title, description=description, json_schema_extra=extra)


CLOCK = Group("The clock")
DAY = Group("By day")
NIGHT = Group("By night")
DEATH = Group("Death and winning")
TABLE = Group("The table")
ROLES = Group("Roles")
THREAD = Group("The thread")
ACTIVITY = Group("Activity")
