"""The host's Rooms page, and the page of one room."""

from dataclasses import asdict

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods

from games.access import Viewer
from games.access.made_rooms import HOURS, made_rooms
from games.access.rights import makes_rooms
from games.core.lock import Move
from games.pages.dashboard.asking import submit
from games.pages.dashboard.panel import desk_page, sent_fields
from games.pages.frame.base import game_view, require
from games.pages.rooms.forms import ChangeRoomForm, RoomForm
from games.play.rooms import making

PAGE = "host_rooms"


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def rooms(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(makes_rooms(viewer))
    form = RoomForm(viewer.table, sent_fields(request))

    def make(move: Move, agreed: str) -> None:
        making.make(move, form.plan, agreed=agreed)

    if response := submit(request, viewer, form, make, request.path, page=PAGE):
        return response
    players = viewer.table.players
    rows = [
        (room, [players[member.seat] for member in room.members], HOURS[room.hours])
        for room in made_rooms(viewer.game)
    ]
    return desk_page(request, viewer, "games/rooms/rooms.html", PAGE, {"rows": rows, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def one_room(request: HttpRequest, viewer: Viewer, room_id: str) -> HttpResponse:
    require(makes_rooms(viewer))
    room = next((room for room in made_rooms(viewer.game) if room.id == room_id), None)
    if room is None:
        raise Http404
    now = asdict(making.plan_of(room)) | {"room_name": room.title}
    form = ChangeRoomForm(viewer.table, sent_fields(request), initial=now)

    def change(move: Move, agreed: str) -> None:
        with_history = form.cleaned_data["with_history"]
        making.change(move, room_id, form.plan, with_history=with_history, agreed=agreed)

    then = reverse(PAGE, args=[viewer.game.slug])
    if response := submit(request, viewer, form, change, then, page=PAGE):
        return response
    return desk_page(request, viewer, "games/rooms/room.html", PAGE, {"made": room, "form": form})


urlpatterns = [
    path("host/rooms/", rooms, name=PAGE),
    path("host/rooms/<slug:room_id>/", one_room, name="host_room"),
]
