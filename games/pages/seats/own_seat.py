"""A person's own place in a game: as a player, a backup or a spectator."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import Viewer
from games.core.lock import Move
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import (
    NOT_ACCEPTED,
    carry_out,
    confirmed,
    game_view,
    render_page,
    require,
)
from games.pages.seats.forms import MessageForm
from games.pages.seats.seat_pages import place_context
from games.pages.spectators.secrets import secrets_context
from games.play.seats import seating
from games.play.spectators import conversations, spectating
from games.play.spectators.gallery import conversations_context, may_see_secrets, pen_pals
from games.play.thread.rooms import open_rooms, room_url
from mafiasite import limits

# Each button's action, and the page that follows it.
_BUTTONS: dict[str, tuple[Callable[[Move, bool], str], str]] = {
    "ask-to-leave": (lambda move, sure: seating.ask_to_leave(move, confirmed=sure), "place"),
    "stay": (lambda move, _: seating.stay(move), "place"),
    "stand-by": (lambda move, _: seating.join_backups(move), "place"),
    "stand-down": (lambda move, _: seating.leave_backups(move), "place"),
    "take": (lambda move, sure: seating.take_seat(move, confirmed=sure), "role"),
    "watch": (lambda move, _: spectating.watch(move), "place"),
    "stop-watching": (lambda move, _: spectating.stop_watching(move), "place"),
    "ask": (lambda move, sure: spectating.ask_for_secrets(move, confirmed=sure), "place"),
    "see-secrets": (lambda move, sure: spectating.see_secrets(move, confirmed=sure), "secrets"),
}


@require_safe
@game_view
def place(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.game.finished or viewer.game.practice:
        return redirect(viewer.game)
    context = {"tab": "place", **place_context(viewer)}
    return render_page(request, viewer, "games/seats/own_seat.html", context)


@require_POST
@game_view
def button(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    require(name in _BUTTONS)
    (action, then), slug = _BUTTONS[name], viewer.game.slug
    done = False

    def act(move: Move) -> str:
        nonlocal done
        said, done = action(move, confirmed(request)), True
        return said

    response = carry_out(request, viewer, act, reverse("place", args=[slug]))
    return redirect(then, slug) if done else response


@require_safe
@game_view
def secrets(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(not viewer.game.in_signup and (viewer.informed or may_see_secrets(viewer)))
    rooms = open_rooms(viewer)
    context = {"tab": "secrets", **secrets_context(viewer, rooms, request.GET)}
    return render_page(request, viewer, "games/spectators/secrets.html", context, rooms=rooms)


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def messages(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(not viewer.game.in_signup and viewer.table.house.private_messages)
    form = MessageForm(viewer, request.POST if request.method == "POST" else None)
    keys = []

    def send(move: Move) -> None:
        limits.spend("chat", request)
        data = form.cleaned_data
        keys.append(conversations.send_message(move, data["to"], data["text"]))

    if form.is_bound and accepted(request, viewer, form, send):
        return redirect(room_url(viewer.game.slug, keys[0]) if keys else request.path)
    rooms = open_rooms(viewer)
    context = {
        "tab": "messages",
        "form": form if form.is_bound or pen_pals(viewer) else None,
        **conversations_context(viewer, rooms),
    }
    status = NOT_ACCEPTED if form.is_bound else 200
    page = "games/spectators/messages.html"
    return render_page(request, viewer, page, context, rooms=rooms, status=status)


urlpatterns = [
    path("place/", place, name="place"),
    path("place/<slug:name>/", button, name="place_button"),
    path("secrets/", secrets, name="secrets"),
    path("messages/", messages, name="messages"),
]
