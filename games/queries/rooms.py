"""A viewer's rooms, with what is unread, and pages of posts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse

from games.access import THREAD, RoomRule, Viewer, line_key
from games.models import Post, ReadMark, Room
from games.prepared import Prepared

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class OpenRoom:
    rule: RoomRule
    url: str
    # None until its first post.
    row: Room | None
    read: int
    unread: int
    # How much of `read` the database knows of.
    marked: int = 0

    @property
    def last_number(self) -> int:
        return self.row.last_number if self.row else 0

    @property
    def pages(self) -> int:
        return page_of(self.last_number)


def page_of(number: int) -> int:
    return max(0, number - 1) // PAGE_SIZE + 1


def room_url(slug: str, key: str) -> str:
    return reverse("game", args=[slug]) if key == THREAD else reverse("room", args=[slug, key])


def seen_cookie(viewer: Viewer) -> str:
    """An open page reports what it has shown only once a minute, and keeps this one meanwhile."""
    return f"seen-{viewer.user.pk}-{viewer.game.slug}" if viewer.user else ""


def with_seen(viewer: Viewer, cookies: Mapping[str, str]) -> Viewer:
    if viewer.user and re.fullmatch("[0-9]{1,9}", seen := cookies.get(seen_cookie(viewer), "")):
        viewer.seen = int(seen)
    return viewer


def open_rooms(viewer: Viewer) -> dict[str, OpenRoom]:
    rows = {row.key: row for row in _rooms(viewer.game.pk, viewer.user.pk if viewer.user else 0)}
    rooms = {}
    own_line = line_key(viewer.player.seat) if viewer.player else None
    for key, rule in viewer.rooms.items():
        row = rows.get(key)
        read = marked = (row.read or 0) if row else 0
        if row and key == THREAD:
            read = max(marked, min(viewer.seen, row.last_number))
        unread = row.last_number - read if row and viewer.user else 0
        # A host need not read what the game told a player.
        if row and rule.kind == "line" and key != own_line and row.last_said <= read:
            unread = 0
        rooms[key] = OpenRoom(rule, room_url(viewer.game.slug, key), row, read, unread, marked)
    return rooms


@Prepared
def _rooms(game_id: int, user_id: int) -> QuerySet[Any]:
    """Each with the number that the user has `read` up to."""
    marks = ReadMark.objects.filter(room=OuterRef("pk"), user_id=user_id).values("number")
    return Room.objects.filter(game=game_id).annotate(read=Subquery(marks))


def posts_between(room: OpenRoom, after: int, through: int) -> list[Post]:
    """By number, so that the last page of a long thread costs what the first does."""
    if room.row is None:
        return []
    return _posts(room.row.pk, after, through)


@Prepared
def _posts(room_id: int, after: int, through: int) -> QuerySet[Post]:
    return Post.objects.filter(room=room_id, number__gt=after, number__lte=through).defer("source")
