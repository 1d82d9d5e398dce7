"""Discord's Markdown, in which users' text must stay text."""

import re
from collections.abc import Iterable
from datetime import datetime

from rules_engine.text.words import one_line

LONGEST = 2000
# What is left for a message's body, beside the longest title and link.
BODY = 1400
MORE = "…"
# Styles, lists, quotes, mentions and emoji; and `:` and `/`, without which no link is made.
_SPECIAL = re.compile(r"[\\*_~|`<>#\[\]@/]|:(?! )|^-|(?<=[0-9])\.(?= )")


def plain(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", one_line(text))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def when(moment: datetime) -> str:
    """Discord shows it in each reader's own time zone, and counts down to it."""
    stamp = int(moment.timestamp())
    return f"<t:{stamp}:f> (<t:{stamp}:R>)"


def length(text: str) -> int:
    """An emoji counts twice, which is right whichever way Discord counts it."""
    return len(text.encode("utf-16-le")) // 2


def fitted(*versions: Iterable[str], last: str = "") -> str:
    """The first version that fits, or else the whole lines that do of the last one."""
    tail = [last] if last else []
    for version in versions:
        lines = list(version)
        if length(text := "\n".join([*lines, *tail])) <= BODY:
            return text
    room, kept = BODY - length(f"{MORE}\n{last}"), []
    for line in lines:
        if length(line) < room:
            kept.append(line)
            room -= length(line) + 1
    return "\n".join([*kept, MORE, *tail])
