"""Getting into a game: by invitation, as a player or as a host; and confirming one's role."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.models import Game
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import carry_out, game_view, render_page
from games.pages.signups.forms import JoinForm
from games.play.hosts import cohosts
from games.play.seats import seating
from games.play.seats.questions import unanswered
from games.play.signups import admission, confirmation, signups
from games.table import Table


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    game = get_object_or_404(Game, unlisted=True, invitation=key)
    viewer = Viewer(Table(game), request.user)
    if viewer.may_look:
        return redirect(game)
    if request.method == "POST" and viewer.user:
        try:
            admission.accept_invitation(Move(game.pk, viewer.user), key)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
            return redirect("lobby")
        return redirect(game)
    return render(request, "games/signups/invitation.html", {"game": game})


@require_http_methods(["GET", "POST"])
@game_view
def join(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game, sent = viewer.game, request.POST if request.method == "POST" else None
    backup = (sent or request.GET).get("as") == "backup"
    if backup and game.running and viewer.user and (questions := unanswered(viewer)):
        return _stand_by(request, viewer, JoinForm(sent, questions))
    if sent is None and not (viewer.user and game.in_signup):
        return redirect(game)
    form = JoinForm(sent, unanswered(viewer) if game.in_signup else [])

    def send(move: Move) -> str:
        luck = form.cleaned_data.get("luck", "")
        if signups.join(move, backup=backup, answers=form.answers(), luck=luck):
            return "You have joined as a backup." if backup else "You have joined as a player."
        return "You have asked to join. Your inbox will bring the host's answer."

    if sent is not None and (viewer.user is None or (form.is_valid() and not form.asked)):
        response = carry_out(request, viewer, send)
        # The last seat can start the game, and the way back is then to a closed sign-up thread.
        has_begun = (
            game.in_signup and not Game.objects.filter(pk=game.pk, status=game.status).exists()
        )
        return redirect(game) if has_begun else response
    if accepted(request, viewer, form, send):
        return redirect(game)
    return render_page(
        request, viewer, "games/signups/join_page.html", {"form": form, "backup": backup}
    )


def _stand_by(request: HttpRequest, viewer: Viewer, form: JoinForm) -> HttpResponse:
    if accepted(request, viewer, form, lambda move: seating.join_backups(move, form.answers())):
        return redirect("place", viewer.game.slug)
    context = {"tab": "place", "form": form, "backup": True}
    return render_page(request, viewer, "games/signups/join_page.html", context)


@require_POST
@game_view
def confirm_role(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return carry_out(request, viewer, confirmation.confirm)


@require_POST
@game_view
def answer_host_offer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    action = cohosts.accept if request.POST.get("answer") == "accept" else cohosts.decline
    return carry_out(request, viewer, action)


@require_POST
@game_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return carry_out(request, viewer, signups.leave)


urlpatterns = [
    path("role/confirm/", confirm_role, name="confirm_role"),
    path("hosting/", answer_host_offer, name="answer_host_offer"),
]
