"""Finding the setup that an address names. A private one answers as one that does not exist."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.core.refusals import RefusedError
from games.models import Game
from games.models import Setup as SiteSetup
from games.pages.frame.base import look_at, require
from games.play.start.setups import read_setup
from games.practice.views.base import private, user_of
from games.workshop import in_games, saving, visibility
from games.workshop.models import SavedSetup
from mafiasite import limits
from mafiasite.accounts.models import User
from rules_engine import UnplayableError
from rules_engine.rules.setup import Setup

View = Callable[..., HttpResponse]


@dataclass(frozen=True, slots=True)
class Found:
    setup: Setup
    url: str
    # What the setup picker calls it, if it is there.
    choice: str = ""
    saved: SavedSetup | None = None
    game: Game | None = None

    @property
    def playable(self) -> bool:
        return self.saved is None or self.saved.seats is not None


def anyones(view: View) -> View:
    """For a saved setup, one of the site's, or a finished game's."""

    @never_cache
    @wraps(view)
    def wrapper(
        request: HttpRequest, key: str = "", shipped: str = "", slug: str = "", **more: Any
    ) -> HttpResponse:
        found = _saved(request, key) if key else _played(request, slug) if slug else _site(shipped)
        return view(request, found, **more)

    return wrapper


def owners(view: View) -> View:
    @private
    @wraps(view)
    def wrapper(request: HttpRequest, key: str, **more: Any) -> HttpResponse:
        saved = get_object_or_404(user_of(request).setups, key=key)
        if request.method == "POST":
            limits.spend("preview" if "preview" in request.POST else "workshop", request)
        saving.check_again(saved, store=request.method == "POST")
        return view(request, saved, **more)

    return wrapper


def attempt(request: HttpRequest, action: Callable[[], Any], back: str) -> HttpResponse:
    """Goes to what the action makes, if anything; or back, with the reason for a refusal."""
    try:
        return redirect(action() or back)
    except (RefusedError, UnplayableError) as refusal:
        messages.error(request, str(refusal)[:1000])
        # The reason is at the top of the page, which a jump to a section would scroll away.
        return redirect(back.partition("#")[0])


def ask(request: HttpRequest, question: str, back: str) -> HttpResponse:
    context = {"question": question, "back": back, "remove": "remove" in request.POST}
    return render(request, "workshop/ask.html", context)


def _saved(request: HttpRequest, key: str) -> Found:
    user = request.user if isinstance(request.user, User) else None
    saved = get_object_or_404(visibility.readable(user), key=key)
    saving.check_again(saved, store=request.method == "POST")
    return Found(saved.setup, saved.get_absolute_url(), saved.key, saved)


def _played(request: HttpRequest, slug: str) -> Found:
    game = look_at(request, slug).game
    require(game.finished)
    return Found(in_games.setup_of(game), reverse("workshop_played", args=[slug]), game=game)


def _site(slug: str) -> Found:
    row = get_object_or_404(SiteSetup, slug=slug, offered=True)
    try:
        return Found(read_setup(row.source), reverse("workshop_shipped", args=[slug]), slug)
    except UnplayableError:
        raise Http404 from None
