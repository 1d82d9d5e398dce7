"""Which of a host's scenes a step of the game has brought about."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.models import Game, Scene
from rules_engine import events
from rules_engine.game.state import Phase


@dataclass(frozen=True, slots=True)
class Told:
    story: Scene | None = None
    deaths: dict[int, Scene] = field(default_factory=dict)


def scenes_for(game: Game, phase: Phase, happened: Sequence[events.Event]) -> Told:
    """For a deadline or a vote that ends `phase`.

    Chosen by public events alone: every death in a night gets the same scene, whatever its cause.
    """
    public = [event for event in happened if event.audience.public]
    if not any(map(_closes_the_phase, public)):
        return Told()
    written = {(scene.kind, scene.subject): scene for scene in game.scenes.all()}
    kinds: dict[int | None, str] = {}
    deaths = {}
    for event in public:
        match event:
            case events.Eliminated(seat=seat):
                kinds[seat] = Scene.Kind.VOTE
            case events.Spared(seat=seat):
                del kinds[seat]
            case events.Autokilled(seat=seat):
                kinds[seat] = ""
            case events.Died(seat=seat):
                kind = kinds.get(seat, Scene.Kind.NIGHT if phase.has_orders else "")
                if scene := written.get((kind, str(seat))):
                    deaths[seat] = scene
    return Told(written.get((Scene.Kind.DAWN, str(phase))), deaths)


def _closes_the_phase(event: events.Event) -> bool:
    if isinstance(event, events.WaitBegan):
        return not event.mid_phase
    return isinstance(event, events.PhaseBegan | events.GameEnded)
