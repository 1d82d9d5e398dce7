"""The page that asks before a move that cannot be taken back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.access import Viewer
from games.pages.frame.base import QUESTION, game_view, render_page

# The routes whose forms a page sends again until it is answered, and what it calls them.
_RETRIED = {"vote": "vote", "act": "order", "shoot": "shot"}


@require_safe
@game_view
def confirm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked = request.session.get(QUESTION)
    if not (asked and asked["action"].startswith(viewer.game.get_absolute_url())):
        return redirect(viewer.game)
    from_panel = asked["action"].startswith(reverse("host", args=[viewer.game.slug]))
    tab = {"tab": "host"} if from_panel else {}
    retried = {reverse(name, args=[viewer.game.slug]): what for name, what in _RETRIED.items()}
    context = asked | tab | {"retried": retried.get(asked["action"])}
    return render_page(request, viewer, "games/frame/confirm.html", context)
