from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.refusals import RefusedError
from games.pages.start.setup_picker import Picker, PlayersField
from games.pages.start.setup_summary import preview_context
from games.play.start.hosting import dealer_for, setup_in
from games.play.start.players_first import NO_SETUP, PlayersFirst
from mafiasite.accounts.models import User


@require_safe
@never_cache
def setup_preview(request: HttpRequest) -> HttpResponse:
    """What the setup picker shows under the chosen setup."""
    user = request.user if isinstance(request.user, User) else None
    picker = Picker(user, None, request.GET.get("setup", ""))
    if picker.key == NO_SETUP:
        return HttpResponse()
    try:
        chosen = picker.chosen(picker.key, PlayersField().clean(request.GET.get("players")), "")
        setups = chosen.series if isinstance(chosen, PlayersFirst) else [setup_in(chosen)]
        dealers = [dealer_for(setup, {}) for setup in setups]
    except (RefusedError, ValidationError):
        return HttpResponse()
    return render(request, "games/start/setup_preview.html", preview_context(dealers))
