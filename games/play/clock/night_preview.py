"""The night as its host sees it before dawn."""

from dataclasses import dataclass

from django.urls import reverse

from games.access import Viewer
from games.core.host_tasks import HostTask
from games.core.telling.scenes import scenes_for
from games.models import Scene
from games.play.clock.coming_deadlines import house_of, phase_of
from games.table import Table
from rules_engine import draft_story, events
from rules_engine.game.state import Phase
from rules_engine.lengths import coming_night
from rules_engine.preview import Foreseen, preview


@dataclass(frozen=True, slots=True)
class PreviewLine:
    text: str
    chance: str
    # Who would be told, where that is some players only.
    told: str = ""
    scene: Scene | None = None


@dataclass(frozen=True, slots=True)
class Preview:
    public: list[PreviewLine]
    reasons: list[PreviewLine]
    private: list[PreviewLine]
    draft: str
    # None too if the phase would go on, as it does for a runoff.
    story: Scene | None

    @property
    def has_draws(self) -> bool:
        return any(line.chance for line in (*self.public, *self.reasons, *self.private))


def next_dawn(table: Table) -> Phase:
    """The next night or round to end: this one, if one is running."""
    now = phase_of(table)
    return now if now and now.has_orders else coming_night(house_of(table), now)


def night_preview(viewer: Viewer) -> Preview | None:
    table = viewer.table
    if not (viewer.moderates and viewer.game.running and table.state.phase.has_orders):
        return None
    state = table.state
    foreseen = preview(state)
    happened = [each.event for each in foreseen]
    told = scenes_for(viewer.game, state.phase, happened)
    draft = draft_story(state.rules, table.names, happened, state.phase.number)
    found = Preview([], [], [], draft, told.story)
    for each in foreseen:
        if line := _line(table, each, told.deaths):
            audience = each.event.audience
            part = found.private if audience.seats else found.reasons
            (found.public if audience.public else part).append(line)
    return found


def _line(table: Table, foreseen: Foreseen, scenes: dict[int, Scene]) -> PreviewLine | None:
    event = foreseen.event
    text = table.narrator.tell(event)
    if isinstance(event, events.PhaseBegan):
        text = f"{event.phase.title} begins."
    scene = scenes.get(event.seat) if isinstance(event, events.Died) else None
    told = table.narrator.everyone(event.audience.seats)
    if text.startswith(f"{told} is told"):
        told = ""
    return PreviewLine(text, foreseen.chance, told, scene) if text else None


def host_tasks(viewer: Viewer) -> list[HostTask]:
    game = viewer.game
    if not (viewer.moderates and game.dawn_held):
        return []
    text = f"{game.phase} has closed, and the players are waiting for its result."
    return [HostTask(text, reverse("host_night", args=[game.slug]), "Review it", urgent=True)]
