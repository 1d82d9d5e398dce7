"""The names at a table."""

import unicodedata
from collections import Counter

from games.markup.pasted import lines_of

FEWEST, MOST, LONGEST = 5, 30, 30


def one_to_a_line(text: str) -> list[str]:
    return [name for line in lines_of(text) if (name := " ".join(line.split()))]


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
        f"“{name[:LONGEST]}…” is over {LONGEST} letters. If it is several names, give each a line."
        for name in names
        if len(name) > LONGEST
    ]
    return faults
