"""Opening a game: a new one, or a rematch."""

from dataclasses import replace

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.access.hosting import may_host
from games.core.refusals import FieldError, RefusedError
from games.models import Game, HostingRules, Receipt
from games.pages.frame.base import game_view, move_from, require
from games.pages.frame.sent import filling_of, form_key
from games.pages.start.forms import GameForm
from games.play.signups import queue
from games.play.start import hosting
from games.play.start.rematch import rematch
from mafiasite import limits
from mafiasite.accounts.models import User


@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and isinstance(request.user, User) and not may_host(request.user):
        return redirect("ask_to_host")
    form = GameForm(
        request.POST if request.method == "POST" else None,
        user=request.user if isinstance(request.user, User) else None,
        setup=request.GET.get("setup", ""),
        title=request.GET.get("title", "")[:80],
    )
    key = request.POST.get("key", "")
    if form.is_valid() and isinstance(request.user, User):
        limits.spend("game", request)
        digest = filling_of(request).digest
        receipt = Receipt(key=form_key(request), digest=digest) if form_key(request) else None
        try:
            game = hosting.create_game(request.user, form.plan(), receipt=receipt)
        except hosting.AlreadyOpenError as earlier:
            if earlier.receipt.digest == digest:
                messages.info(request, str(earlier))
                return redirect("host", earlier.receipt.game.slug)
            form.add_error(None, f"{earlier} Send this again only if you want a second game.")
            key = ""
        except RefusedError as refusal:
            form.add_error(refusal.field if isinstance(refusal, FieldError) else None, str(refusal))
        else:
            opened = "Sign-ups are open. Share the game's link to fill the table."
            messages.success(request, _if_queued(game) or opened)
            return redirect("host", game.slug)
    context = {"form": form, "key": key, "must_wait": queue.is_full(HostingRules.in_force())}
    return render(request, "games/start/new.html", context)


@require_POST
@game_view
def play_again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    limits.spend("game", request)
    try:
        # No key: a second click should lead to the same rematch, not to a refusal.
        again = rematch(replace(move_from(request, viewer), key=""))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("host", viewer.game.slug)
    if again.in_signup and not viewer.game.rematch_id:
        opened = "Sign-ups are open, and the last game's players are invited."
        messages.success(request, _if_queued(again) or opened)
    return redirect(again)


def _if_queued(game: Game) -> str:
    place = queue.place_of(game)
    return f"Your game is number {place} in the queue. You are told when it opens." if place else ""
