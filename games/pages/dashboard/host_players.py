"""The host's search of the seats, and acts on many at once.

It is all one form, sent by POST: ticks then outlive a search, and no role is in an address.
What it held is kept in the session and shown by a GET, so that Back and reload work.
"""

from dataclasses import asdict, dataclass, field

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.telling.crowds import WHOLE_LISTS, edge_facts, query_from, search
from games.pages.dashboard.asking import submit
from games.pages.dashboard.overview import SeatAtDesk, desk_seats
from games.pages.dashboard.panel import desk_page, form_page
from games.pages.dashboard.player_summary import player_summary
from games.pages.frame.base import game_view, number_in, require
from games.pages.rulings.many_acts import ManyForm, acts_for
from games.play.thread.rooms import open_rooms
from rules_engine.game.commands import Edge
from rules_engine.variants.thread_attacks import edges

PAGE = "host_players"
_SESSION_KEY = "seat_searches"
_MOST_KEPT = 12


@dataclass(frozen=True, slots=True)
class _Search:
    query: str = ""
    page: int = 1
    ticked: list[int] = field(default_factory=list)
    act: str = ""
    # The seats to do the act to, once the host has asked for that.
    chosen: list[int] | None = None


@form_page
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host and not viewer.game.in_signup)
    if request.method == "POST":
        return redirect(f"{request.path}?at={_keep(request, viewer, _sent(request, viewer))}")
    asked = _kept(request, viewer)
    if (chosen := asked.chosen) is None:
        return _list(request, viewer, asked)
    if (kind := acts_for(viewer).get(asked.act)) is None:
        return _list(request, viewer, asked, "Choose what to do first.")
    players = viewer.table.players
    seats = [seat for seat in chosen if kind.for_the_dead_too or players[seat].alive]
    if not seats:
        return _list(request, viewer, asked, f"Tick a {'living ' * bool(chosen)}player first.")
    return _form(request, viewer, kind(viewer, seats), left_out=len(chosen) - len(seats))


@require_POST
@game_view
def act(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    require(viewer.host and not viewer.game.in_signup)
    kind, seats = acts_for(viewer).get(name), _seats(request, viewer, "tick")
    if kind is None and viewer.game.finished:
        return _list(request, viewer, _Search(), "The game is over.")
    require(kind and seats)
    form = acts_for(viewer)[name](viewer, seats, request.POST)
    back = reverse(PAGE, args=[viewer.game.slug])
    return submit(request, viewer, form, form.send, back, page=PAGE) or _form(request, viewer, form)


def _sent(request: HttpRequest, viewer: Viewer) -> _Search:
    sent = request.POST
    ticked = [] if "untick" in sent else _seats(request, viewer, "tick")
    # Those that the host was shown, whoever the search would find by now.
    chosen = _seats(request, viewer, "found") if sent.get("on") == "found" else ticked
    return _Search(
        query_from(sent.get("q", "")),
        number_in(sent.get("page")) or 1,
        ticked,
        sent.get("act", "")[:20],
        chosen if sent.get("on") else None,
    )


def _keep(request: HttpRequest, viewer: Viewer, asked: _Search) -> str:
    """Returns its mark, which says nothing of it to whoever reads the site's logs."""
    entry = [viewer.game.pk, asdict(asked)]
    mark = salted_hmac(_SESSION_KEY, f"{request.session.session_key} {entry}").hexdigest()[:16]
    others = [each for each in request.session.get(_SESSION_KEY, []) if each[0] != mark]
    request.session[_SESSION_KEY] = [*others, [mark, *entry]][-_MOST_KEPT:]
    return mark


def _kept(request: HttpRequest, viewer: Viewer) -> _Search:
    wanted = [request.GET.get("at"), viewer.game.pk]
    kept = request.session.get(_SESSION_KEY, [])
    return next((_Search(**fields) for *place, fields in kept if place == wanted), _Search())


def _seats(request: HttpRequest, viewer: Viewer, name: str) -> list[int]:
    sent = {number_in(each) for value in request.POST.getlist(name) for each in value.split()}
    return [seat for seat in range(len(viewer.table.players)) if seat in sent]


def _form(request: HttpRequest, viewer: Viewer, form: ManyForm, left_out: int = 0) -> HttpResponse:
    names = [viewer.table.names[seat] for seat in form.seats]
    context = {"form": form, "chosen": names, "left_out": left_out}
    return desk_page(request, viewer, "games/rulings/many.html", PAGE, context)


def _list(request: HttpRequest, viewer: Viewer, asked: _Search, fault: str = "") -> HttpResponse:
    query, ticked, rooms = asked.query, asked.ticked, open_rooms(viewer)
    rows = desk_seats(viewer, player_summary(viewer), rooms)
    held = edges(viewer.secrets) if viewer.sees_secrets else {}
    found = search(query, rows, _names, lambda row: _facts(viewer, row, held), to_act_on=True)
    shown = Paginator(found, WHOLE_LISTS).get_page(asked.page)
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
        "chosen_act": asked.act,
        "moderates": viewer.moderates,
    }
    return desk_page(request, viewer, "games/dashboard/players.html", PAGE, context, rooms=rooms)


def _names(row: SeatAtDesk) -> list[str]:
    return row.seat.names


def _facts(viewer: Viewer, row: SeatAtDesk, held: dict[int, dict[Edge, int]]) -> list[str]:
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
        facts += [state.rules.sides[state.side(seat.seat)].name]
        facts += edge_facts(held.get(seat.seat, {}))
        facts += ["not sent" for _, order in known.orders if not order]
        facts += ["unread"] * bool(known.line.unread)
    return facts


urlpatterns = [
    path("host/players/", page, name=PAGE),
    path("host/players/<slug:name>/", act, name="host_many"),
]
