"""A viewer's rooms, with what is unread, and pages of posts."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import F, FilteredRelation, Q, QuerySet
from django.urls import reverse

from games.access import THREAD, RoomRule, Viewer, line_key
from games.models import Post, Room
from games.play.thread.seen import Seen
from games.prepared import Prepared

PAGE_SIZE = 50


@dataclass(frozen=True, slots=True)
class OpenRoom:
    rule: RoomRule
    url: str
    # None until its first post.
    row: Room | None
    read: Seen
    unread: int
    # What their browser has shown, if the database does not know all of it yet.
    unsent: Seen
    resets: int
    # Changes when a post is marked unread or a redeal replaces the room, voiding older reports.
    edition: str

    @property
    def last_number(self) -> int:
        return self.row.last_number if self.row else 0

    @property
    def pages(self) -> int:
        return page_of(self.last_number)


def page_of(number: int) -> int:
    return max(0, number - 1) // PAGE_SIZE + 1


@lru_cache(maxsize=4096)
def room_url(slug: str, key: str) -> str:
    return reverse("game", args=[slug]) if key == THREAD else reverse("room", args=[slug, key])


def seen_cookie(viewer: Viewer, key: str) -> str:
    """An open page reports what it has shown only once a minute, and keeps this one meanwhile."""
    return f"seen.{viewer.user.pk}.{viewer.game.slug}.{key}" if viewer.user else ""


def with_seen(viewer: Viewer, cookies: Mapping[str, str]) -> Viewer:
    viewer.seen = {name: value for name, value in cookies.items() if name.startswith("seen.")}
    return viewer


def open_rooms(viewer: Viewer) -> dict[str, OpenRoom]:
    rows = {row.key: row for row in _rooms(viewer.game.pk, viewer.user.pk if viewer.user else 0)}
    return {key: _open(viewer, rule, rows.get(key)) for key, rule in viewer.rooms.items()}


def _open(viewer: Viewer, rule: RoomRule, row: Any) -> OpenRoom:
    url = room_url(viewer.game.slug, rule.key)
    resets = (row and row.resets) or 0
    edition = f"{viewer.game.redealt}.{resets}"
    if not (row and viewer.user):
        return OpenRoom(rule, url, row, Seen(), 0, Seen(), resets, edition)
    read = stored = Seen.stored(row.read or 0, row.ahead or "")
    cookie = viewer.seen.get(seen_cookie(viewer, rule.key), "")
    of_edition, _, runs = cookie.partition(":")
    shown = Seen.parse(runs).up_to(row.last_number) if of_edition == edition else Seen()
    if shown:
        read |= shown
    unread = row.last_number - len(read)
    # A host need not read what the game told a player.
    own_line = viewer.player and rule.key == line_key(viewer.player.seat)
    if rule.kind == "line" and not own_line and (not row.last_said or row.last_said in read):
        unread = 0
    return OpenRoom(
        rule, url, row, read, unread, Seen() if read == stored else shown, resets, edition
    )


@Prepared
def _rooms(game_id: int, user_id: int) -> QuerySet[Any]:
    """Each with the fields of the user's mark."""
    own = FilteredRelation("marks", condition=Q(marks__user_id=user_id))
    rooms = Room.objects.filter(game=game_id).alias(mark=own)
    return rooms.annotate(read=F("mark__number"), ahead=F("mark__ahead"), resets=F("mark__resets"))


def posts_between(room: OpenRoom, after: int, through: int) -> list[Post]:
    """By number, so that the last page of a long thread costs what the first does."""
    if room.row is None:
        return []
    return _posts(room.row.pk, after, through)


@Prepared
def _posts(room_id: int, after: int, through: int) -> QuerySet[Post, Any]:
    """Only what is drawn, in named rows: fifty models take a tenth of a page's time to build."""
    posts = Post.objects.filter(room=room_id, number__gt=after, number__lte=through)
    face = {name: F(f"author__{name}") for name in ("avatar", "pronouns", "face_at")}
    return posts.annotate(**face).values_list(
        *("number", "kind", "tone", "name", "seat", "phase_id", "created_at"),
        *(
            "html",
            "counted",
            "edited_at",
            "index_title",
            "hidden",
            "filler",
            "vote_only",
            "author_id",
            *face,
        ),
        *("responses", "responded"),
        named=True,
    )


def hidden_posts(viewer: Viewer) -> list[Post]:
    return list(hidden_rows(viewer).select_related("room").order_by("pk"))


def hidden_rows(viewer: Viewer) -> QuerySet[Post]:
    rooms = {"room__game": viewer.game, "room__key__in": viewer.rooms, "room__revision__gt": 0}
    return Post.objects.filter(**rooms, hidden=True)


def rewritten_since(room: OpenRoom, revision: int | None) -> list[Post]:
    """The posts that an open page must draw again. It costs no query while there are none."""
    if room.row is None or revision is None or room.row.revision <= revision:
        return []
    posts = Post.objects.filter(room=room.row, revision__gt=revision)
    return list(posts.select_related("author").defer("source"))
