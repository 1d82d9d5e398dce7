"""A post as every page shows it, with only the links that its reader can follow.

Fifty templates would take longer than the rest of a page. So the frame around a post is drawn once
for all the posts that look alike, and each post's number, time and words are put into its slots.
"""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from games.access import THREAD
from games.access.rights import post_tools
from games.models import Post
from games.templatetags.faces import Face, face_of, still_speaking
from games.templatetags.game_tags import when

register = template.Library()

# Numbers, so that an address can hold one, and random, so that no name can.
_SLOTS = {name: str(secrets.randbits(128)) for name in ("number", "time", "counted", "words")}
# A push is drawn once for everyone. Each page takes out the tools that its reader lacks.
_EVERY_TOOL = frozenset({"mark", "quote", "report", "hide", "strike"})


class _Look(NamedTuple):
    """All that the frame knows of a post."""

    kind: str
    tone: str
    name: str
    seat: int | None
    hidden: bool
    filler: bool
    face: Face
    counts: bool
    in_play: bool
    may_be_struck: bool


@register.simple_tag(takes_context=True)
def draw_post(context: template.Context, post: Post, key: str) -> SafeString:
    return draw_posts(context, [post], key)


@register.simple_tag(takes_context=True)
def draw_posts(context: template.Context, posts: Iterable[Post], key: str) -> SafeString:
    viewer, slug, zone = context.get("_viewer"), context["slug"], timezone.get_current_timezone()
    tools = post_tools(viewer, key) if viewer else _EVERY_TOOL
    speaking = still_speaking(viewer.table) if viewer else set()

    def face(post: Post) -> Face:
        return face_of(post, viewer.game if viewer else post.room.game, speaking)

    drawn = (
        _frame(slug, key, tools, _look(post, key, face(post)))
        .replace(_SLOTS["number"], str(post.number))
        .replace(_SLOTS["time"], when(post.created_at, zone))
        .replace(_SLOTS["counted"], escape(post.counted))
        .replace(_SLOTS["words"], post.html)  # It was cleaned when it was stored.
        for post in posts
    )
    return SafeString("\n".join(drawn))


def _look(post: Post, key: str, face: Face) -> _Look:
    in_play = key == THREAD and post.phase_id is not None
    return _Look(
        *(post.kind, post.tone, post.name, post.seat, post.hidden, post.filler),
        face=face,
        counts=bool(post.counted),
        in_play=in_play,
        may_be_struck=in_play and post.seat is not None and not post.vote_only,
    )


@lru_cache(maxsize=8192)
def _frame(slug: str, key: str, tools: frozenset[str], post: _Look) -> str:
    context = {"slug": slug, "key": key, "tools": tools, "post": post, **_SLOTS}
    # Without its indentation, which would be a third of a page.
    return " ".join(render_to_string("games/thread/post_frame.html", context).split())
