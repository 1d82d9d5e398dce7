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
        if pair not in state.couples and all(seat in pair for seat in living):
            return Ending("lovers", tuple(s for s in pair if state.seats[s].may_win))

    gangs, loners = _enemies(state, living)
    for variant in variants(state.house) if gangs else ():
        if verdict := variant.judge(state, living):
            return None if verdict == "play on" else verdict
    for gang, members in gangs.items():
        if _has_taken_over(
            state, gang, len(members), living, rivals=len(gangs) > 1 or bool(loners)
        ):
            return side_wins(state, gang)
    if gangs:
        return None
    if loners:
        return _alone(state, loners[0]) if _has_outlasted(state, loners, living) else None
    town = [seat for seat in living if state.is_town(seat)]
    return side_wins(state, state.side(town[0])) if town else Ending("nobody")


def enemy_sides(state: State) -> list[list[int]]:
    """The living of each side that the town has yet to remove. Each lone killer is one."""
    gangs, loners = _enemies(state, state.living)
    return [*gangs.values(), *([seat] for seat in loners)]


def _enemies(state: State, living: list[int]) -> tuple[dict[str, list[int]], list[int]]:
    """The members of each gang that has not conceded, and the lone killers."""
    sides, loners = state.rules.sides, []
    gangs: dict[str, list[int]] = {gang: [] for gang in state.rules.gang_sides}
    for seat in living:
        side = state.seats[seat].side
        if side in gangs and state.gang(seat):
            gangs[side].append(seat)
        elif sides[side].killer:
            loners.append(seat)
    return {
        gang: left for gang, left in gangs.items() if len(left) > sides[gang].concedes_at
    }, loners


def _has_outlasted(state: State, loners: list[int], living: list[int]) -> bool:
    """Two lone killers are rivals, even if they hold the same role."""
    goals = [state.rules.sides[state.side(seat)].win for seat in living if seat not in loners]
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
        side = state.side(seat)
        if side != gang and state.rules.sides[side].win != "survive":
            return True
    return False


def side_wins(state: State, side: str) -> Ending:
    winners = tuple(
        number
        for number, seat in enumerate(state.seats)
        if seat.side == side and seat.may_win and not state.wins_as_lover(number)
    )
    return Ending("side", winners, side)


def with_bystanders(state: State, ending: Ending) -> Ending:
    """Add those who win beside anyone: a survivor, a jester or a lyncher who met their goal."""
    if ending.kind in ("draw", "abandoned", "declared"):
        return ending
    also, sides = [], state.rules.sides
    for number, seat in enumerate(state.seats):
        goal = sides[seat.side].win
        met = (goal == "survive" and seat.alive) or (goal == "eliminated" and seat.cause == "vote")
        if goal == "target_eliminated" and (target := state.target_of(number)) is not None:
            met = state.seats[target].cause == "vote"
        if met and seat.may_win and not (number in ending.winners or state.wins_as_lover(number)):
            also.append(number)
    return Ending(ending.kind, tuple(sorted((*ending.winners, *also))), ending.side, tuple(also))
