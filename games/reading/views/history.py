"""The public record: how everyone voted, and how much they posted."""

from bisect import bisect_right
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.access import THREAD, Viewer
from games.pages.frame.base import game_view, number_in
from games.play.thread.rooms import open_rooms
from games.reading.activity import activity_of
from games.reading.chart import chart_of
from games.reading.forms import MomentForm
from games.reading.moments import moment_at
from games.reading.moves import moves_of
from games.reading.names import NamesAt, public_names
from games.reading.polls import Poll, polls_of
from games.reading.views.base import render_tool

MOVES_A_PAGE = 40


@require_safe
@game_view
def votes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.game.in_signup:
        return render_tool(request, viewer, "votes", {})
    rooms = open_rooms(viewer)
    latest_post = rooms[THREAD].last_number
    form = MomentForm(request.GET, latest_post)
    at = form.cleaned_data["at"] if form.is_valid() else None
    names = public_names(viewer)
    context: dict[str, Any] = {"asker": form, "at": at}
    if at:
        context["moment"] = moment_at(viewer, names, at)
    # One old tally is asked for far more often than a chart.
    if (not at or "charts" in request.GET) and (polls := polls_of(viewer)):
        key = request.GET.get("day")
        poll = next((poll for poll in polls if poll.key == key), _poll_at(polls, at or latest_post))
        context |= {
            "polls": polls,
            "poll": poll,
            "no_such_day": key and key != poll.key,
            "chart": chart_of(poll, names, latest_post, at, every_lane="all" in request.GET),
            **_page_of_moves(request, poll, names, at),
        }
    return render_tool(request, viewer, "votes", context, rooms=rooms, accepted=form.is_valid())


def _poll_at(polls: list[Poll], post_number: int) -> Poll:
    return next((p for p in reversed(polls) if p.opening.post_number <= post_number), polls[0])


def _page_of_moves(
    request: HttpRequest, poll: Poll, names: NamesAt, at: int | None
) -> dict[str, Any]:
    # With orphans, since the last changes may hold no vote and would make an empty page.
    paginator = Paginator(poll.changes, MOVES_A_PAGE, orphans=5)
    holding_at = max(0, bisect_right(poll.changes, at or 0) - 1) // MOVES_A_PAGE + 1
    page = paginator.get_page(number_in(request.GET.get("page")) or holding_at)
    # Links name the day, so that they still mean it once the next has begun.
    query = request.GET.copy()
    query["day"] = poll.key
    return {
        "rows": moves_of(poll, names, page[0], page[-1]),
        "found": page,
        "pages": paginator.get_elided_page_range(page.number, on_each_side=1, on_ends=1),
        "query": query,
    }


@require_safe
@game_view
def activity(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_tool(request, viewer, "activity", {"activity": activity_of(viewer)})
