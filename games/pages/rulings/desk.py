"""The ruling desk: the phase as it stands, what the host has ruled, and a page for each act."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.pages.clock.night_forms import NightForms
from games.pages.dashboard.asking import submit
from games.pages.dashboard.panel import desk_page, sent_fields
from games.pages.frame.base import carry_out, game_view, require
from games.pages.rulings.acts import ACTS, rulings_context
from games.pages.rulings.course_acts import DuskForm
from games.play.rulings import desk
from games.play.rulings.choices import Choices

PAGE = "host_rulings"


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.moderates)
    game = viewer.game
    # A story that comes just too late is handed back, not lost.
    if game.finished and not request.POST:
        return redirect(game)
    here, standing = reverse(PAGE, args=[game.slug]), rulings_context(viewer)
    night = NightForms(request, viewer, standing["night"], standing["preview"])
    if night.saved():
        return redirect(game if night.brings_dawn else here)
    context = {**standing, **night.context(), "here": here}
    if (choices := standing.get("choices")) and DuskForm.is_offered(choices):
        context["dusk_form"] = DuskForm(choices)
    return desk_page(request, viewer, "games/rulings/desk.html", PAGE, context)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def act(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    """An address may be logged, so a seat or a power is never in it."""
    require(viewer.moderates and not viewer.game.in_signup and name in ACTS)
    back, choices = reverse(PAGE, args=[viewer.game.slug]), Choices(viewer)
    form = ACTS[name](choices, sent_fields(request))
    if not form.is_bound and not (viewer.game.running and form.is_offered(choices)):
        return redirect(back)
    if response := submit(request, viewer, form, form.send, back, page=PAGE):
        return response
    if "back" in request.POST and not form.visible_fields():
        return redirect(back)
    context = {"form": form, "title": form.title_for(choices)}
    return desk_page(request, viewer, "games/rulings/act.html", PAGE, context)


@require_POST
@game_view
def take_back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.moderates)
    key, back = request.POST.get("ruling", ""), reverse(PAGE, args=[viewer.game.slug])
    return carry_out(request, viewer, lambda move: desk.take_back(move, key), back)


urlpatterns = [
    path("host/rulings/", page, name=PAGE),
    # Its address in the first release, which bookmarks may hold.
    path("host/night/", page, name="host_night"),
    path("host/rulings/take-back/", take_back, name="host_take_back"),
    path("host/rulings/<slug:name>/", act, name="host_ruling"),
]
