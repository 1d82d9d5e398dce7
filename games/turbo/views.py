from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core.refusals import RefusedError
from games.models import Game
from games.pages.frame.base import number_in
from games.pages.signups.forms import LuckForm
from games.snapshot import snapshot
from games.turbo import joining
from mafiasite import limits
from mafiasite.accounts.models import User


@require_safe
@never_cache
@snapshot()
def panel(request: HttpRequest) -> HttpResponse:
    """Someone on the list asks every few seconds, from the lobby or from another turbo."""
    return render(request, "turbo/next.html" if "brief" in request.GET else "turbo/lobby.html")


@require_POST
def join(request: HttpRequest) -> HttpResponse:
    def act(user: User) -> Game:
        limits.spend("game", request)  # Filling the list rings everyone on it.
        game = joining.join(user, number_in(request.POST.get("minutes")) or 0)
        messages.success(request, "You are on the list. When it fills, confirm here.")
        return game

    return _carry_out(request, act)


@require_POST
def confirm(request: HttpRequest) -> HttpResponse:
    def act(user: User) -> Game:
        form = LuckForm(request.POST)
        if not form.is_valid():
            raise RefusedError(f"Your luck was not taken. {form.errors['luck'][0]}")
        return joining.confirm(user, form.cleaned_data["luck"])

    return _carry_out(request, act)


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    def act(user: User) -> None:
        joining.leave(user)
        messages.success(request, "You are off the turbo list.")

    return _carry_out(request, act)


def _carry_out(request: HttpRequest, act: Callable[[User], Game | None]) -> HttpResponse:
    if not isinstance(request.user, User):
        return redirect_to_login("/")
    try:
        return redirect(act(request.user) or "lobby")
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("lobby")
