"""Reads a list of names as people paste it: from a chat, a forum, a note or a spreadsheet."""

import csv
import re
from dataclasses import dataclass, field

from games.markup.pasted import MARKER, RULE, STRUCK, bare, lines_of, split, unwrapped, without_tags
from games.table_mode.names import FEWEST

_HEADING = re.compile(r"#+ .*|.*:[*_,;\s]*")
_NOT_PLAYING = re.compile(r"(?i)\W*(back-?ups?|replacements?|reserves?|spectators?|subs)\b.*:")
_TITLE_WORD = re.compile(r"(?i)\b(players|list|roster|sign-?ups?|game|mafia|tonight|club)\b")
_LEAD_IN = re.compile(r"(?=[^:]*[^\W\d])[^:,;]+:\s+(?=[^:]*[,;])(?=[^:]*$)")
_COLUMN_TITLE = re.compile(r"(?i)(player |full |user ?|nick)?names?|players?")
_BETWEEN = r"[,;\t|•·\u3001\uff0c\uff1b\u060c]|\s[-–—/]\s|(?<!\S)\(?\d{1,2}[.)](?!\d)\s*(?=\S)"
# In a list with one player to a bullet, a note follows it.
_DASH = re.compile(r"\s[-–—]\s")
_LAST_PAIR = r"(?:^|\s)(?:and|&)\s"
_BARE_NUMBER = re.compile(r"\d+\s+")


@dataclass(frozen=True, slots=True)
class Reading:
    names: list[str] = field(default_factory=list)
    # What was taken for a title, a note or another column. Numbering and markup are not here.
    left_out: list[str] = field(default_factory=list)


def read_list(text: str) -> Reading:
    left_out = [found["tagged"] or found["marked"] or "" for found in STRUCK.finditer(text)]
    lines = unwrapped(lines_of(without_tags(STRUCK.sub("", text))))
    column = _name_column(lines, left_out)
    lines = _without_titles(lines, left_out) if column is None else column
    rows = _without_other_columns(lines, left_out)
    names = [name for row in rows for name in row]
    # One "50 Cent" is a name; a number before every name is numbering.
    if len(names) > 1 and all(map(_BARE_NUMBER.match, names)):
        names = [name.split(maxsplit=1)[1] for name in names]
    if len(names) == 1 and len(words := split(names[0], rf"{_LAST_PAIR}|\s(?![(\[])")) >= FEWEST:
        names = [name for word in words if (name := bare(word))]
    return Reading(names, [kept for item in left_out if (kept := bare(item))])


def _name_column(lines: list[str], left_out: list[str]) -> list[str] | None:
    """From a spreadsheet, what stands under the title "Name". None for any other list."""
    lines = [line for line in lines if line.strip() and not RULE.fullmatch(line)]
    for number, line in enumerate(lines[:-1]):
        between = next((char for char in "\t;|" if char in line), ",")
        titles = [bare(cell) for cell in line.split(between)]
        column = next((n for n, title in enumerate(titles) if _COLUMN_TITLE.fullmatch(title)), None)
        if column is None or (len(titles) == 1 and number >= FEWEST):
            continue
        left_out += lines[: number + 1]
        if len(titles) == 1:
            return lines[number + 1 :]
        cells = []
        rows = (f"{row}\n" for row in lines[number + 1 :])
        for row in csv.reader(rows, delimiter=between, skipinitialspace=True):
            if len(row) > column and bare(row[column]):
                cells.append(f'"{row[column]}"')
            else:
                left_out.append(" ".join(row))
        return cells
    return None


def _without_titles(lines: list[str], left_out: list[str]) -> list[str]:
    kept: list[str] = []
    start, playing = _start_of_list(lines), True
    for number, line in enumerate(lines):
        if not line.strip() or RULE.fullmatch(line):
            continue
        playing = playing and not (kept and _NOT_PLAYING.match(line))
        if number < start or not playing or _HEADING.fullmatch(line.strip()):
            left_out.append(line)
        elif lead_in := _LEAD_IN.match(line):
            left_out.append(lead_in[0])
            kept.append(line[lead_in.end() :])
        else:
            kept.append(line)
    return kept


def _start_of_list(lines: list[str]) -> int:
    """The number of the first line that is no title."""
    filled = [n for n, line in enumerate(lines) if line.strip() and not RULE.fullmatch(line)]
    if len(filled) < 2:
        return 0
    first, second = filled[:2]
    marked = [n for n in filled if _is_marked(lines[n])]
    if len(marked) > len(filled) / 2:
        return marked[0]
    if len(_cells(lines[first])) > 1:
        return 0
    set_apart = second > first + 1 and len(filled) > 2 and filled[2] == second + 1
    over_one_line = len(_cells(lines[second])) >= FEWEST
    worded = len(lines[first].split()) > 1 and _TITLE_WORD.search(lines[first])
    return second if set_apart or over_one_line or worded else 0


def _is_marked(line: str) -> bool:
    line = line.strip()
    numbered = _BARE_NUMBER.match(line) or MARKER.sub("", line, count=1) != line
    return bool(numbered) and not line.startswith("**")


def _without_other_columns(lines: list[str], left_out: list[str]) -> list[list[str]]:
    """Where most lines hold several cells, each is one player with a number or a note."""
    rows = [_cells(line) for line in lines]
    if len(lines) >= FEWEST and all(map(_is_marked, lines)):
        for line, row in zip(lines, rows, strict=True):
            is_noted = len(row) == 2 and _DASH.search(MARKER.sub("", line, count=1))
            if is_noted and not row[0].isdecimal():
                left_out.append(row.pop())
    wide = [row for row in rows if len(row) > 1]
    if len(wide) < 2 or len(wide) <= len(rows) / 2:
        return rows
    if all(row[0].isdecimal() for row in wide):
        rows = [row[1:] or row for row in rows]
    elif len(wide) < FEWEST or all(re.search("[,;]", line) for line in lines):
        return rows
    left_out += [cell for row in rows for cell in row[1:]]
    return [row[:1] for row in rows]


def _cells(line: str) -> list[str]:
    # "she/her" is no list, but a line that is all slashes is.
    slashes = "|/" if " / " not in line and len(split(line, "/")) >= FEWEST else ""
    parts = split(MARKER.sub("", line, count=1), _BETWEEN + slashes)
    if sum(bool(bare(part)) for part in parts) > 1:
        parts[-1:] = split(re.sub(r"(?<=\w\w)\.\s*$", "", parts[-1]), _LAST_PAIR)
    return [name for part in parts if (name := bare(part))]
