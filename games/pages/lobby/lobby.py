from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Game
from games.pages.lobby.game_lists import listed_games, my_games
from games.play.seats.open_seats import advertised_games
from games.snapshot import snapshot
from mafiasite.accounts.models import User

PER_PAGE = 24


@require_safe
@never_cache
@snapshot()
def lobby(request: HttpRequest) -> HttpResponse:
    game_lists = [
        (status, Paginator(listed_games(status), PER_PAGE).get_page(request.GET.get(status)))
        for status in Game.Status
    ]
    mine = my_games(request.user, request.COOKIES) if isinstance(request.user, User) else []
    context = {"game_lists": game_lists, "my_games": mine, "adverts": advertised_games()[:PER_PAGE]}
    return render(request, "games/lobby/lobby.html", context)
