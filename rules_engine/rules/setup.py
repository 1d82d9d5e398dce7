"""A setup: a ruleset, its house rules, and the roles to deal, fixed or rolled."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, field_serializer, field_validator, model_validator

from rules_engine.rules.additions import Additions
from rules_engine.rules.base import Data

# Format 1 read some role names otherwise: see library/first_format.py.
SETUP_FORMAT = 2
MAX_DICE = 12
# One for each seat. What bounds the check is the number of their outcomes.
MAX_TABLES = 100

Row = tuple[str, ...]
Seats = Annotated[int, Field(ge=0, le=100)]


class Column(Data):
    """How many dice show one of `faces` picks the row: one die the first, none no row at all."""

    name: str = ""
    faces: tuple[int, ...]
    rows: tuple[Row, ...]


class Roll(Data):
    """Dice, each of which picks one of its `choices`, or which are counted into `columns`."""

    name: str = ""
    dice: Annotated[int, Field(ge=-MAX_DICE, le=MAX_DICE)] = 1
    # Adds a die for every role that the roll before gave, so `dice = -1` is "one fewer than".
    plus_previous_roles: bool = False
    faces: tuple[Row, ...] = ()
    columns: tuple[Column, ...] = ()
    # The same as `faces`, for a list that nobody thinks of as a die.
    one_of: tuple[Row, ...] = ()
    # Gives one whole row or column.
    grid: tuple[Row, ...] = ()

    @cached_property
    def choices(self) -> tuple[Row, ...]:
        """The roles for each face."""
        return self.faces or self.one_of or (*self.grid, *zip(*self.grid, strict=True))

    @cached_property
    def sides(self) -> int:
        return len(self.choices) or sum(len(column.faces) for column in self.columns)

    def dice_after(self, previous_roles: int) -> int:
        return max(0, self.dice + (previous_roles if self.plus_previous_roles else 0))

    def read(self, dice: tuple[int, ...]) -> list[str]:
        if choices := self.choices:
            return [role for die in dice for role in choices[die - 1]]
        roles: list[str] = []
        for place, count in sorted(Counter(self._columns_by_face[die] for die in dice).items()):
            rows = self.columns[place].rows
            roles += rows[min(count, len(rows)) - 1]
        return roles

    @cached_property
    def _columns_by_face(self) -> dict[int, int]:
        return {face: place for place, column in enumerate(self.columns) for face in column.faces}

    @model_validator(mode="after")
    def _is_one_table(self) -> Self:
        if sum(map(bool, (self.faces, self.columns, self.one_of, self.grid))) != 1:
            raise ValueError("a roll needs either faces or columns, or one_of, or a grid")
        if len({len(row) for row in self.grid}) > 1:
            raise ValueError("every row of a grid needs the same number of roles")
        numbers = sorted(face for column in self.columns for face in column.faces)
        if numbers != list(range(1, len(numbers) + 1)) or not self.sides:
            raise ValueError("the columns must share out the faces 1, 2, 3... once each")
        if not all(column.rows for column in self.columns):
            raise ValueError("every column needs at least one row")
        return self


class Setup(Additions):
    format: Annotated[int, Field(ge=1, le=SETUP_FORMAT)] = SETUP_FORMAT
    name: str
    description: str = ""
    ruleset: str
    options: dict[str, Any] = Field(default_factory=dict)
    roles: Row = ()
    rolls: Annotated[tuple[Roll, ...], Field(max_length=MAX_TABLES)] = ()
    # Adds each role until its side has this many seats.
    fill: dict[str, Seats] = Field(default_factory=dict)

    @field_serializer("fill", when_used="json")
    def _fill_as_pairs(self, fill: dict[str, int]) -> list[tuple[str, int]]:
        """Its order decides the deal, and a database may sort an object's keys."""
        return list(fill.items())

    @field_validator(
        "fill", mode="before", json_schema_input_type=dict[str, Seats] | list[tuple[str, Seats]]
    )
    @classmethod
    def _fill_from_pairs(cls, fill: Any) -> Any:
        if not (isinstance(fill, list) and all(map(_is_pair, fill))):
            return fill
        if len(table := dict(fill)) < len(fill):
            raise ValueError("a role is given twice")
        return table

    def named_roles(self) -> Iterator[str]:
        yield from self.fill
        yield from self.roles
        for roll in self.rolls:
            for row in (*roll.choices, *(row for column in roll.columns for row in column.rows)):
                yield from row


def _is_pair(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 2 and isinstance(item[0], str)
