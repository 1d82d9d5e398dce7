"""Why a move was not carried out."""

from collections.abc import Sequence

from games.access import Viewer


class RefusedError(Exception):
    """Nothing was changed. The message is for the person who asked."""


class FieldError(RefusedError):
    """One value is at fault, so a form shows the message at that field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class RepeatedError(RefusedError):
    """This very form has been carried out already."""


class QuestionError(RefusedError):
    """The move needs an answer first: a yes, or one of `choices` as (value, label)."""

    def __init__(self, question: str, choices: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(question)
        self.choices = choices


def require_host(allowed: object) -> None:
    """`allowed` is the answer of `games.access` about the right that the move takes."""
    if not allowed:
        raise RefusedError("Only the game's host can do that.")


def own_seat(viewer: Viewer) -> int:
    if viewer.player is None:
        raise RefusedError("You have no seat in this game.")
    return viewer.player.seat
