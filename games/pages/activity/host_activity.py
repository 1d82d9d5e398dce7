"""The host's pages on who posts enough, and their buttons."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from games.access import Viewer
from games.access.rights import has_activity_page, may_strike
from games.models import Player
from games.pages.activity.tables import activity_context, day_of_post, posts_context
from games.pages.dashboard.panel import desk_page
from games.pages.frame.base import ask, carry_out, confirmed, game_view, number_in, require
from games.play.activity import filler, prods, shortfalls

PAGE = "host_activity"


@require_safe
@game_view
def activity(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(has_activity_page(viewer))
    context = activity_context(viewer, request.GET)
    return desk_page(request, viewer, "games/activity/activity.html", PAGE, context)


@require_safe
@game_view
def posts(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    require(may_strike(viewer))
    number = number_in(request.GET.get("post"))
    day = day_of_post(viewer, number) if number else number_in(request.GET.get("day"))
    context = posts_context(viewer, _player(viewer, seat), day)
    return desk_page(request, viewer, "games/activity/activity_posts.html", PAGE, context)


@require_POST
@game_view
def strike(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    struck = "restore" not in request.POST
    number = number_in(request.POST.get("strike" if struck else "restore")) or 0
    back = ""
    if (seat := number_in(request.POST.get("seat"))) is not None:
        page = reverse("host_posts", args=[viewer.game.slug, seat])
        back = f"{page}?post={number}#p{number}"
    return carry_out(request, viewer, lambda move: filler.strike(move, number, filler=struck), back)


@require_POST
@game_view
def prod(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    return carry_out(request, viewer, lambda move: prods.prod(move, _seats(request)))


@require_POST
@game_view
def replace(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    require(viewer.host)
    name = _player(viewer, seat).name
    if not confirmed(request):
        question = (
            f"Replace {name} for missing the post minimum? They lose the seat at once and cannot"
            " come back. It is offered to the backups, or advertised if there are none."
        )
        return ask(request, viewer, question)
    return carry_out(request, viewer, lambda move: shortfalls.replace(move, seat))


@require_POST
@game_view
def excuse(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    require(viewer.host)
    return carry_out(request, viewer, lambda move: shortfalls.excuse(move, seat))


@require_POST
@game_view
def excuse_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.host)
    return carry_out(request, viewer, lambda move: shortfalls.excuse(move, *_seats(request)))


def _seats(request: HttpRequest) -> list[int]:
    return sorted(
        {n for text in request.POST.getlist("seat") if (n := number_in(text)) is not None}
    )


def _player(viewer: Viewer, seat: int) -> Player:
    if seat >= len(viewer.table.players):
        raise Http404
    return viewer.table.players[seat]


urlpatterns = [
    path("host/activity/", activity, name=PAGE),
    path("host/activity/prod/", prod, name="host_prod"),
    path("host/activity/excuse/", excuse_all, name="host_excuse_all"),
    path("host/activity/strike/", strike, name="host_strike"),
    path("host/activity/<int:seat>/", posts, name="host_posts"),
    path("host/activity/<int:seat>/replace/", replace, name="host_force_replace"),
    path("host/activity/<int:seat>/excuse/", excuse, name="host_excuse"),
]
