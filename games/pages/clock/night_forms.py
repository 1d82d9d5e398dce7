"""The part of the ruling desk that prepares a night's end: its hold, its story and the scenes."""

from typing import Any

from django.http import HttpRequest

from games.access import Viewer
from games.core.lock import Move
from games.core.timekeeping import schedule_of
from games.models import Scene
from games.pages.clock import outlook_words
from games.pages.clock.forms import DawnStoryForm, HoldForm
from games.pages.dashboard.panel import accepted
from games.play.clock import night as actions
from games.play.clock.coming_deadlines import house_of
from games.play.clock.night_preview import Preview
from games.play.clock.outlook import Outlook
from rules_engine.game.state import Phase
from rules_engine.lengths import has_nights


class NightForms:
    def __init__(
        self, request: HttpRequest, viewer: Viewer, night: Phase, preview: Preview | None
    ) -> None:
        self.request, self.viewer = request, viewer
        self.scenes = {(scene.kind, scene.subject): scene for scene in viewer.game.scenes.all()}
        saved = self.scenes.get((Scene.Kind.DAWN, str(night)))
        self.draft = preview.draft if preview and "draft" in request.GET else ""
        written = {"night": str(night), "story": self.draft or (saved.source if saved else "")}
        sent = {request.POST.get("form"): request.POST}
        self.hold = HoldForm(sent.get("hold"), schedule_of(viewer.game), night)
        self.story = DawnStoryForm(sent.get("story"), initial=written)
        self.brings_dawn = "bring" in request.POST
        self.trying = self.hold.is_valid() and "check" in request.POST

    def saved(self) -> bool:
        request, viewer, hold = self.request, self.viewer, self.hold
        if hold.is_valid() and hold.cleaned_data["hold"]:
            outlook = outlook_words.if_held(viewer, hold.cleaned_data["limit"])
            hold.done = f"{hold.done} {outlook}".strip()
        if self.brings_dawn:
            self.story.done = "The result is in the thread."
        saved_hold = not self.trying and accepted(request, viewer, hold, self._plan_hold)
        return saved_hold or accepted(request, viewer, self.story, self._write_story)

    def context(self) -> dict[str, Any]:
        table = self.viewer.table
        context = {
            "has_nights": has_nights(house_of(table)),
            "trying": self.trying,
            "hold_form": self.hold,
            "story_form": self.story,
            "drafted": bool(self.draft),
            "scene_rows": [(p, self._written(p.seat)) for p in table.players if p.alive],
        }
        if self.trying:
            context["hold"] = Outlook(table).if_held(self.hold.cleaned_data["limit"])
        return context

    def _written(self, seat: int) -> list[str]:
        return [kind.label for kind in Scene.Kind if (kind, str(seat)) in self.scenes]

    def _plan_hold(self, move: Move) -> None:
        actions.plan_hold(move, self.hold.cleaned_data["hold"], self.hold.cleaned_data["limit"])

    def _write_story(self, move: Move) -> None:
        data = self.story.cleaned_data
        actions.write_story(move, data["night"], data["story"], bring_dawn=self.brings_dawn)
