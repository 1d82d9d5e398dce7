"""Reading a list of members' names, and writing their claim links for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from django.core.exceptions import ValidationError

from mafiasite.accounts.models import Claim

MOST_NAMES = 2000
LINK_HEADING = "claim link"
# The best first: beside "username", a "name" is a real one.
HEADINGS = ("username", "membername", "displayname", "nickname", "member", "player", "name", "user")
_SEPARATORS = "\t;,|"
_HEADING_WITHIN = 10
# A spreadsheet would make a formula, a number, a date or a truth value of these.
_NOT_TEXT = re.compile(
    r"(?i)[\W\d].*|true|false|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec).*\d"
)


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_names(text: str) -> list[tuple[int, str]]:
    """Each with its line. The text has a name on each line, or is a table with a heading."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").split("\n")
    if len(lines) > 10 * MOST_NAMES:
        raise _too_many()
    table = _heading(lines)
    found = _from_table(lines, *table) if table else _from_list(lines)
    if len(found) > MOST_NAMES:
        raise _too_many()
    if not found:
        raise ValidationError("There are no names in that list.")
    return found


def _too_many() -> ValidationError:
    return ValidationError(f"A list can have at most {MOST_NAMES:,} names. Send it in parts.")


def _several_values(line: int) -> ValidationError:
    return ValidationError(
        f"Line {line} has several values. Put one name on each line, with double quotes "
        "around any that holds a comma. In a table, head the names’ column “name”."
    )


def _rows(lines: list[str], separator: str, first: int, *, strict: bool = False) -> list[Row]:
    """Those that hold anything."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        rows = [Row(reader.line_num + first - 1, [c.strip() for c in cells]) for cells in reader]
    except csv.Error:
        raise ValidationError(
            f"Line {reader.line_num + first - 1} is far too long, or a double quote is out of "
            "place on or above it."
        ) from None
    return [row for row in rows if any(row.cells)]


def _column(cells: list[str]) -> int | None:
    words = [re.sub(r"[\W_]", "", cell.casefold()).removesuffix("s") for cell in cells]
    return next((words.index(heading) for heading in HEADINGS if heading in words), None)


def _heading(lines: list[str]) -> tuple[Row, str] | None:
    """A row of several cells, one of which says that its column holds the names."""
    for number, line in enumerate(lines[:_HEADING_WITHIN], 1):
        for separator in _SEPARATORS:
            for row in _rows([line], separator, number):
                if sum(map(bool, row.cells)) > 1 and _column(row.cells) is not None:
                    return row, separator
    return None


def _from_table(lines: list[str], heading: Row, separator: str) -> list[tuple[int, str]]:
    column, found = _column(heading.cells) or 0, []
    for line, cells in _rows(lines[heading.line :], separator, heading.line + 1, strict=True):
        if any(cells[len(heading.cells) :]):
            raise ValidationError(
                f"Line {line} has more columns than the heading. "
                f"Put double quotes around any value that holds “{separator}”."
            )
        name = cells[column] if column < len(cells) else ""
        if cells != heading.cells:
            if name == heading.cells[column]:  # So that was a value, such as the rank "Member".
                raise _several_values(heading.line)
            found.append((line, name.removeprefix("'") if LINK_HEADING in heading.cells else name))
    return found


def _from_list(lines: list[str]) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    rows = [row for n, line in enumerate(lines, 1) for row in _rows([line.strip("\t; ")], ",", n)]
    has_heading = bool(rows) and _column(rows[0].cells) is not None
    is_plain = has_heading and rows[0].cells[0].casefold() == "name"
    for line, cells in rows[has_heading:]:
        name, *more = filter(None, cells)
        if more or re.search("[\t;]", name):
            raise _several_values(line)
        if not is_plain and line <= _HEADING_WITHIN and _column([name]) is not None:
            raise ValidationError(
                f"Line {line}, “{name}”, looks like a heading. If it is, remove the lines above "
                "it. If it is a member, begin the list with the heading “name”."
            )
        found.append((line, name))
    return found


def links_as_csv(claims: Iterable[Claim]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without it, Excel misreads accents.
    rows = [(f"'{c.name}" if _NOT_TEXT.fullmatch(c.name) else c.name, c.link) for c in claims]
    csv.writer(text).writerows([("name", LINK_HEADING), *rows])
    return text.getvalue()
