"""A setup's dice tables, laid out for reading."""

from collections.abc import Callable
from typing import TypeVar

from rules_engine.rules.setup import Roll, Row
from rules_engine.text.words import counted, listed

T = TypeVar("T")

KINDS = {
    "one_of": "One-of list",
    "faces": "Die",
    "grid": "Grid",
    "columns": "Dice in columns",
}


def kind_of(roll: Roll) -> str:
    return next(kind for kind in KINDS if getattr(roll, kind))


def roll_name(roll: Roll) -> str:
    return roll.name or KINDS[kind_of(roll)]


def roll_rule(roll: Roll) -> str:
    what = {
        "one_of": "Picks one line",
        "faces": f"Rolls a {roll.sides}-sided die",
        "grid": "Picks one whole row or column",
        "columns": f"Rolls a {roll.sides}-sided die",
    }[kind_of(roll)]
    times = "" if roll.dice == 1 else f" {counted(max(0, roll.dice), 'time')}"
    if roll.plus_previous_roles:
        times = " once for each role that the table before gave"
        times += f", {'plus' if roll.dice > 0 else 'less'} {abs(roll.dice)}" if roll.dice else ""
    then = " How many land in a column picks its row." if roll.columns else ""
    return f"{what}{times}.{then}"


def roll_headings(roll: Roll) -> list[str]:
    return [f"{c.name} ({listed(map(str, c.faces), 'or')})".strip() for c in roll.columns]


def roll_rows(roll: Roll, shown: Callable[[str], T]) -> list[tuple[str, list[list[T] | None]]]:
    """Each row's label and its cells of roles. None is below a column's last row."""

    def cell(row: Row) -> list[T] | None:
        return [shown(role) for role in row]

    if roll.columns:
        depth = max(len(column.rows) for column in roll.columns)
        cells = [
            [cell(c.rows[n]) if n < len(c.rows) else None for c in roll.columns]
            for n in range(depth)
        ]
    elif roll.grid:
        cells = [[cell((role,)) for role in row] for row in roll.grid]
    else:
        cells = [[cell(row)] for row in roll.choices]
    return [(str(number), row) for number, row in enumerate(cells, 1)]
