"""Whether the game is over, and who won."""

from rules_engine.game.state import Ending, State
from rules_engine.moments import variants
from rules_engine.rules.wins import BYSTANDERS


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
    for variant in variants(state.house) if gangs else ():
        if verdict := variant.judge(state, living):
            return None if verdict == "play on" else verdict
    loners = _lone_killers(state, living)
    for gang, members in gangs.items():
        if _has_taken_over(state, gang, members, living, rivals=len(gangs) > 1 or bool(loners)):
            return side_wins(state, gang)
    if gangs:
        return None
    if loners:
        return _alone(state, loners[0]) if _has_outlasted(state, loners, living) else None
    town = [seat for seat in living if state.is_town(seat)]
    return side_wins(state, state.role(town[0]).side) if town else Ending("nobody")


def enemy_sides(state: State) -> list[list[int]]:
    """The living of each side that the town has yet to remove. Each lone killer is one."""
    living = state.living
    gangs = [state.members(gang) for gang in _still_in_it(state, living)]
    return gangs + [[seat] for seat in _lone_killers(state, living)]


def _lone_killers(state: State, living: list[int]) -> list[int]:
    return [seat for seat in living if state.seats[seat].role in state.rules.lone_killers]


def _still_in_it(state: State, living: list[int]) -> dict[str, int]:
    """The gangs that have members left and have not conceded, by name, with their sizes."""
    seats, gangs, sides = state.seats, state.rules.gangs, state.rules.sides
    sizes: dict[str, int] = {}
    for seat in living:
        if gang := gangs[seats[seat].role]:
            sizes[gang] = sizes.get(gang, 0) + 1
    return {gang: sizes[gang] for gang in sorted(sizes) if sizes[gang] > sides[gang].concedes_at}


def _has_outlasted(state: State, loners: list[int], living: list[int]) -> bool:
    """Two lone killers are rivals, even if they hold the same role."""
    goals = [state.rules.sides[state.role(seat).side].win for seat in living if seat not in loners]
    return len(loners) == 1 and (len(goals) <= 1 or all(goal in BYSTANDERS for goal in goals))


def _alone(state: State, killer: int) -> Ending:
    """The last to die can decide a game, but not by being modkilled out of it."""
    seat = state.seats[killer]
    return Ending("alone", (killer,)) if seat.keeps_win or not seat.modkilled else Ending("nobody")


def _has_taken_over(
    state: State, gang: str, members: int, living: list[int], *, rivals: bool
) -> bool:
    if not _is_opposed(state, gang, living):
        return True
    goal = state.rules.gang_goal(gang)
    if goal == "parity":
        return 2 * members >= len(living) and not rivals
    return goal == "outnumber" and 2 * members > len(living)


def _is_opposed(state: State, gang: str, living: list[int]) -> bool:
    """A survivor stands in nobody's way."""
    for seat in living:
        side = state.role(seat).side
        if side != gang and state.rules.sides[side].win != "survive":
            return True
    return False


def side_wins(state: State, side: str) -> Ending:
    roles = state.rules.roles
    winners = tuple(
        number
        for number, seat in enumerate(state.seats)
        if roles[seat.role].side == side and seat.may_win and not state.partners(number)
    )
    return Ending("side", winners, side)


def with_bystanders(state: State, ending: Ending) -> Ending:
    """Add those who win beside anyone: a survivor who lives, and a jester who was voted out."""
    if ending.kind in ("draw", "abandoned"):
        return ending
    also, roles, sides = [], state.rules.roles, state.rules.sides
    for number, seat in enumerate(state.seats):
        goal = sides[roles[seat.role].side].win
        met = (goal == "survive" and seat.alive) or (goal == "eliminated" and seat.cause == "vote")
        if met and seat.may_win and number not in ending.winners and not state.partners(number):
            also.append(number)
    return Ending(ending.kind, tuple(sorted((*ending.winners, *also))), ending.side, tuple(also))
