"""The public record: how everyone voted, and how much they posted."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.access import THREAD, Viewer
from games.pages.frame.base import game_view
from games.play.thread.rooms import open_rooms
from games.reading.activity import activity_of
from games.reading.chart import chart_of
from games.reading.forms import MomentForm
from games.reading.polls import moment_at, polls_around, polls_of, public_names
from games.reading.views.base import render_tool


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
        context["moment"] = moment_at(polls_around(viewer, at), names, at)
    # One old tally is asked for far more often than the charts, which read every vote.
    if not at or "charts" in request.GET:
        polls = polls_of(viewer, names)
        context["polls"] = [(poll, chart_of(poll, names, latest_post, at)) for poll in polls]
    return render_tool(request, viewer, "votes", context, rooms=rooms, accepted=form.is_valid())


@require_safe
@game_view
def activity(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_tool(request, viewer, "activity", {"activity": activity_of(viewer)})
