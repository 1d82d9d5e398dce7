"""Reads a list of names as people paste it: from a chat, a note or a spreadsheet."""

import csv
import re
import unicodedata
from collections import Counter

FEWEST, MOST, LONGEST = 5, 30, 30

# The joiners stay, since emoji and some scripts are spelled with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_NOT_NAMES = re.compile(r"^\s*(```.*|sep=.|#+ .*|[^:,;\d]*:\s*)$", re.IGNORECASE)
_LEAD_IN = re.compile(r"^[^:,;\d\n]+:\s+(?=[^:\n]*[,;][^:\n]*$)")
_COLUMN_TITLE = re.compile(r"(player |full )?names?|players?", re.IGNORECASE)
_SEPARATOR = re.compile(
    r"[,;\t|/•·\u3001\uff0c\uff1b\u060c]|\s[-–—]\s|(?<!\S)\(?\d{1,2}[.)]\s*(?=[^\W\d])"
)
_LAST_PAIR = re.compile(r"(?:^|\s)(?:and|&)\s")
_MARKER = re.compile(
    r"^(?:[-–—*+>◦▪●○‣☐☑✓✔✅@\s]|\[[ xX]?\]|#\d+[.):]?\s|\(?\d+(?:[.):]|\ufe0f?\u20e3))+"
)
_BARE_NUMBER = re.compile(r"^\d+\s+")


def read_names(text: str) -> list[str]:
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    lines = [line for line in text.splitlines() if line.strip() and not _NOT_NAMES.match(line)]
    names = [name for line in _name_column(lines) for name in _in_line(line)]
    # Numbers are a column beside the names, unless the table goes by numbers alone.
    names = [name for name in names if not name.isdecimal()] or names
    # One "50 Cent" is a name; a number before every name is numbering.
    if len(names) > 1 and all(map(_BARE_NUMBER.match, names)):
        names = [_BARE_NUMBER.sub("", name) for name in names]
    if len(names) == 1 and len(words := names[0].split()) >= FEWEST:
        return read_names("\n".join(word for word in words if word not in ("and", "&")))
    return names


def name_faults(names: list[str]) -> list[str]:
    faults = []
    if not FEWEST <= len(names) <= MOST:
        faults.append(f"A table seats {FEWEST} to {MOST} players, and this list has {len(names)}.")
    folded = [unicodedata.normalize("NFKC", name).casefold().replace("’", "'") for name in names]
    for key, count in Counter(folded).items():
        if count > 1:
            name = names[folded.index(key)]
            faults.append(
                f"“{name}” is on the list {count} times. If they are different people,"
                f" add an initial, as in “{name} B”."
            )
    faults += [
        f"“{name[:LONGEST]}…” is over {LONGEST} letters. If it is several names, put commas"
        " between them."
        for name in names
        if len(name) > LONGEST
    ]
    return faults


def _name_column(lines: list[str]) -> list[str]:
    """From a spreadsheet, only what stands under the title "Name". Any other list is left whole."""
    for number, line in enumerate(lines[:-1]):
        between = next((char for char in "\t;|" if char in line), ",")
        titles = [bool(_COLUMN_TITLE.fullmatch(_bare(cell))) for cell in line.split(between)]
        if not any(titles):
            continue
        if len(titles) == 1:
            return lines if number else lines[1:]
        column = titles.index(True)
        rows = csv.reader(lines[number + 1 :], delimiter=between, skipinitialspace=True)
        return [row[column] for row in rows if len(row) > column]
    return lines


def _in_line(line: str) -> list[str]:
    parts = _SEPARATOR.split(_LEAD_IN.sub("", line))
    if sum(bool(_bare(part)) for part in parts) > 1:
        parts[-1:] = _LAST_PAIR.split(parts[-1].rstrip(". "))
    return [name for part in parts if (name := _bare(part))]


def _bare(part: str) -> str:
    name = _MARKER.sub("", " ".join(part.split()).strip('"“”«»[] '))
    name = re.sub(r"^[xX]?\] ", "", name).strip('"“”«»*` ')
    if len(name) > 2 and name[0] in "'‘" and name[-1] in "'’":
        name = name[1:-1]
    # Rules and stray punctuation are no names, but an emoji can be one.
    is_name = any(char.isalnum() or unicodedata.category(char) == "So" for char in name)
    return name if is_name else ""
