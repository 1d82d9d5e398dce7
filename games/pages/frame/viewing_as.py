"""“View as”: a host who moderates looks at the ordinary pages as a seat or a spectator would."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect
from django.urls import reverse

from games.access import Viewer, ViewingAs
from games.access.rights import may_view_as
from games.models import Game

SESSION_KEY = "view_as"
READ_ONLY = "Nothing was sent. While you view the game as someone else, you can only read."


def begin(request: HttpRequest, game: Game, seat: int | None) -> None:
    """No seat is a spectator."""
    request.session[SESSION_KEY] = [game.pk, seat]


def end(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)


def viewer_for(request: HttpRequest, viewer: Viewer) -> Viewer:
    """The right is checked on every request, since a host can lose it meanwhile."""
    if viewer.user is None:
        return viewer
    game_id, seat = request.session.get(SESSION_KEY, (None, None))
    return (
        ViewingAs(viewer.table, seat)
        if game_id == viewer.game.pk and may_view_as(viewer)
        else viewer
    )


def only_reading(
    request: HttpRequest, viewer: Viewer, page: Callable[[], HttpResponse]
) -> HttpResponse:
    home = viewer.game.get_absolute_url()
    if request.method not in ("GET", "HEAD"):
        if "text/html" not in request.headers.get("Accept", "text/html"):
            return HttpResponseForbidden(READ_ONLY, content_type="text/plain; charset=utf-8")
        messages.error(request, READ_ONLY)
        return redirect(home)
    if request.path.startswith(f"{home}host/"):
        messages.info(
            request, f"Stop viewing as {viewer.viewing_as} to go back to the host's panel."
        )
        return redirect(home)
    response = page()
    # This viewer has no user, so a page of someone's own, such as their notes, asks it to log in.
    if response.get("Location", "").startswith(reverse("account_login")):
        messages.info(request, "That page is each person's own, so a host cannot view it.")
        return redirect(home)
    return response
