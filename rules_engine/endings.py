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
            return Ending("lovers", tuple(s for s in pair if not state.seats[s].disqualified))

    gangs = {gang for seat in living if (gang := state.gang(seat))}
    if len(gangs) == 1:
        (gang,) = gangs
        return _side_wins(state, gang) if _has_taken_over(state, gang, living) else None
    if gangs:
        return None
    town = [seat for seat in living if state.is_town(seat)]
    return _side_wins(state, state.role(town[0]).side) if town else Ending("nobody")


def _has_taken_over(state: State, gang: str, living: list[int]) -> bool:
    if all(state.role(seat).side == gang for seat in living):
        return True
    members = sum(state.gang(seat) == gang for seat in living)
    if state.house.mafia_wins == "parity":
        return 2 * members >= len(living)
    return state.house.mafia_wins == "outnumber" and 2 * members > len(living)


def _side_wins(state: State, side: str) -> Ending:
    winners = tuple(
        number
        for number, seat in enumerate(state.seats)
        if state.role(number).side == side and not seat.disqualified and not state.partners(number)
    )
    return Ending("side", winners, side)
