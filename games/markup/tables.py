"""Finding Markdown's tables among the lines of a paragraph.

markdown-it's own rule drops the cells that a header has no column for, cuts ||spoilers|| and code
in two, and takes the line under a table for a row. Each of those could hide or lose a vote.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .runs import Run
from .values import MarkupError

# Each is read for votes as a line is.
MAX_CELLS = 2_000

_DASHES = re.compile(r"(:?)-++(:?)")
_ALIGNMENTS = {(":", ":"): "align-center", ("", ":"): "align-right"}

Cell = list[Run]


@dataclass
class Grid:
    alignments: list[str]
    rows: list[list[Cell]]  # The first is the header.


class Finder:
    """One for each post, whose cells it counts."""

    def __init__(self) -> None:
        self._cells = 0

    def count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise MarkupError(
                f"The tables of a post can have at most {MAX_CELLS:,} cells. Send it in parts."
            )

    def split(self, paragraph: list[Run]) -> Iterator[list[Run] | Grid]:
        """Its tables, and the stretches of text around them."""
        if not _bars(paragraph):
            yield paragraph
            return
        breaks = [at for at, run in enumerate(paragraph) if run.kind == "break"]
        starts, ends = [0, *(at + 1 for at in breaks)], [*breaks, len(paragraph)]
        lines = [paragraph[start:end] for start, end in zip(starts, ends, strict=True)]
        done = at = 0
        while at + 1 < len(lines):
            if not (_bars(lines[at]) and (alignments := _alignments(lines[at + 1]))):
                at += 1
                continue
            if done < at:
                yield paragraph[starts[done] : ends[at - 1]]
            table = Grid(alignments, [self._row(lines[at])])
            at += 2
            while at < len(lines) and _bars(lines[at]):
                table.rows.append(self._row(lines[at]))
                at += 1
            yield table
            done = at
        if done < len(lines):
            yield paragraph[starts[done] :]

    def _row(self, line: list[Run]) -> list[Cell]:
        if (bars := _bars(line)) > MAX_CELLS + 1:
            self.count(bars)
        cells: list[Cell] = [[]]
        for run in line:
            if run.kind != "text":
                cells[-1].append(run)
                continue
            parts = run.text.split("|")
            for nth, part in enumerate(parts):
                if nth:
                    cells.append([])
                text = part.lstrip() if nth else part
                if text := text if nth == len(parts) - 1 else text.rstrip():
                    cells[-1].append(replace(run, text=text))
        # The bars at the ends of a row are optional.
        cells = cells[_is_empty(cells[0]) : len(cells) - _is_empty(cells[-1])]
        self.count(len(cells))
        return cells


def _bars(runs: list[Run]) -> int:
    return sum(run.text.count("|") for run in runs if run.kind == "text")


def _is_empty(cell: Cell) -> bool:
    return all(run.kind in ("open", "close") and not run.text for run in cell)


def _alignments(line: list[Run]) -> list[str]:
    """Of each column, if this is the line of dashes under a header."""
    if len(line) != 1 or not _bars(line):
        return []
    columns = line[0].text.strip().removeprefix("|").removesuffix("|").split("|")
    found = [dashes for column in columns if (dashes := _DASHES.fullmatch(column.strip()))]
    if len(found) < len(columns):
        return []
    return [_ALIGNMENTS.get((dashes[1], dashes[2]), "") for dashes in found]
