"""The picture beside a name: the account's, an alias's own, or an initial."""

import hashlib
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.access import THREAD
from games.access.rights import may_play
from games.models import Game, Player, Post
from games.table import Table
from games.templatetags.game_tags import hue

register = template.Library()

_ANY = datetime.max.replace(tzinfo=UTC)


class Face(NamedTuple):
    name: str
    picture: UUID | str | None = None
    pronouns: str = ""
    # For an alias with no picture: what its pattern is made from.
    pattern: str = ""


def face_of(post: Post, key: str, game: Game, cleared: Mapping[int | None, datetime]) -> Face:
    """A new face says something, so in play it waits until its wearer next speaks."""
    if game.anonymous and post.seat is not None:
        return alias_face(game, post.name)
    if game.running and game.started_at and post.face_at:
        until = cleared.get(post.author_id, game.started_at)
        # A player's post in the thread may be a bare vote or emoji, which clears nothing.
        if post.seat is None or key != THREAD:
            until = max(until, post.created_at)
        if post.face_at > until:
            return Face(post.name)
    return Face(post.name, post.avatar, post.pronouns or "")


def cleared_faces(table: Table) -> dict[int | None, datetime]:
    """By user, the date of the newest face that may show. It says nothing of who has an alias."""
    neutral = {host.user_id: _ANY for host in table.hosts if not may_play(table, host)}
    return cleared_by([] if table.game.anonymous else table.players) | neutral


def cleared_by(players: Iterable[Player | None]) -> dict[int | None, datetime]:
    return {pk: each.face_at for each in players if each and each.face_at for pk in each.user_ids}


@register.simple_tag
def alias_face(game: Game, name: str) -> Face:
    """Made from the game and the alias alone, so it is the same whoever holds the seat."""
    given = game.art.get("alias", {}).get(name)
    return Face(name, given["id"]) if given else Face(name, pattern=f"{game.slug} {name}")


@register.simple_tag
def account_face(name: str, picture: UUID | None) -> Face:
    return Face(name, picture)


@register.filter
def avatar(face: Face) -> SafeString:
    """The name is always beside it, so a screen reader is told nothing."""
    if face.picture:
        return format_html(
            '<img class="avatar" src="/pictures/{}/small/" alt="" width="40" height="40"'
            ' loading="lazy">',
            face.picture,
        )
    inside = _pattern(face.pattern) if face.pattern else face.name[:1].upper()
    return format_html(
        '<span class="avatar {}" aria-hidden="true">{}</span>', hue(face.name), inside
    )


@lru_cache(maxsize=1024)
def _pattern(seed: str) -> SafeString:
    """Five squares by five, mirrored."""
    bits = iter(hashlib.sha256(seed.encode()).digest())
    left = [(x, y) for x in range(3) for y in range(5) if next(bits) % 2 or (x, y) == (2, 2)]
    squares = sorted({(column, y) for x, y in left for column in (x, 4 - x)})
    return format_html(
        '<svg viewBox="-2 -2 9 9" width="100%" height="100%">'
        '<path fill="currentColor" opacity=".7" d="{}"/></svg>',
        "".join(f"M{x} {y}h1v1h-1z" for x, y in squares),
    )
