from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.pages.start.setup_summary import preview_context
from games.play.start.setup_lists import chosen_setup
from games.play.start.setups import read_setup
from mafiasite.accounts.models import User
from rules_engine import Dealer, UnplayableError


@require_safe
@never_cache
def setup_preview(request: HttpRequest) -> HttpResponse:
    """What the setup picker shows under the chosen setup."""
    slug = request.GET.get("setup", "").replace("\0", "")
    user = request.user if isinstance(request.user, User) else None
    if (setup := chosen_setup(user, slug)) is None:
        return HttpResponse()
    try:
        dealer = Dealer(read_setup(setup.source))
    except UnplayableError:
        return HttpResponse()
    return render(request, "games/start/setup_preview.html", preview_context(dealer))
