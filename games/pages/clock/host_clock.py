"""The host's page of deadlines."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from games.access import Viewer
from games.core.fixed_times import BEDTIME, MORNING
from games.core.lock import Move
from games.core.timekeeping import schedule_of
from games.pages.clock.forms import LengthForm, MoveForm, TimesForm
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.frame.base import game_view, require
from games.play.clock import clock, coming_deadlines
from games.play.clock import schedule as actions
from rules_engine import UnplayableError
from rules_engine.lengths import length_options, with_options


@require_http_methods(["GET", "POST"])
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A form that is sent with `check` is only tried out on the list of coming deadlines."""
    game, table = viewer.game, viewer.table
    require(viewer.runs_clock and not game.finished)
    house, schedule = coming_deadlines.house_of(table), schedule_of(game)
    zone, zones = timezone.get_current_timezone(), coming_deadlines.player_zones(game)
    sent = request.POST.get("form", "")

    def data(name: str) -> Any:
        return request.POST if sent == name else None

    forms: dict[str, Any] = {
        "times": TimesForm(data("times"), house, schedule, zone, zones),
        "length": LengthForm(data("length"), house, coming_deadlines.phase_of(table)),
    }
    if game.running:
        forms["move"] = MoveForm(data("move"), coming_deadlines.next_deadline(table), zone, zones)
    plan: dict[str, Any] = {"house": house, "schedule": schedule}
    trial = {}
    if (form := forms.get(sent)) and form.is_valid():
        if "check" in request.POST:
            trial = _trial(viewer, form)
        elif accepted(request, viewer, form, _action(form)):
            return redirect("host_clock", game.slug)
    context = {
        "forms": forms,
        "coming": coming_deadlines.forecast(table, zones=zones, **plan | trial),
        "tried": sent if trial else "",
        "players": len(zones),
        "zone": str(zone).replace("_", " "),
        "schedule_rules": coming_deadlines.schedule_rules(game),
        "house": house,
        "bedtime": BEDTIME,
        "morning": MORNING,
    }
    return desk_page(request, viewer, "games/clock/clock.html", "host_clock", context)


def _action(form: Any) -> Callable[[Move], None]:
    data = form.cleaned_data
    if isinstance(form, TimesForm):
        return lambda move: actions.fix_times(move, data["day"], data.get("night"))
    if isinstance(form, MoveForm):
        return lambda move: clock.move_deadline(move, data["due_at"])
    return lambda move: actions.set_length(move, data["phase_name"], data["length"])


def _trial(viewer: Viewer, form: Any) -> dict[str, Any]:
    data, house = form.cleaned_data, coming_deadlines.house_of(viewer.table)
    if isinstance(form, TimesForm):
        return {"schedule": form.schedule()}
    if isinstance(form, MoveForm):
        return {"due_at": data["due_at"]}
    which = data["phase_name"]
    options = length_options(house, which, data["length"], coming_deadlines.phase_of(viewer.table))
    try:
        return {"house": with_options(house, options), "through": which}
    except UnplayableError as error:
        form.add_error("length", f"With that, {error.faults[0]}.")
        return {}


urlpatterns = [path("host/clock/", page, name="host_clock")]
