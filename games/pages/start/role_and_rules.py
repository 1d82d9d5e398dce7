"""A player's own role card, and the rules of their game."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.access import Viewer
from games.pages.frame.base import game_view, render_page, require
from games.pages.start.cards import card_context, rules_context


@require_safe
@game_view
def role(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.player)
    return render_page(
        request, viewer, "games/start/role.html", {"tab": "role", **card_context(viewer)}
    )


@require_safe
@game_view
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"tab": "rules", **rules_context(viewer)}
    return render_page(request, viewer, "games/start/rules.html", context)
