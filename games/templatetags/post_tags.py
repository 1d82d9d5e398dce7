"""A post as every page shows it, with only the links that its reader can follow.

Fifty templates would take longer than the rest of a page. So the frame around a post is drawn once
for all the posts that look alike, and each post's number, time and words are put into its slots.
"""

import secrets
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString

from games.access import THREAD
from games.access.rights import post_tools
from games.models import Post
from games.templatetags.faces import Face, cleared_by, cleared_faces, face_of
from games.templatetags.game_tags import when
from games.templatetags.responses import EMOJI, responses_html

register = template.Library()

# Numbers, so that an address can hold one, and random, so that no name can.
_SLOTS = {
    name: str(secrets.randbits(128))
    for name in ("number", "time", "counted", "words", "responses", "version")
}
# A push is drawn once for everyone. Each page takes out the tools that its reader lacks.
_EVERY_TOOL = frozenset({"mark", "quote", "react", "report", "hide", "strike", "edit", "index"})


class _Look(NamedTuple):
    """All that the frame knows of a post."""

    kind: str
    tone: str
    name: str
    seat: int | None
    hidden: bool
    filler: bool
    face: Face
    # Which member of a hydra wrote it.
    writer: str
    counts: bool
    in_play: bool
    may_be_struck: bool
    edited: bool
    indexed: bool


@register.simple_tag(takes_context=True)
def draw_post(context: template.Context, post: Post, key: str) -> SafeString:
    return draw_posts(context, [post], key)


@register.simple_tag(takes_context=True)
def draw_posts(context: template.Context, posts: Iterable[Post], key: str) -> SafeString:
    viewer, slug, zone = context.get("_viewer"), context["slug"], timezone.get_current_timezone()
    tools = post_tools(viewer, key) if viewer else _EVERY_TOOL
    cleared = cleared_faces(viewer.table) if viewer else {}

    me, may_react = viewer.pen_name(key) if viewer else "", bool(context.get("may_react"))
    link = _links(slug, key)

    def face(post: Post) -> Face:
        if viewer:
            return face_of(post, key, viewer.game, cleared)
        return face_of(post, key, post.room.game, cleared_by([post.player]))

    def writer(post: Post) -> str:
        if post.seat is None or (viewer and not viewer.game.hydras):
            return ""
        player = viewer.table.players[post.seat] if viewer else post.player
        # In an anonymous game these names are empty.
        names = {pk: name for pk, name, _ in (player and player.heads) or () if name != post.name}
        return str(names.get(post.author_id, ""))

    drawn = (
        _frame(slug, key, tools, _look(post, key, face(post), writer(post)))
        % {
            "number": post.number,
            "time": when(post.created_at, zone),
            "counted": escape(post.counted),
            "words": post.html,  # It was cleaned when it was stored.
            "responses": responses_html(post, link, me, may=may_react),
            "version": post.responded,
        }
        for post in posts
    )
    return SafeString("\n".join(drawn))


@register.simple_tag(takes_context=True)
def draw_responses(context: template.Context, post: Post, key: str) -> SafeString:
    """As they look to someone who only reads."""
    return SafeString(responses_html(post, _links(context["slug"], key), may=False))


@lru_cache(maxsize=4096)
def _links(slug: str, key: str) -> Callable[[int], str]:
    room = reverse("room", args=[slug, key])
    return lambda number: f"{room}{number}/"


def _look(post: Post, key: str, face: Face, writer: str) -> _Look:
    in_play = key == THREAD and post.phase_id is not None
    return _Look(
        *(post.kind, post.tone, post.name, post.seat, post.hidden, post.filler),
        face=face,
        writer=writer,
        counts=bool(post.counted),
        in_play=in_play,
        may_be_struck=in_play and post.seat is not None and not post.vote_only,
        edited=post.edited_at is not None,
        indexed=bool(post.index_title),
    )


@lru_cache(maxsize=8192)
def _frame(slug: str, key: str, tools: frozenset[str], post: _Look) -> str:
    context = {"slug": slug, "key": key, "tools": tools, "post": post, "emoji": EMOJI, **_SLOTS}
    # Without its indentation, which would be a third of a page.
    frame = " ".join(render_to_string("games/thread/post_frame.html", context).split())
    frame = frame.replace("%", "%%")
    for name, slot in _SLOTS.items():
        frame = frame.replace(slot, f"%({name})s")
    return frame
