"""The host's search of the seats, and acts on many at once.

It is all one form, sent by POST: ticks then outlive a search, and no role is in an address.
"""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.telling.crowds import WHOLE_LISTS, query_from, search
from games.pages.dashboard.asking import submit
from games.pages.dashboard.overview import SeatAtDesk, desk_seats
from games.pages.dashboard.panel import desk_page, form_page
from games.pages.dashboard.player_summary import player_summary
from games.pages.frame.base import game_view, number_in, require
from games.pages.rulings.many_acts import ManyForm, acts_for
from games.play.thread.rooms import open_rooms

PAGE = "host_players"


@form_page
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host and not viewer.game.in_signup)
    ticked = [] if "untick" in request.POST else _seats(request, viewer, "tick")
    if not (whom := request.POST.get("on")):
        return _list(request, viewer, ticked)
    kind = acts_for(viewer).get(request.POST.get("act", ""))
    if kind is None:
        return _list(request, viewer, ticked, "Choose what to do first.")
    # Those that the host was shown, whoever the search would find by now.
    chosen = _seats(request, viewer, "found") if whom == "found" else ticked
    players = viewer.table.players
    seats = [seat for seat in chosen if kind.for_the_dead_too or players[seat].alive]
    if not seats:
        return _list(request, viewer, ticked, f"Tick a {'living ' * bool(chosen)}player first.")
    return _form(request, viewer, kind(viewer, seats), left_out=len(chosen) - len(seats))


@require_POST
@game_view
def act(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    require(viewer.host and not viewer.game.in_signup)
    kind, seats = acts_for(viewer).get(name), _seats(request, viewer, "tick")
    if kind is None and viewer.game.finished:
        return _list(request, viewer, [], "The game is over.")
    require(kind and seats)
    form = acts_for(viewer)[name](viewer, seats, request.POST)
    back = reverse(PAGE, args=[viewer.game.slug])
    return submit(request, viewer, form, form.send, back, page=PAGE) or _form(request, viewer, form)


def _seats(request: HttpRequest, viewer: Viewer, name: str) -> list[int]:
    sent = {number_in(each) for value in request.POST.getlist(name) for each in value.split()}
    return [seat for seat in range(len(viewer.table.players)) if seat in sent]


def _form(request: HttpRequest, viewer: Viewer, form: ManyForm, left_out: int = 0) -> HttpResponse:
    names = [viewer.table.names[seat] for seat in form.seats]
    context = {"form": form, "chosen": names, "left_out": left_out}
    return desk_page(request, viewer, "games/rulings/many.html", PAGE, context)


def _list(request: HttpRequest, viewer: Viewer, ticked: list[int], fault: str = "") -> HttpResponse:
    query, rooms = query_from(request.POST.get("q", "")), open_rooms(viewer)
    rows = desk_seats(viewer, player_summary(viewer), rooms)
    found = search(query, rows, _names, lambda row: _facts(viewer, row))
    shown = Paginator(found, WHOLE_LISTS).get_page(number_in(request.POST.get("page")) or 1)
    on_page = {row.player.seat for row in shown}
    context = {
        "here": reverse(PAGE, args=[viewer.game.slug]),
        "query": query,
        "fault": fault,
        "shown": shown,
        "found": [row.player.seat for row in found],
        "ticked": ticked,
        "ticked_elsewhere": [seat for seat in ticked if seat not in on_page],
        "acts": [(slug, kind.title) for slug, kind in acts_for(viewer).items()],
        "chosen_act": request.POST.get("act", ""),
        "moderates": viewer.moderates,
    }
    return desk_page(request, viewer, "games/dashboard/players.html", PAGE, context, rooms=rooms)


def _names(row: SeatAtDesk) -> list[str]:
    return [row.seat.name, *row.seat.members, *row.seat.earlier, *row.seat.nicknames]


def _facts(viewer: Viewer, row: SeatAtDesk) -> list[str]:
    seat, tally = row.seat, viewer.view.tally
    facts = [
        "alive" if seat.alive else "dead",
        seat.shown.text if seat.shown else "",
        "not voting" if tally and seat.seat in tally.not_voting else "",
        "behind" if row.standing and row.standing.behind else "",
        "away" if row.standing and row.standing.away else "",
        "open seat" * seat.vacant,
        *seat.statuses,
    ]
    if known := row.secrets:
        state = viewer.secrets
        facts += [known.seat.role.text if known.seat.role else "", *known.seat.statuses]
        facts += [state.rules.sides[state.side(seat.seat)].name, *known.edges]
        # Whatever their number.
        facts += ["shield shields" for edge in known.edges if "shield" in edge]
        facts += ["not sent" for _, order in known.orders if not order]
        facts += ["unread"] * bool(known.line.unread)
    return facts


urlpatterns = [
    path("host/players/", page, name=PAGE),
    path("host/players/<slug:name>/", act, name="host_many"),
]
