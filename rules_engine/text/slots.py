"""The slots in a card's sentences, which read one way by day and night, and another in rounds."""

# Each slot's words in a game of days and nights, and in a game of rounds.
_TIMES = {
    "At_night": ("At night", "In each round"),
    "By_day": ("By day", "In each round"),
    "Each_night": ("Each night", "In each round"),
    "at_night": (" at night", ""),
    "by_day": (" by day", ""),
    "at_dawn": ("at dawn", "as the round ends"),
    "until_morning": ("until morning", "in that round"),
    "Night": ("Night", "Round"),
    "night": ("night", "round"),
    "day": ("day", "round"),
    "on": ("on", "in"),
}


# For a night's power that is used by day.
_BY_DAY = {"Night": "Day", "night": "day"}


def fill(
    sentence: str, *, rounds: bool = False, must: bool = False, daily: bool = False, **names: object
) -> str:
    """A host's words go in `names`, never in `sentence`, so that they are left as they are."""
    times = {slot: words[rounds] for slot, words in _TIMES.items()}
    times |= _BY_DAY if daily and not rounds else {}
    return sentence.format(may="must" if must else "may", **(times | names))
