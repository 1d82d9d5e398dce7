"""One user's bookmarks and reads. Written outside the game's lock: nobody else can see them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from games.access import RoomRule, Viewer
from games.models import Player, Post
from games.pages.frame.base import number_in
from games.reading.models import Bookmark, Read
from games.reading.words import excerpt
from mafiasite.accounts.models import User


@dataclass(frozen=True, slots=True)
class Marked:
    room: RoomRule
    post: Post
    excerpt: str
    note: str


def readable_post(viewer: Viewer, address: str) -> Post | None:
    """The post at "<room key>:<number>". A secret one is as absent as a missing one."""
    key, _, number = address.partition(":")
    if key not in viewer.rooms:
        return None
    posts = Post.objects.filter(room__game=viewer.game, room__key=key).select_related("room")
    return posts.filter(number=number_in(number) or 0).first()


def bookmarks_of(viewer: Viewer, user: User) -> list[Marked]:
    """Those on a hidden post or in a lost room are kept, and return if it does."""
    rows = Bookmark.objects.filter(
        user=user, post__room__game=viewer.game, post__room__key__in=viewer.rooms
    )
    rows = rows.filter(post__hidden=False)
    rows = rows.select_related("post__room").defer("post__source").order_by("post_id")
    return [
        Marked(viewer.rooms[row.post.room.key], row.post, excerpt(row.post.html), row.note)
        for row in rows
    ]


def bookmark_on(user: User, post: Post) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(user=user, post=post)


def keep(user: User, post: Post) -> bool:
    """Whether the bookmark is new. One that was there keeps its note."""
    return Bookmark.objects.get_or_create(user=user, post=post)[1]


def save_bookmark(user: User, post: Post, note: str) -> None:
    Bookmark.objects.update_or_create(user=user, post=post, defaults={"note": note})


def reads_of(viewer: Viewer, user: User) -> dict[int, Read]:
    """By the player's row id."""
    reads = Read.objects.filter(user=user, player__game=viewer.game)
    return {read.player_id: read for read in reads}


def save_read(user: User, player: Player, changes: Mapping[str, str]) -> None:
    Read.objects.update_or_create(user=user, player=player, defaults=changes)
