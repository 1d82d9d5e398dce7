"""What the ruling desk shows. For a moderator's eyes only."""

from dataclasses import dataclass

from games.play.clock.night_preview import without_dusk_hold
from games.play.rulings.desk import key_of, moment_of
from games.table import Table
from rules_engine import coming_phase, due_ending, pending_rulings
from rules_engine.phases import next_phase

# The kind of the log's entry for a ruling that could not be carried out.
LAPSED = "LapsedRuling"


@dataclass(frozen=True, slots=True)
class Waiting:
    key: str
    text: str
    until: str
    # Why it cannot be carried out, as things stand.
    fault: str


@dataclass(frozen=True, slots=True)
class StateOfPlay:
    waiting: list[Waiting]
    lapsed: list[str]
    # The verdict that automatic endings would have given.
    would_end: str
    host_ends_it: bool
    # The phase that is to be left out, and the one that comes in its place.
    skip: tuple[str, str] | None
    dusk_hours: float


def state_of_play(table: Table) -> StateOfPlay:
    state = table.state
    skip = (next_phase(state.house, state.phase).title, coming_phase(state).title)
    return StateOfPlay(
        waiting=waiting_rulings(table),
        lapsed=_lapsed(table),
        would_end=would_end(table),
        host_ends_it=state.house.endings == "host",
        skip=skip if state.skip_next else None,
        dusk_hours=state.dusk_hours,
    )


def waiting_rulings(table: Table) -> list[Waiting]:
    return [
        Waiting(
            key_of(each.ruling),
            table.narrator.ruling(each.ruling),
            moment_of(table, each.ruling),
            each.fault,
        )
        for each in pending_rulings(without_dusk_hold(table.state))
    ]


def would_end(table: Table) -> str:
    ending = due_ending(table.state)
    return table.narrator.verdict(ending) if ending else ""


def _lapsed(table: Table) -> list[str]:
    """In this phase, or in the step that began it."""
    entries = table.game.log.filter(phase=table.game.phase_id, command__type=LAPSED)
    return [command["host_act"] for command in entries.values_list("command", flat=True)]
