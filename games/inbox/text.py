import unicodedata


def one_line(text: str) -> str:
    """Users' text with nothing left in it that could start a line or a header of its own."""
    spaced = (" " if unicodedata.category(character) == "Cc" else character for character in text)
    return " ".join("".join(spaced).split())
