"""Events in words, sorted into what the room hears and what only the host knows."""

from dataclasses import dataclass

import rules_engine as engine
from games.table_mode.bookmark import Report
from games.table_mode.models import standing_steps
from games.table_mode.tabletop import Tabletop
from rules_engine import events
from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.ballots import wagons
from rules_engine.game.state import Phase
from rules_engine.game.votings import VOTINGS
from rules_engine.saves import load_event
from rules_engine.text.story import why_closed

# Their news comes again, in the count and in the story of the night.
_REPEATED = (events.Voted, events.Unvoted, events.Ordered)
# The winner and a last shot each have a screen to themselves.
_OWN_SCREEN = (events.GameEnded, events.LastShotAsked, events.WaitEnded)


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    public: bool


def report(table: Tabletop, title: str, phase: Phase, *, eyes_open: bool = False) -> Report:
    """Of the move just made, which began in `phase`. With `eyes_open`, it did not end a night."""
    state, narrator = table.state, table.narrator
    when = state.phase if phase.kind == "night" else phase
    found = Report(title=title, phase=when.title, announce=[], whisper=[], why=[])
    closed = state.wait is not None and state.wait.then == "next_phase"
    is_over = not eyes_open and bool(state.ending or state.phase != phase or closed)
    dawn, round_over = phase.kind == "night" and not eyes_open, phase.kind == "round" and is_over
    if dawn or (round_over and state.house.secret_ballots):
        found.eyes = "shut"
    elif round_over and not state.ending:
        found.eyes = "to shut"
    for event in table.events:
        if not isinstance(event, (*_REPEATED, *_OWN_SCREEN)) and (text := narrator.tell(event)):
            _sort(table, found, event, text, phase)
    if dawn:
        found.announce.insert(0, "Morning has come. Everyone, open your eyes.")
    if round_over:
        if found.eyes != "open":
            found.announce.insert(0, "Everyone, open your eyes.")
        found.story = engine.draft_story(state.rules, table.names, table.events, phase.number)
    return found


def _sort(table: Tabletop, found: Report, event: events.Event, text: str, phase: Phase) -> None:
    if event.audience.public and isinstance(event, events.VotingClosed) and event.votes:
        # The room saw the hands go up, so the voters' names are only for settling a dispute.
        title = VOTINGS[event.voting].count_title
        found.announce.append(f"{why_closed(event)} {title}: {totals(table, event)}.")
        found.why.append(text)
    elif isinstance(event, events.WaitBegan):
        found.announce.append("One of the dead may take a last shot.")
    elif event.audience.public:
        found.announce.append(text)
    elif found.eyes == "open" and (heir := _heir(event)) is not None:
        untold = table.place.untold
        untold[heir] = f"{untold.get(heir, '')} {text}".strip()
        found.why.append(text)
    elif _is_private_news(event, phase) and not table.state.ending:
        found.whisper.append(text)
    else:
        found.why.append(text)


def _heir(event: events.Event) -> int | None:
    """The seat that this event tells of its new role or powers."""
    if isinstance(event, events.RoleChanged | events.Disabled):
        return event.seat
    return event.seat if isinstance(event, events.Announced) and event.reason == "awake" else None


def _is_private_news(event: events.Event, phase: Phase) -> bool:
    if isinstance(event, events.Learned):
        # At night a finding was signalled when its role was called.
        ability = ABILITIES.get(event.result.ability)
        return phase.has_votes or not isinstance(ability, Investigation)
    return _heir(event) is not None or isinstance(event, events.Marked | events.KillersShown)


def totals(table: Tabletop, closed: events.VotingClosed) -> str:
    counted = wagons(closed.votes, closed.weights)
    return ", ".join(f"{table.narrator.candidate(w.target)} {w.weight}" for w in counted)


def timeline(table: Tabletop) -> list[tuple[Phase, list[Line]]]:
    """The latest phase first."""
    phases: list[tuple[Phase, list[Line]]] = []
    narrator = table.narrator
    orders: list[Line] = []
    for saved in standing_steps(table.game).values_list("events", flat=True):
        for event in map(load_event, saved):
            if isinstance(event, events.PhaseBegan | events.GameEnded):
                orders = []
            if isinstance(event, events.PhaseBegan):
                phases.append((event.phase, []))
            elif isinstance(event, events.Ordered):
                orders.append(Line(narrator.tell(event), public=False))
            elif phases and not isinstance(event, _REPEATED) and (text := narrator.tell(event)):
                phases[-1][1].append(Line(text, event.audience.public))
    # Until dawn, tonight's orders are all that there is to tell.
    phases[-1][1].extend(orders)
    return phases[::-1]
