"""The page of /admin/ on which staff find a new host for a game whose own has vanished."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.access.staff import PLAYS_IN_IT, staff_controls
from games.core.lock import Move
from games.core.refusals import FieldError, RefusedError
from games.models import Game
from games.pages.hosts.forms import StaffHandoverForm
from games.play.hosts.cohosts import offer_game_as_staff
from games.play.hosts.handover import ABSENCE, NOTICE


def hand_over(request: Any, game_id: int) -> HttpResponse:
    games = Game.objects.exclude(practice=True, unlisted=True)
    game = get_object_or_404(games.defer("state"), pk=game_id)
    if not staff_controls(request.user, game.pk):
        raise PermissionDenied(PLAYS_IN_IT)
    form = StaffHandoverForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            offer_game_as_staff(Move(game.pk, request.user), **form.cleaned_data)
        except RefusedError as refusal:
            form.add_error(refusal.field if isinstance(refusal, FieldError) else None, str(refusal))
        else:
            messages.success(request, "They have been asked, and everyone in the game is told.")
            return redirect("admin:games_game_change", game.pk)
    context = {"title": f"A new host for {game}", "form": form, "game": game}
    context |= {"absence": ABSENCE, "notice": NOTICE}
    return render(
        request, "games/hosts/staff_handover.html", admin.site.each_context(request) | context
    )
