"""Reading any room: sign-ups, the thread and the private chats."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.access import SIGNUP, THREAD, RoomRule, Viewer
from games.actions import posting
from games.queries.cards import rules_context
from games.queries.rooms import (
    PAGE_SIZE,
    OpenRoom,
    open_rooms,
    page_of,
    posts_between,
    room_url,
    seen_cookie,
)
from games.snapshot import afterwards
from games.views.base import game_view, number_in, render_page, require


@require_safe
@game_view
def permalink(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    require(key in viewer.rooms and 0 < number <= open_rooms(viewer)[key].last_number)
    return redirect(post_url(viewer, key, number))


@require_POST
@game_view
def read(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    """An open page reports the posts that it has shown since it loaded."""
    require(key in viewer.rooms)
    shown = open_rooms(viewer)[key]
    _note_read(viewer, shown, min(number, shown.last_number))
    return HttpResponse(status=204)


def post_url(viewer: Viewer, key: str, number: int) -> str:
    return f"{room_url(viewer.game.slug, key)}?page={page_of(number)}#p{number}"


def show(
    request: HttpRequest, viewer: Viewer, key: str, draft: dict[str, Any], status: int = 200
) -> HttpResponse:
    rooms = open_rooms(viewer)
    shown = rooms[key]
    resume = page_of(shown.read + 1) if shown.read or viewer.player else shown.pages
    number = min(number_in(request.GET.get("page")) or resume, shown.pages)
    after = (number - 1) * PAGE_SIZE
    if shown.rule.kind != "public" and number == shown.pages:
        # A chat is read from its end, and should not open on a page with a single line.
        after = max(0, shown.last_number - PAGE_SIZE)
    posts = posts_between(shown, after, after + PAGE_SIZE)
    last = posts[-1].number if posts else 0
    # A link into the middle of the unread must not count all before it as read.
    skipped = after > shown.read and shown.rule.kind == "public" and (shown.read or viewer.player)
    if not skipped or "all-read" in request.GET:
        rooms[key] = _note_read(viewer, shown, last)
    pager = Paginator(range(shown.pages), 1)
    context = {
        "tab": _tab_of(viewer, shown.rule),
        "room": shown,
        "room_key": key,
        "posts": posts,
        "last_number": last,
        "first_unread": shown.read + 1 if shown.read and after <= shown.read < last else None,
        "caught_up": "page" not in request.GET and 0 < last <= shown.read,
        "unread": rooms[key].unread,
        "seen_cookie": seen_cookie(viewer) if key == THREAD else "",
        "page": number,
        "pages": list(pager.get_elided_page_range(number, on_each_side=1, on_ends=1)),
        "on_last_page": number == shown.pages,
        **composer_context(viewer, key),
        **(rules_context(viewer) if key == SIGNUP and number == 1 else {}),
        **draft,
    }
    return render_page(request, viewer, "games/room.html", context, rooms=rooms, status=status)


def _tab_of(viewer: Viewer, rule: RoomRule) -> str:
    if rule.between:
        return "messages"
    if rule.kind == "line" and not (viewer.player and viewer.player.seat in rule.audience.seats):
        return "host" if viewer.sees_secrets else "secrets"
    return rule.key


def _note_read(viewer: Viewer, shown: OpenRoom, number: int) -> OpenRoom:
    number = max(number, shown.read)
    if not (viewer.user and shown.row and number > shown.marked):
        return shown
    mark = posting.mark_read if shown.marked else posting.mark_first_read
    afterwards(partial(mark, viewer.user, shown.row, number))
    return replace(shown, read=number, unread=shown.last_number - number)


def composer_context(viewer: Viewer, key: str) -> dict[str, Any]:
    in_gallery = (viewer.spectates or viewer.informed) and viewer.why_cannot_post(key) is None
    in_game = (viewer.player or viewer.host or in_gallery) and not viewer.guise
    return {
        "locked": viewer.why_cannot_post(key),
        "has_composer": bool(in_game or (viewer.user and key == SIGNUP)),
        "names": list(viewer.table.people),
    }
