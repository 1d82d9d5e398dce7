"""Whether the game is over, and who won."""

from dataclasses import replace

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

    gangs = _still_in_it(state, living)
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


def _still_in_it(state: State, living: list[int]) -> set[str]:
    """The gangs that have members left, and have not conceded."""
    members = [gang for seat in living if (gang := state.gang(seat))]
    sides = state.rules.sides
    return {gang for gang in set(members) if members.count(gang) > sides[gang].concedes_at}


def _alone(state: State, loners: list[int]) -> Ending:
    """The last to die can decide a game, but not by being modkilled out of it."""
    winners = [n for n in loners if state.seats[n].keeps_win or not state.seats[n].modkilled]
    return Ending("alone", tuple(winners)) if winners else Ending("nobody")


def _has_taken_over(state: State, gang: str, living: list[int], *, rivals: bool) -> bool:
    # A survivor stands in nobody's way.
    sides = {state.role(seat).side for seat in living}
    if all(side == gang or state.rules.sides[side].win == "survive" for side in sides):
        return True
    members = sum(state.gang(seat) == gang for seat in living)
    goal = state.rules.gang_goal(gang)
    if goal == "parity":
        return 2 * members >= len(living) and not rivals
    return goal == "outnumber" and 2 * members > len(living)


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


def with_bystanders(state: State, ending: Ending) -> Ending:
    """Add those who win beside anyone: a survivor who lives, and a jester who was voted out."""
    if ending.kind in ("draw", "abandoned"):
        return ending
    also = []
    for number, seat in enumerate(state.seats):
        goal = state.rules.sides[state.role(number).side].win
        met = (goal == "survive" and seat.alive) or (goal == "eliminated" and seat.cause == "vote")
        if met and seat.may_win and number not in ending.winners and not state.partners(number):
            also.append(number)
    return replace(ending, winners=tuple(sorted((*ending.winners, *also))), also=tuple(also))
