"""Emoji by name, such as :thinking:."""

import re
from functools import cache

# Not in 10:100:30, and not a single letter: ":o:" and ":v:" are faces typed by hand.
_NAME = re.compile(r"(?<![^\W_]):(?:[\w+-]{2,80}+|x):(?![^\W_])")


def replace(text: str) -> str:
    if ":" not in text:
        return text
    return _NAME.sub(lambda name: _by_name().get(name[0].lower(), name[0]), text)


@cache
def _by_name() -> dict[str, str]:
    """The library's own look-up goes through every emoji for each name that it does not know."""
    import emoji  # Its table takes a tenth of a second to load, and most processes never need it.

    whole = emoji.STATUS["fully_qualified"]
    known = [(sign, data) for sign, data in emoji.EMOJI_DATA.items() if data["status"] <= whole]
    names = {data["en"].lower(): sign for sign, data in known}
    return names | {alias.lower(): sign for sign, data in known for alias in data.get("alias", ())}
