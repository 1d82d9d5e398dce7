"""A card's sentences for a game that has rounds, and neither days nor nights."""

import re

# Tried in this order at each place.
_IN_ROUNDS = {
    "At night|By day|Each night": "In each round",
    "talk at night": "talk at any time",
    " stays open by day": " stays open",
    " at night": "",
    "until morning": "in that round",
    "at dawn": "as the round ends",
    "Night 1": "Round 1",
    "in a night": "in a round",
    "the next day's": "the next round's",
    "the day(?='s| ends)": "the round",
    "(?<=the next )(?:night|day)": "round",
    "(?<=that )(?:night|day)": "round",
    "(?<=the )night": "round",
    "a day": "a round",
    "on one later night": "in one later round",
    "on an earlier night": "in an earlier round",
    r"(?<=first )night|(?<=\d )night": "round",
}
_PHRASES = re.compile("|".join(f"({phrase})" for phrase in _IN_ROUNDS))
_WORDS = list(_IN_ROUNDS.values())


def in_rounds(sentence: str) -> str:
    """Only for the engine's own sentences: a host's words are left as they are."""
    return _PHRASES.sub(lambda found: _WORDS[(found.lastindex or 1) - 1], sentence)
