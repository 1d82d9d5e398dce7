"""Cleaning a post's source, and making text literal in one."""

import re

from .values import MarkupError

MAX_LENGTH = 100_000
# A parse costs by the line and by the mark, and next to nothing by the letter.
MAX_LINES = 3_000
MAX_MARKS = 10_000

_LINE_END = re.compile("[\r\v\f\x85\u2028\u2029]")
_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f]")
# Direction overrides could make a vote read as another name than the one counted.
_INVISIBLE = re.compile("[\u200b\ufeff\u202a-\u202e\u2066-\u2069]")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_MARK = re.compile(r"[\[\]*_~`\\<>&@]|\|\||://|(?i:www)\.|(?<!\S)(?:[-+]|[0-9]{1,9}[.)])[ \t]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# "Unvote" needs no punctuation to count, and a space at an edge would undo the markup around it.
_ACTIVE = re.compile(r"v(?=ote)|^[ \t]|[ \t]$", re.IGNORECASE | re.MULTILINE)


def check_length(source: str) -> None:
    length = len(source) - source.count("\r\n")
    if length > MAX_LENGTH:
        raise MarkupError(
            f"A post can have at most {MAX_LENGTH:,} characters, and this one has {length:,}."
        )


def check_density(source: str) -> None:
    """Of a source that has been normalised."""
    if (lines := source.count("\n") + 1) > MAX_LINES:
        raise MarkupError(
            f"A post can have at most {MAX_LINES:,} lines, and this one has {lines:,}."
            " Send it in parts."
        )
    if (marks := len(_MARK.findall(source))) > MAX_MARKS:
        raise MarkupError(
            f"A post can have at most {MAX_MARKS:,} links and marks such as * and [,"
            f" and this one has {marks:,}. Send it in parts."
        )


def normalise(source: str) -> str:
    """Leave one kind of line end and of space, and nothing that a database would refuse."""
    source = _LINE_END.sub("\n", source.replace("\r\n", "\n"))
    return _UNSTORABLE.sub("\ufffd", _INVISIBLE.sub("", _SPACE.sub(" ", source)))


def escape(text: str) -> str:
    """Source that shows `text` as it is, with no markup, command, link or mention."""
    text = _PUNCTUATION.sub(r"\\\g<0>", normalise(text))
    return _ACTIVE.sub(lambda match: f"&#{ord(match[0])};", text)
