"""Reading any room: sign-ups, the thread and the private chats. Fetching a page marks nothing."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from games.access import HYDRA, SIGNUP, RoomRule, Viewer
from games.access.rights import has_composer, post_tools
from games.pages.frame.base import game_view, number_in, render_page, require, way_back
from games.pages.frame.context import is_chat
from games.pages.frame.onlookers import looks_on
from games.pages.start.cards import rules_context
from games.play.thread.reactions import why_cannot_react
from games.play.thread.read_marks import mark_read, mark_unread
from games.play.thread.rooms import (
    PAGE_SIZE,
    OpenRoom,
    open_rooms,
    page_of,
    posts_between,
    room_url,
    seen_cookie,
)
from games.play.thread.seen import Seen


@require_safe
@game_view
def permalink(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    require(key in viewer.rooms and 0 < number <= open_rooms(viewer)[key].last_number)
    return redirect(post_url(viewer, key, number))


@require_POST
@game_view
def read(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    """The `posts` named, or else all up to `number`. A page's own report has an `edition`."""
    require(key in viewer.rooms)
    shown, sent = open_rooms(viewer)[key], request.POST
    posts = Seen.parse(sent.get("posts", f"1-{number}")).up_to(number)
    if viewer.user and shown.row and sent.get("edition") in (None, shown.edition):
        mark_read(viewer.user, shown.row, posts, shown.resets if "edition" in sent else None)
    return redirect(way_back(request, viewer)) if "next" in sent else HttpResponse(status=204)


@require_POST
@game_view
def unread(request: HttpRequest, viewer: Viewer, key: str, number: int) -> HttpResponse:
    require(key in viewer.rooms)
    shown = open_rooms(viewer)[key]
    require(0 < number <= shown.last_number)
    if not (viewer.user and shown.row):
        return redirect_to_login(post_url(viewer, key, number))
    if shown.unsent:
        # Its own report would come too late to count.
        mark_read(viewer.user, shown.row, shown.unsent, shown.resets)
    mark_unread(viewer.user, shown.row, number)
    messages.success(request, f"Post #{number} and those after it are marked unread.")
    return redirect(back_to_post(request, viewer, key, number))


def post_url(viewer: Viewer, key: str, number: int) -> str:
    return f"{room_url(viewer.game.slug, key)}?page={page_of(number)}#p{number}"


def back_to_post(request: HttpRequest, viewer: Viewer, key: str, number: int) -> str:
    """Where a button under a post returns: the very place, if place.js has named it."""
    if not request.POST.get("next"):
        return post_url(viewer, key, number)
    page, _, place = way_back(request, viewer).partition("#")
    return f"{page}#{place}" if place.startswith("at-") else f"{page}#p{number}"


def show(
    request: HttpRequest, viewer: Viewer, key: str, draft: dict[str, Any], status: int = 200
) -> HttpResponse:
    rooms = open_rooms(viewer)
    shown = rooms[key]
    resume = shown.read.first_unread() if "unread" in request.GET else _resume_at(viewer, shown)
    quoted = number_in(request.GET.get("quote"))
    asked = number_in(request.GET.get("page")) or (quoted and page_of(quoted))
    number = min(asked or page_of(resume), shown.pages)
    after = (number - 1) * PAGE_SIZE
    chatty = shown.rule.kind != "public" or is_chat(viewer.table)
    if chatty and number == shown.pages:
        # A chat should not open on a page with a single line.
        after = max(0, shown.last_number - PAGE_SIZE)
    posts = posts_between(shown, after, after + PAGE_SIZE)
    last = posts[-1].number if posts else 0
    first_new = resume if after < resume <= last else shown.read.first_unread(after + 1)
    has_line = shown.unread and shown.read and first_new <= last
    at_end = resume > last and number == shown.pages and (shown.read or chatty)
    start = "end" if at_end else "unread" if has_line else ""
    pager = Paginator(range(shown.pages), 1)
    context = {
        "tab": _tab_of(viewer, shown.rule),
        "room": shown,
        "room_key": key,
        "posts_read": [post for post in posts if not has_line or post.number < first_new],
        "posts_new": [post for post in posts if has_line and post.number >= first_new],
        "post_tools": " ".join(sorted(post_tools(viewer, key))),
        "onlooker": looks_on(viewer, key),
        "pen_name": viewer.pen_name(key),
        "other_parts": [
            part
            for part in rooms.values()
            if shown.rule.latest and part.rule.latest == shown.rule.latest and part is not shown
        ],
        "who_reads": _who_reads(viewer, shown.rule),
        "first_number": after + 1,
        "last_number": last,
        "first_unread": first_new if has_line else None,
        "unread_here": shown.unread and first_new <= last,
        "start": "" if asked else start,
        "here": f"{shown.url}?page={number}{start and '#'}{start}",
        "seen_cookie": seen_cookie(viewer, key),
        "page": number,
        "page_size": PAGE_SIZE,
        "pages": list(pager.get_elided_page_range(number, on_each_side=1, on_ends=1)),
        "on_last_page": number == shown.pages,
        **composer_context(viewer, key),
        **(rules_context(viewer) if key == SIGNUP and number == 1 else {}),
        **draft,
    }
    return render_page(
        request, viewer, "games/thread/room.html", context, rooms=rooms, status=status
    )


def _resume_at(viewer: Viewer, shown: OpenRoom) -> int:
    """The post at which a room opens. One more than its last means the end."""
    if not shown.unread or (viewer.game.running and is_chat(viewer.table)):
        return shown.last_number + 1
    if viewer.player or shown.rule.kind != "public":
        return shown.read.first_unread()
    # An onlooker drops in on the latest page, and goes on from wherever they began.
    return shown.read.runs[0][1] + 1 if shown.read else (shown.pages - 1) * PAGE_SIZE + 1


def _who_reads(viewer: Viewer, rule: RoomRule) -> str:
    """For a private room."""
    if rule.kind == "public":
        return ""
    if rule.audience.public:
        return "Open to all, now that the game is over."
    if rule.note:
        return rule.note
    informed = viewer.game.informed_ids
    if rule.kind == "line":
        return f"No other {'living player' if informed else 'player'} can read this."
    members = "its members" if viewer.table.house.leaderless else "its members and the host"
    others = ", and those who have been let in on the secrets" if informed else ""
    return f"Only {members} can read this{others}."


def _tab_of(viewer: Viewer, rule: RoomRule) -> str:
    if rule.between:
        return "messages"
    if rule.kind == "line" and not (viewer.player and viewer.player.seat in rule.audience.seats):
        return "host" if viewer.sees_secrets else "secrets"
    if rule.key.startswith(HYDRA) and rule.key != viewer.own_hydra_chat:
        return "hydras"
    return rule.latest or rule.key


def composer_context(viewer: Viewer, key: str) -> dict[str, Any]:
    return {
        "locked": viewer.why_cannot_post(key),
        "may_react": why_cannot_react(viewer, key) is None,
        "has_composer": has_composer(viewer, key),
        "names": list(viewer.table.people),
    }
