"""What roles bring about as a phase begins. So it also reaches a role that came in mid-game."""

from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.state import LYNCHER_TARGET, NOTE, Result
from rules_engine.game.step import Step
from rules_engine.traits.enabling import take_enabled_powers


def keep_up(step: Step) -> None:
    _pair_lovers(step)
    for seat in step.state.living:
        _deal_target(step, seat)
        _tell_fact(step, seat)
    take_enabled_powers(step)


def _pair_lovers(step: Step) -> None:
    state = step.state
    taken = {seat for pair in state.couples for seat in pair}
    single = [seat for seat in state.living if state.role(seat).paired and seat not in taken]
    while len(single) > 1:
        seat = single.pop(0)
        partner = step.draw("lover", single, seat) if single[1:] else single[0]
        single.remove(partner)
        if (pair := (seat, partner)) not in state.lovers:
            state.lovers = tuple(sorted((*state.lovers, pair)))
            state.couples = (*state.couples, pair)
            step.emit(events.FellInLove(only(*pair), *pair))


def _deal_target(step: Step, lyncher: int) -> None:
    state = step.state
    if state.rules.sides[state.side(lyncher)].win != "target_eliminated":
        return
    town = [seat for seat in state.living if state.is_town(seat)]
    if town and state.target_of(lyncher) is None:
        target = step.draw("lyncher", town, lyncher)
        step.attach(target, "wanted", lyncher)
        step.tell(lyncher, Result(LYNCHER_TARGET, target, state.phase, "target"))


def _tell_fact(step: Step, seat: int) -> None:
    """As a result, since a role's card is public wherever the role list is."""
    state = step.state
    fact = state.role(seat).fact
    if fact and all(result.finding != fact for result in state.seats[seat].results):
        step.tell(seat, Result(NOTE, seat, state.phase, fact))
