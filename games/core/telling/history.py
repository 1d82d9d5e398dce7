"""What really happened, phase by phase, from the log."""

from dataclasses import dataclass, field

from games.access import Viewer
from rules_engine import events
from rules_engine.saves import load_event

# Votes are in the thread, and of the orders only those that were carried out matter.
_LEFT_OUT = (
    events.Voted,
    events.Unvoted,
    events.Ordered,
    events.LyloAnnounced,
    events.Heard,
    events.Readied,
    events.ActedFor,
)
_BACKSTAGE = (events.RulingTakenBack, events.DuskHoldSet, events.DuskHeld, events.SkipSet)


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    lines: list[str] = field(default_factory=list)


def is_backstage(event: events.Event) -> bool:
    """A host's plans and waits are in the log of host acts. A story tells what was done."""
    return isinstance(event, _BACKSTAGE) or (isinstance(event, events.Ruled) and event.waits)


def history(viewer: Viewer) -> list[Chapter]:
    """Everything for a host, and for everyone once the game is over."""
    chapters = [Chapter("The deal")]
    for saved in viewer.game.log.values_list("events", flat=True):
        for event in map(load_event, saved):
            if isinstance(event, events.PhaseBegan):
                chapters.append(Chapter(event.phase.title))
            elif isinstance(event, events.Reopened):
                told = viewer.table.narrator.tell(event)
                chapters.append(Chapter(f"{event.phase.title}, reopened", [told]))
            elif isinstance(event, _LEFT_OUT) or is_backstage(event):
                continue
            elif viewer.game.finished or viewer.hears(event.audience):
                chapters[-1].lines.extend(filter(None, [viewer.table.narrator.tell(event)]))
    return [chapter for chapter in chapters if chapter.lines]
