"""Asking a host before an act that cannot be taken back, and saying what it will do."""

import hashlib
from collections.abc import Sequence

from games.core.refusals import QuestionError


class ConsentError(QuestionError):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(" ".join(lines))
        self.lines = lines
        self.token = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def require_consent(lines: Sequence[str], agreed: str | None) -> None:
    """`agreed` is the token of the words that the host said yes to. None does not ask.

    If the game has moved on so that the act would do something else, the host is asked again.
    """
    question = ConsentError(lines)
    if agreed not in (None, question.token):
        raise question
