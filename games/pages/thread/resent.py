"""Whether the text in a composer has been posted already, and what is left of it if so."""

from dataclasses import dataclass
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.access import Viewer
from games.core import receipts
from games.models import Post
from games.pages.frame.sent import form_key

# Ends the key that follows a used one. The same page then always leads to the same key.
FOLLOWS = "+"
JUST_NOW = timedelta(minutes=10)
# The share of their words that two texts have in common when one is the other, mended.
ALIKE = 0.6


@dataclass(frozen=True, slots=True)
class Earlier:
    post: Post
    # What was typed after it. None if the post's own words have been changed.
    rest: str | None


def draft_key(request: HttpRequest) -> str:
    """The same in every room, since a game's own address shows the thread once sign-ups end."""
    return form_key(request, "composer")


def next_key(request: HttpRequest) -> str:
    return request.POST.get("key", "") + FOLLOWS


def under_this_key(request: HttpRequest, viewer: Viewer) -> Earlier | None:
    key = draft_key(request)
    post = receipts.post_made_by(viewer.game, key) if key else None
    if post is None or post.room.key not in viewer.rooms:
        return None
    text = request.POST.get("text", "").replace("\0", "").replace("\r\n", "\n").lstrip()
    if text and not text.startswith(post.source):
        return Earlier(post, None)
    return Earlier(post, text.removeprefix(post.source).lstrip())


def under_another_key(request: HttpRequest, viewer: Viewer, room: str) -> Earlier | None:
    """Without scripts, Back draws a page with a new key, and the browser puts the old text in."""
    key = request.POST.get("key", "")
    if not key or key.endswith(FOLLOWS) or room not in viewer.rooms or viewer.user is None:
        return None
    posts = Post.objects.filter(room__game=viewer.game, room__key=room, author=viewer.user)
    last = posts.order_by("-number").first()
    # A vote sent twice changes nothing, and one that is changed must not wait.
    if last is None or last.vote_only or last.created_at < timezone.now() - JUST_NOW:
        return None
    old, new = set(last.source.split()), set(request.POST.get("text", "").split())
    return Earlier(last, None) if len(old & new) >= ALIKE * len(old | new) else None
