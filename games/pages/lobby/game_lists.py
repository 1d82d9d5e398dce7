from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import Viewer
from games.models import Deadline, Game, Host, Offer, Player, Signup, Spectator
from games.pages.frame.paging import Page, page_of
from games.pages.frame.your_move import Todo, todo
from games.pages.lobby.hosting import hosting_news
from games.play.clock.round_story import untold_round
from games.play.seats.open_seats import advertised_games
from games.play.thread.rooms import open_rooms, with_seen
from games.snapshot import snapshot
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.text.words import counted

PER_PAGE = 24
# The rest are on a page of their own.
LATELY_FINISHED = 6


@dataclass(frozen=True, slots=True)
class MyGame:
    game: Game
    part: str
    todo: Todo
    unread: int
    unread_private: int


def listed_games() -> QuerySet[Game]:
    return (
        _with_public_facts().filter(unlisted=False, practice=False, queued_at=None).defer("state")
    )


def my_games(user: User, cookies: Mapping[str, str] | None = None) -> list[MyGame]:
    """Those in sign-up or running, with what needs doing first."""
    # By indexes alone, so that neither other people's games nor their own old ones are read.
    open_now = Game.objects.filter(status__in=[Game.Status.SIGNUP, Game.Status.RUNNING])
    hosted, *others = (
        model.objects.filter(user=user, game__in=open_now).order_by().values_list("game", flat=True)
        for model in (Host, Player, Signup, Spectator)
    )
    shared = user.memberships.filter(standing="in", game__in=open_now)
    # A turbo's list has its own place.
    games = _with_public_facts().exclude(turbo=True, status=Game.Status.SIGNUP)
    games = games.filter(pk__in=hosted.union(*others, shared.order_by().values_list("game")))
    viewers = (Viewer(Table(game), user) for game in games.order_by("-created_at"))
    found = [_my_game(with_seen(viewer, cookies or {})) for viewer in viewers]
    return sorted(found, key=lambda game: not game.todo.urgent)


def _with_public_facts() -> QuerySet[Game]:
    def count(rows: QuerySet[Signup] | QuerySet[Player]) -> Subquery:
        own = rows.filter(game=OuterRef("pk")).order_by().values_list("game", flat=True)
        return Subquery(own.annotate(count=Count("pk")).values("count"))

    deadline = Deadline.objects.filter(game=OuterRef("pk"), clock=PHASE_CLOCK)
    games = Game.objects.select_related("owner", "phase")
    return games.defer("description", "description_html", "phase__last_state").annotate(
        joined=count(Signup.objects.filter(backup=False)),
        living=count(Player.objects.filter(alive=True)),
        due_at=Subquery(deadline.values("due_at")),
    )


def _my_game(viewer: Viewer) -> MyGame:
    game = viewer.game
    rooms = open_rooms(viewer)
    private = sum(room.unread for room in rooms.values() if room.rule.kind != "public")
    backup = game.signups.filter(user=viewer.user, backup=True).exists()
    if game.in_signup:
        need = _before_the_start(viewer)
    elif backup and Offer.objects.filter(player__game=game, user=viewer.user).exists():
        need = Todo("A seat is offered to you", urgent=True)
    elif game.paused_at and viewer.runs_clock and not game.confirming:
        need = Todo("Resume the game", urgent=True)
    elif untold := untold_round(viewer):
        need = Todo(f"Tell the story of {untold}", urgent=True)
    else:
        need = todo(viewer) or Todo("Nothing to do")
    part = "Hosting" if viewer.host and not viewer.player else "Backup" if backup else "Playing"
    if part == "Playing" and game.running and not viewer.player:
        part = "Watching"
    return MyGame(game, part, need, rooms[viewer.main_room].unread, private)


def _before_the_start(viewer: Viewer) -> Todo:
    game = viewer.game
    if game.queued_at:
        return Todo("Waiting in the queue")
    joined = game.signups.filter(backup=False).count()
    if missing := game.players_short(joined):
        return Todo(f"Waiting for {counted(missing, 'more player')}")
    if viewer.owns:
        return Todo("Choose the setup" if game.awaits_setup else "Start the game", urgent=True)
    if game.awaits_setup:
        return Todo("Waiting for the setup")
    return Todo("About to start" if joined >= game.seats else "Waiting for the host to start")


def _page(request: HttpRequest, status: str) -> Page:
    size = LATELY_FINISHED if status == Game.Status.FINISHED else PER_PAGE
    newest = "-finished_at" if status == Game.Status.FINISHED else "-created_at"
    games = listed_games().filter(status=status, turbo=False).order_by(newest, "-pk")
    return page_of(request, games, size, status)


@require_safe
@never_cache
@snapshot()
def lobby(request: HttpRequest) -> HttpResponse:
    game_lists = [(status, _page(request, status)) for status in Game.Status]
    mine = my_games(request.user, request.COOKIES) if isinstance(request.user, User) else []
    context = {"game_lists": game_lists, "my_games": mine, "adverts": advertised_games()[:PER_PAGE]}
    context |= {"hosting": hosting_news(request.user)}
    return render(request, "games/lobby/lobby.html", context)
