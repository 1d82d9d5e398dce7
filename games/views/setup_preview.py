from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.actions.setups import read_setup
from games.models import Setup
from games.queries.setups import preview_context
from rules_engine import Dealer, UnplayableError


@require_safe
def setup_preview(request: HttpRequest) -> HttpResponse:
    """What the setup picker shows under the chosen setup."""
    slug = request.GET.get("setup", "").replace("\0", "")
    if (setup := Setup.objects.filter(offered=True, slug=slug).first()) is None:
        return HttpResponse()
    try:
        dealer = Dealer(read_setup(setup.source))
    except UnplayableError:
        return HttpResponse()
    return render(request, "games/setup_preview.html", preview_context(dealer))
