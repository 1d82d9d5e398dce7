"""Whether the game is over, and who won."""

from rules_engine.game.state import Ending, State


def find_ending(state: State) -> Ending | None:
    """The first ending that fits."""
    living = state.living
    if not living and state.house.last_to_die_decides:
        living = [state.deaths[-1]]
    if not living:
        return Ending("nobody")
    for pair in state.lovers:
        if all(seat in pair for seat in living):
            return Ending("lovers", tuple(s for s in pair if state.seats[s].may_win))

    gangs = {gang for seat in living if (gang := state.gang(seat))}
    if gangs and state.house.drug_addict:
        for seat in living:
            if state.role(seat).addict:
                return _addicts_end(state, state.role(seat).side)
    loners = [seat for seat in living if state.seats[seat].role in state.rules.lone_killers]
    for gang in sorted(gangs):
        if _has_taken_over(state, gang, living, rivals=len(gangs) > 1 or bool(loners)):
            return side_wins(state, gang)
    if gangs:
        return None
    if loners:
        return _alone(state, loners) if len(living) <= 2 else None
    town = [seat for seat in living if state.is_town(seat)]
    return side_wins(state, state.role(town[0]).side) if town else Ending("nobody")


def _alone(state: State, loners: list[int]) -> Ending:
    """The last to die can decide a game, but not by being modkilled out of it."""
    winners = [n for n in loners if state.seats[n].keeps_win or not state.seats[n].modkilled]
    return Ending("alone", tuple(winners)) if winners else Ending("nobody")


def _has_taken_over(state: State, gang: str, living: list[int], *, rivals: bool) -> bool:
    if all(state.role(seat).side == gang for seat in living):
        return True
    members = sum(state.gang(seat) == gang for seat in living)
    if state.house.mafia_wins == "parity":
        return 2 * members >= len(living) and not rivals
    return state.house.mafia_wins == "outnumber" and 2 * members > len(living)


def _addicts_end(state: State, side: str) -> Ending | None:
    """An addict's game turns on the doctor alone, never on numbers."""
    doctor = next(seat for seat in state.seats if state.rules.is_doctor(seat.role))
    if doctor.alive:
        return None
    return side_wins(
        state, side if doctor.cause == "attack" else state.rules.roles[doctor.role].side
    )


def side_wins(state: State, side: str) -> Ending:
    winners = tuple(
        number
        for number, seat in enumerate(state.seats)
        if state.role(number).side == side and seat.may_win and not state.partners(number)
    )
    return Ending("side", winners, side)
