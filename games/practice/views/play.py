from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.access import THREAD, Viewer
from games.core.lock import Move
from games.core.refusals import QuestionError, RefusedError
from games.models import Game
from games.pages.frame.base import NOT_ACCEPTED, carry_out, confirmed, game_view, require
from games.practice import bot_play, starting
from games.practice.forms import SetupForm
from games.practice.views.base import private, start, user_of, welcome
from mafiasite import limits
from rules_engine.text.words import counted


@require_http_methods(["GET", "HEAD", "POST"])
@private
def new(request: HttpRequest) -> HttpResponse:
    user, sent = user_of(request), request.method == "POST"
    chosen = request.GET.get("setup", "cop9")
    form = SetupForm(request.POST if sent else None, initial={"setup": chosen})
    watching = request.POST.get("as") == "host"
    if sent:
        limits.spend("simulation", request)

    def play(text: str) -> Game:
        # Pasted, or sent on by the page of its odds, it may be waiting for a real game.
        own = bool(form.cleaned_data["source"].strip())
        game = starting.start_practice(user, text, watching=watching, unlisted=own)
        starting.note_setup(game, form.cleaned_data["setup_key"])
        welcome(request, watching=watching)
        return game

    if started := start(form, play):
        return started
    mine = Game.objects.filter(pk__in=user.practices.values("game")).select_related("phase")
    keys = user.practices.filter(game=OuterRef("pk"), setup_key__in=user.setups.values("key"))
    games = mine.defer("state", "phase__last_state").order_by("-started_at")
    games = games.annotate(setup_key=Subquery(keys.values("setup_key")))
    context = {"form": form, "games": games[: starting.GAMES_KEPT]}
    return render(request, "practice/new.html", context, status=NOT_ACCEPTED if sent else 200)


@require_POST
@game_view
def fill(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)

    def seat_bots(move: Move) -> None:
        empty = viewer.game.seats - viewer.game.signups.filter(backup=False).count()
        if viewer.game.in_signup and empty and not confirmed(request):
            raise QuestionError(
                f"Seat {counted(empty, 'bot')} and start now? This becomes a practice game for"
                " good: it leaves the lobby, sends no mail, and counts on nobody's record."
            )
        starting.fill_with_bots(move)

    return carry_out(request, viewer, seat_bots, viewer.game.get_absolute_url())


@require_POST
@game_view
def move_on(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and viewer.game.practice)
    thread = viewer.game.rooms.filter(key=THREAD).values_list("last_number", flat=True)
    before = thread.first() or 0
    response = carry_out(request, viewer, bot_play.move_on)
    if (thread.first() or 0) > before:
        return redirect("permalink", viewer.game.slug, THREAD, before + 1)
    return response


@require_POST
@game_view
def finish(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and viewer.game.practice)
    return carry_out(request, viewer, bot_play.play_to_the_end)


@require_POST
@game_view
def end(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns and viewer.game.practice)

    def end_it(move: Move) -> None:
        if not confirmed(request):
            raise QuestionError("End this practice game as a draw? Every role is revealed.")
        bot_play.end_practice(move)

    return carry_out(request, viewer, end_it)


@require_POST
@game_view
def again(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    require(viewer.owns and game.practice and game.finished)
    try:
        watching = viewer.player is None
        user, dealer = user_of(request), viewer.table.dealer
        fresh = starting.start_with(
            user, dealer, game.options, watching=watching, unlisted=game.unlisted
        )
        if before := user.practices.filter(game=game).first():
            starting.note_setup(fresh, before.setup_key)
        return redirect(fresh)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("practice")
