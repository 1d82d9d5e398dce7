"""Pasting a list of roles: into the workshop, on the way to hosting, or for a game in sign-up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.access import Viewer
from games.core.refusals import RefusedError
from games.models import Game
from games.pages.frame.base import NOT_ACCEPTED, game_view, require
from games.practice.views.base import private, user_of
from games.workshop import in_games, saving
from games.workshop.forms.role_list import RoleListForm
from games.workshop.views.front_page import form_page
from mafiasite import limits
from rules_engine.rules.setup import Setup


@form_page
@private
def paste(request: HttpRequest) -> HttpResponse:
    return _page(request, None)


@form_page
@game_view
def paste_for_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and (viewer.game.in_signup or request.POST))
    return _page(request, viewer.game)


def _page(request: HttpRequest, game: Game | None) -> HttpResponse:
    sent = request.method == "POST"
    if sent:
        limits.spend("workshop", request)
    form = RoleListForm(request.POST if sent else None, game)
    # An answer may have brought a fault to light, which its host must see before anything is saved.
    wanted = form.is_valid() and (form.verdict.seats or request.POST.get("save") == "draft")
    if wanted and form.is_agreed and form.setup:
        try:
            return _save(request, form.setup, form.cleaned_data["key"], game)
        except RefusedError as refusal:
            form.refuse(refusal)
    context = {"form": form, "for_game": game, "to_host": "host" in request.GET}
    status = NOT_ACCEPTED if form.errors else 200
    return render(request, "workshop/role_list.html", context, status=status)


def _save(request: HttpRequest, setup: Setup, key: str, game: Game | None) -> HttpResponse:
    user, then = user_of(request), request.POST["save"]
    if game and then == "game":
        in_games.paste_into(user, game, setup, key)
        messages.success(request, "The game now has this setup. It is in your workshop too.")
        return redirect("host", game.slug)
    saved = in_games.draft_for(user, game, setup, key) if game else saving.create(user, setup, key)
    if then == "host" and saved.seats:
        return redirect(reverse("new_game", query={"setup": saved.key, "title": saved.name}))
    messages.success(request, "It is saved. Only you can see it.")
    return redirect(saved)
