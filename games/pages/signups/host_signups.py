"""The host's pages on how a game is joined, and on who has asked to."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.access.rights import reads_answers
from games.core.lock import Move
from games.pages.dashboard.panel import (
    accepted,
    form_page,
    sent_fields,
    sent_name,
    settings_page,
    to_settings,
)
from games.pages.frame.base import ask, carry_out, confirmed, game_view, require
from games.pages.signups.forms import EntryForm
from games.play.signups import admission, signups
from games.play.signups.waiting import named_signups


@form_page
@game_view
def joining(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    form = EntryForm(sent_fields(request), viewer.game)
    if accepted(request, viewer, form, lambda move: admission.change_entry(move, form.entry())):
        return to_settings(viewer)
    return settings_page(request, viewer, "games/signups/joining.html", {"form": form})


@require_POST
@game_view
def renew_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    if not confirmed(request):
        question = (
            "Replace the invitation link? The old one stops working, and whoever has used it"
            " without joining as a player, a backup or a spectator loses sight of the game."
        )
        return ask(request, viewer, question)
    return carry_out(request, viewer, admission.renew_invitation)


@form_page
@game_view
def signup_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(reads_answers(viewer))
    if request.method == "POST":
        name, answer = sent_name(request), request.POST.get("answer")

        def decide(move: Move) -> None:
            if answer in ("player", "backup"):
                signups.approve(move, name, backup=answer == "backup")
            else:
                signups.decline(move, name)

        return carry_out(request, viewer, decide, request.path)
    game = viewer.game
    context = {
        "applications": game.applications.select_related("user"),
        "joined": named_signups(game),
    }
    return settings_page(request, viewer, "games/signups/signups.html", context)


urlpatterns = [
    path("host/joining/", joining, name="host_joining"),
    path("host/new-link/", renew_link, name="host_new_link"),
    path("host/signups/", signup_list, name="host_signups"),
]
