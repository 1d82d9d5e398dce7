"""The buttons that add a reaction to a post, or take it back."""

from contextlib import suppress

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.refusals import RefusedError, RepeatedError
from games.models import Reaction
from games.pages.frame.base import game_view, move_from, number_in, require, way_back
from games.pages.frame.sent import from_script
from games.pages.thread.rooms import back_to_post
from games.play.thread import reactions
from mafiasite import limits


@require_POST
@game_view
def react(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    """The button is named `add` or `remove`, and its value is like `12:agree`."""
    on = "add" in request.POST
    typed, _, kind = request.POST.get("add" if on else "remove", "").partition(":")
    number = number_in(typed) or 0
    require(key in viewer.rooms and number and kind in Reaction.Kind.values)
    if viewer.user is None and not from_script(request):
        return redirect_to_login(way_back(request, viewer))
    limits.spend("reaction", request)
    refusal = ""
    try:
        with suppress(RepeatedError):
            reactions.react(move_from(request, viewer), key, number, Reaction.Kind(kind), on=on)
    except RefusedError as error:
        refusal = str(error)
    if from_script(request):
        return JsonResponse({"refusal": refusal})
    if refusal:
        messages.error(request, refusal)
    return redirect(back_to_post(request, viewer, key, number))
