"""Getting to posts: by search, by author or by day."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.access import THREAD, Viewer
from games.pages.frame.base import game_view, number_in, require
from games.play.thread.rooms import open_rooms, page_of, room_url
from games.reading.forms import FindForm
from games.reading.phases import PhaseName, first_post
from games.reading.search import marked_posts, pages_of
from games.reading.views.base import render_tool
from mafiasite import limits


@require_safe
@game_view
def find(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    key = request.GET.get("room") or viewer.main_room
    require(key in viewer.rooms)
    rooms = open_rooms(viewer)
    form = FindForm(viewer, request.GET)
    context: dict[str, Any] = {"finder": form, "searched": rooms[key].rule}
    if form.is_valid() and form.has_changed():
        try:
            limits.spend("search", request)
        except limits.TooFastError as error:
            form.add_error("q", str(error))
            return error.mark(render_tool(request, viewer, "find", context, rooms=rooms))
        search = form.search()
        pager = pages_of(viewer, rooms[key], search)
        page = pager.get_page(number_in(request.GET.get("page")) or 1)
        context |= {
            "found": page,
            "posts": marked_posts(rooms[key], list(page), search.terms),
            "pages": list(pager.get_elided_page_range(page.number, on_each_side=1, on_ends=1)),
            "authors": [name for seat, name in form.authors.items() if seat in search.authors],
        }
    return render_tool(request, viewer, "find", context, rooms=rooms, accepted=form.is_valid())


@require_safe
@game_view
def jump(request: HttpRequest, viewer: Viewer, kind: str, number: int) -> HttpResponse:
    first = first_post(viewer.game, PhaseName(kind, number))
    if first is None:
        raise Http404
    return redirect(f"{room_url(viewer.game.slug, THREAD)}?page={page_of(first)}#p{first}")
