"""Death, by night or by day, and all that follows from it."""

from collections.abc import Iterable

from rules_engine.abilities import ABILITIES
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import State
from rules_engine.game.turn import Death, Turn


def bury(turn: Turn, deaths: Iterable[Death]) -> None:
    """Kill these seats in order, then the lovers they leave behind."""
    state = turn.state
    queue = list(deaths)
    dead: list[int] = []
    for death in queue:
        if state.seats[death.seat].alive:
            turn.change(death.seat, alive=False, flip=_flip(state, death.seat))
            turn.trace(f"died_{death.cause}", death.seat, *death.by)
            dead.append(death.seat)
            queue += [Death(p, "grief", (death.seat,)) for p in state.partners(death.seat)]
    state.deaths += tuple(dead)
    state.last_death_phase = state.phases_begun
    state.votes = [vote for vote in state.votes if vote[0] not in dead and vote[1] not in dead]

    # From here on in seat order, since the order of deaths tells their cause.
    dead.sort()
    for seat in dead:
        turn.emit(events.Died(PUBLIC, seat, state.seats[seat].flip))
    for seat in dead:
        for power in state.role(seat).powers:
            ABILITIES[power.ability].on_death(turn, seat)
    for seat in dead:
        _appoint_successor(turn, seat)


def _flip(state: State, seat: int) -> str | None:
    role_id = state.seats[seat].role
    if state.house.flip == "side":
        return state.rules.side_flip(role_id)
    return role_id if state.house.flip == "role" else None


def _appoint_successor(turn: Turn, dead: int) -> None:
    state = turn.state
    vacant = state.seats[dead].role
    heirs = [seat for seat in state.living if state.role(seat).succeeds == vacant]
    if heirs and not any(seat.alive and seat.role == vacant for seat in state.seats):
        turn.change_role(turn.draw("successor", heirs, dead), vacant)
