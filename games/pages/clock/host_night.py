"""The host's pages for the end of a night: its preview, a hold, its story, and death scenes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods

from games.access import THREAD, Viewer
from games.core.lock import Move
from games.core.timekeeping import schedule_of
from games.models import Scene
from games.pages.clock import outlook_words
from games.pages.clock.forms import DawnStoryForm, HoldForm, ScenesForm, StoryForm
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.frame.base import game_view, render_page, require
from games.play.clock import night as actions
from games.play.clock.coming_deadlines import house_of
from games.play.clock.outlook import Outlook, night_context
from games.play.clock.round_story import last_round, story_draft
from games.play.thread import posting
from rules_engine.lengths import has_nights


@require_http_methods(["GET", "POST"])
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    # A story that comes just too late is handed back, not lost.
    require(viewer.moderates and (request.POST or not game.finished))
    standing = night_context(viewer)
    night, preview = standing["night"], standing["preview"]
    scenes = {(scene.kind, scene.subject): scene for scene in game.scenes.all()}
    saved = scenes.get((Scene.Kind.DAWN, str(night)))
    drafted = preview is not None and "draft" in request.GET
    text = preview.draft if preview and drafted else saved.source if saved else ""
    sent, bring = request.POST.get("form"), "bring" in request.POST
    hold = HoldForm(request.POST if sent == "hold" else None, schedule_of(game), night)
    story = DawnStoryForm(
        request.POST if sent == "story" else None, initial={"night": str(night), "story": text}
    )

    def plan_hold(move: Move) -> None:
        actions.plan_hold(move, hold.cleaned_data["hold"], hold.cleaned_data["limit"])

    def write_story(move: Move) -> None:
        data = story.cleaned_data
        actions.write_story(move, data["night"], data["story"], bring_dawn=bring)

    trying = hold.is_valid() and "check" in request.POST
    if hold.is_valid() and hold.cleaned_data["hold"]:
        hold.done = (
            f"{hold.done} {outlook_words.if_held(viewer, hold.cleaned_data['limit'])}".strip()
        )
    if bring:
        story.done = "The result is in the thread."
    saved_hold = not trying and accepted(request, viewer, hold, plan_hold)
    if saved_hold or accepted(request, viewer, story, write_story):
        return redirect(game) if bring else redirect("host_night", game.slug)
    context = {
        **standing,
        "here": reverse("host_night", args=[game.slug]),
        "has_nights": has_nights(house_of(viewer.table)),
        "trying": trying,
        "hold_form": hold,
        "story_form": story,
        "drafted": drafted,
        "scene_rows": [
            (player, [kind.label for kind in Scene.Kind if (kind, str(player.seat)) in scenes])
            for player in viewer.table.players
            if player.alive
        ],
    }
    if trying:
        context["hold"] = Outlook(viewer.table).if_held(hold.cleaned_data["limit"])
    return desk_page(request, viewer, "games/clock/night.html", "host_night", context)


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
        return redirect("host_night", game.slug)
    context = {"form": form, "player": player, "written": written}
    return desk_page(request, viewer, "games/clock/scenes.html", "host_night", context)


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
    path("host/night/", page, name="host_night"),
    path("host/night/scenes/<int:number>/", scenes, name="host_scenes"),
]
