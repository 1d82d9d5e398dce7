"""Which rate limit a post counts against."""

from django.http import HttpRequest

from games.access import SIGNUP, THREAD, Viewer
from games.core.refusals import QuestionError, RefusedError
from games.play.thread import new_post
from mafiasite import limits


def spend_post(request: HttpRequest, viewer: Viewer, key: str, text: str, choice: str) -> None:
    """Someone who has talked too much can still vote."""
    try:
        limits.spend("post" if key in (THREAD, SIGNUP) else "chat", request)
    except limits.TooFastError:
        if key != THREAD or not _may_vote(request, viewer, text, choice):
            raise
        limits.spend("posted_vote", request)


def _may_vote(request: HttpRequest, viewer: Viewer, text: str, choice: str) -> bool:
    if viewer.why_cannot_post(THREAD):
        return False
    limits.spend("preview", request)  # Looking costs a parse.
    try:
        draft = new_post.read(viewer, THREAD, text, choice)
    except RefusedError as refusal:
        return isinstance(refusal, QuestionError)
    return bool(draft.vote or draft.nominees)
