"""The host's Seats page: replacements, backups, spectators, and viewing as someone else."""

from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.access.rights import manages_seats, may_view_as
from games.core.lock import Move
from games.pages.dashboard.panel import asked_or_accepted, desk_page
from games.pages.frame import viewing_as
from games.pages.frame.base import carry_out, confirmed, game_view, number_in, require
from games.pages.frame.seat_search import find_seats
from games.pages.seats.forms import SeatForm
from games.pages.seats.seat_pages import seats_context
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.spectators import spectating

# Each takes the number on its button, and whether the host has said that they are sure.
_BUTTONS: dict[str, Callable[[Move, int, bool], str]] = {
    "open": lambda move, seat, sure: seating.force_out(move, seat, confirmed=sure),
    "remove": lambda move, seat, sure: repairs.remove_seat(move, seat, confirmed=sure),
    "approve": lambda move, user, _: seating.answer_backup(move, user, approve=True),
    "decline": lambda move, user, _: seating.answer_backup(move, user, approve=False),
    "strike": lambda move, signup, sure: seating.strike_backup(move, signup, confirmed=sure),
    "inform": lambda move, user, sure: spectating.inform(move, user, confirmed=sure),
    "refuse": lambda move, user, _: spectating.refuse_secrets(move, user),
    "send-away": lambda move, user, sure: spectating.send_away(move, user, confirmed=sure),
}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@game_view
def seats(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    if not manages_seats(viewer):
        return redirect("host", viewer.game.slug)
    form = SeatForm(viewer, request.POST if request.method == "POST" else None)

    def give(move: Move) -> None:
        seat, name = form.cleaned_data["seat"], form.cleaned_data["newcomer"]
        seating.seat_directly(move, seat, name, confirmed=confirmed(request))

    done = redirect("host_seats", viewer.game.slug)
    if answer := asked_or_accepted(request, viewer, form, give, done):
        return answer
    context = {"form": form, **seats_context(viewer)}
    context["found"] = find_seats(
        viewer,
        request.GET,
        context["entries"],
        lambda entry: entry.player.seat,
        lambda entry: ["open" * bool(entry.why_open)],
    )
    return desk_page(request, viewer, "games/seats/host_seats.html", "host_seats", context)


@require_POST
@game_view
def button(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    number = number_in(request.POST.get("number"))
    require(viewer.host and name in _BUTTONS and number is not None)
    sure, back = confirmed(request), reverse("host_seats", args=[viewer.game.slug])
    return carry_out(request, viewer, lambda move: _BUTTONS[name](move, number or 0, sure), back)


@require_POST
@game_view
def view_as(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    wanted = request.POST.get("seat")
    seat = number_in(wanted)
    known = wanted == "spectator" or (seat is not None and seat < len(viewer.table.players))
    require(may_view_as(viewer) and known)
    viewing_as.begin(request, viewer.game, seat)
    return redirect(viewer.game)


@require_POST
def stop_viewing(request: HttpRequest, slug: str) -> HttpResponse:
    viewing_as.end(request)
    return redirect("host_seats", slug)


urlpatterns = [
    path("host/seats/", seats, name="host_seats"),
    path("host/seats/<slug:name>/", button, name="host_seats_button"),
    path("host/view-as/", view_as, name="view_as"),
    path("host/view-as/stop/", stop_viewing, name="stop_viewing"),
]
