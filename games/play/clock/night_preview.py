"""What the running phase would bring if it ended now, as its host sees it."""

from dataclasses import dataclass, replace

from games.access import Viewer
from games.core.telling.scenes import scenes_for
from games.models import Scene
from games.play.clock.coming_deadlines import before_next, house_of, phase_of
from games.table import Table
from rules_engine import draft_story, events
from rules_engine.game.state import Phase, State
from rules_engine.lengths import coming_night
from rules_engine.preview import Foreseen, preview


@dataclass(frozen=True, slots=True)
class PreviewLine:
    text: str
    chance: str
    # Who would be told, where that is some players only.
    told: str = ""
    scene: Scene | None = None
    # The seat that dies in this line.
    dying: int | None = None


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
    return now if now and now.has_orders else coming_night(house_of(table), before_next(table))


def without_dusk_hold(state: State) -> State:
    """So that the end of a vote can be looked at, and not just the wait that comes first."""
    return replace(state, dusk_hours=0)


def night_preview(viewer: Viewer) -> Preview | None:
    table = viewer.table
    if not (viewer.moderates and viewer.game.running and table.state.phase.number > 0):
        return None
    state = table.state
    foreseen = preview(without_dusk_hold(state))
    happened = [each.event for each in foreseen]
    told = scenes_for(viewer.game, state.phase, happened)
    draft = ""
    if state.phase.has_orders:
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
    dying = event.seat if isinstance(event, events.Died) else None
    scene = None if dying is None else scenes.get(dying)
    told = table.narrator.everyone(event.audience.seats)
    if text.startswith(f"{told} is told"):
        told = ""
    return PreviewLine(text, foreseen.chance, told, scene, dying) if text else None
