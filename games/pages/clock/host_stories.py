"""The host's pages for death scenes, and for the story of a round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_http_methods

from games.access import THREAD, Viewer
from games.pages.clock.forms import ScenesForm, StoryForm
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.frame.base import game_view, render_page, require
from games.play.clock import night as actions
from games.play.clock.round_story import last_round, story_draft
from games.play.thread import posting


@require_http_methods(["GET", "POST"])
@game_view
def scenes(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    game = viewer.game
    require(viewer.moderates and (request.POST or game.running))
    if not 1 <= number <= len(viewer.table.players):
        raise Http404
    player = viewer.table.players[number - 1]
    written = list(game.scenes.filter(subject=str(player.seat)).order_by("kind"))
    form = ScenesForm(
        request.POST if request.method == "POST" else None,
        initial={scene.kind: scene.source for scene in written},
    )
    if accepted(
        request, viewer, form, lambda m: actions.write_scenes(m, player.seat, **form.cleaned_data)
    ):
        return redirect("host_rulings", game.slug)
    context = {"form": form, "player": player, "written": written}
    return desk_page(request, viewer, "games/clock/scenes.html", "host_rulings", context)


@require_http_methods(["GET", "POST"])
@game_view
def story(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if (phase := last_round(viewer)) is None:
        raise Http404
    draft = {"text": story_draft(viewer, phase)}
    form = StoryForm(request.POST if request.method == "POST" else None, initial=draft)
    if accepted(
        request, viewer, form, lambda m: posting.post(m, THREAD, form.cleaned_data["text"])
    ):
        return redirect(viewer.game)
    context = {"tab": "host", "form": form, "round": phase}
    return render_page(request, viewer, "games/clock/host_story.html", context)


urlpatterns = [
    path("host/night/scenes/<int:number>/", scenes, name="host_scenes"),
]
