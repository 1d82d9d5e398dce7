import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process


def listed(items: Iterable[str], last: str = "and") -> str:
    """Joins as prose does: "Ann, Bob and Cat"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def one_line(text: str) -> str:
    """Without line breaks, or the control characters that a database or a terminal would mind."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).split())


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def duration(hours: float) -> str:
    whole, minutes = divmod(round(hours * 60), 60)
    parts = [counted(n, unit) for n, unit in ((whole, "hour"), (minutes, "minute")) if n]
    return " ".join(parts) or counted(round(hours * 3600), "second")


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word; empty if nothing is close."""
    best = process.extractOne(
        typed[:100], list(known), scorer=fuzz.ratio, processor=str.lower, score_cutoff=60
    )
    return f'; did you mean "{best[0]}"?' if best else ""
