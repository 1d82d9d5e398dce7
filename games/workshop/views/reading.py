"""What anyone who can read a setup can do with it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games.core.refusals import RefusedError
from games.models import Game
from games.practice.odds import start_odds
from games.practice.starting import note_setup, start_practice
from games.practice.views.base import private, user_of, welcome
from games.workshop import outline, saving
from games.workshop.draft import Draft
from games.workshop.models import SavedSetup
from games.workshop.views import editor
from games.workshop.views.base import Found, anyones, attempt
from mafiasite import limits
from rules_engine.library.exports import setup_as_json, setup_as_toml

_FORMATS = {
    "toml": (setup_as_toml, "application/toml; charset=utf-8"),
    "json": (setup_as_json, "application/json"),
}


@require_safe
@anyones
def show(request: HttpRequest, found: Found) -> HttpResponse:
    saved, draft = found.saved, Draft(found.setup)
    context = {"found": found, "saved": saved, **outline.outline(draft)}
    if saved and saved.owner_id == request.user.pk:
        return render(request, "workshop/editor.html", context | editor.around(request, saved))
    return render(request, "workshop/read.html", context | {"cards": outline.cards(draft)})


@require_safe
@anyones
def download(request: HttpRequest, found: Found, ending: str) -> HttpResponse:
    write, content_type = _FORMATS[ending]
    name = slugify(found.setup.name[:60]) or "setup"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    return HttpResponse(write(found.setup), content_type, headers=headers)


@require_POST
@private
@anyones
def copy(request: HttpRequest, found: Found) -> HttpResponse:
    def make() -> SavedSetup:
        user, setup = user_of(request), found.setup
        saved = saving.untouched(user, setup, found.saved)
        if not saved and user.setups.filter(name=setup.name[:80]).exists():
            setup = setup.model_copy(update={"name": f"{setup.name[:73]} (copy)"})
        saved = saved or saving.create(user, setup, original=found.saved)
        messages.success(request, "This copy is yours to change. Only you can see it.")
        return saved

    limits.spend("workshop", request)
    return attempt(request, make, found.url)


@require_POST
@private
@anyones
def odds(request: HttpRequest, found: Found) -> HttpResponse:
    limits.spend("simulation", request)
    user, key = user_of(request), _own_key(request, found)
    return attempt(request, lambda: start_odds(user, _playable(found), setup_key=key), found.url)


@require_POST
@private
@anyones
def practice(request: HttpRequest, found: Found) -> HttpResponse:
    limits.spend("simulation", request)
    user, watching = user_of(request), request.POST.get("as") == "host"
    unlisted = bool(found.saved and found.saved.sharing != SavedSetup.Sharing.PUBLIC)

    def start() -> Game:
        game = start_practice(user, _playable(found), watching=watching, unlisted=unlisted)
        note_setup(game, _own_key(request, found))
        welcome(request, watching=watching)
        return game

    return attempt(request, start, found.url)


def _own_key(request: HttpRequest, found: Found) -> str:
    return found.saved.key if found.saved and found.saved.owner_id == request.user.pk else ""


def _playable(found: Found) -> str:
    if not found.playable:
        raise RefusedError("It cannot be played until its faults are mended.")
    return setup_as_json(found.setup)
