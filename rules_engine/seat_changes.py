"""How the resolver changes a seat's side, powers and vote, and who is told of it."""

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import has_voted, is_hidden
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.effects import Grant, Move, Reload, Weigh
from rules_engine.game.step import Step
from rules_engine.rules.roles import Power


def move(step: Step, effect: Move) -> None:
    state, seat = step.state, effect.seat
    left_behind = [mate for mate in state.team(seat) if mate != seat]
    step.attach(seat, "recruited", effect.by[0] if effect.by else seat)
    if effect.role:
        step.change_role(seat, effect.role, effect.side)
    else:
        step.change(seat, side=effect.side)
        step.emit(events.SideChanged(only(*state.team(seat)), seat, effect.side))
    if left_behind:
        step.emit(events.LeftTeam(only(*left_behind), seat))


def take(step: Step, seat: int, ability: str) -> None:
    state, held = step.state, step.state.seats[seat]
    step.change(
        seat,
        powers=tuple(power for power in held.powers if power.ability != ability),
        items=tuple(item for item in held.items if item.ability != ability),
    )
    for name, clock in sorted(state.clocks.items()):
        if (clock.seat, clock.ability) == (seat, ability):
            step.stop_clock(name)
    step.emit(events.PowerLost(only(seat), seat, ability))


def grant(step: Step, effect: Grant) -> None:
    state, seat, ability = step.state, effect.seat, effect.ability
    # A limit counts every use in the game, those of a power that was lost since too.
    limit = effect.shots and effect.shots + _used(step, seat, ability)
    # A setup's own power carries its words with it.
    own = () if ability in ABILITIES else state.rules.powers
    ruled = next((power.ruled for power in own if power.ability == ability), None)
    power = Power(ability=ability, shots=limit, ruled=ruled)
    step.change(seat, powers=(*state.seats[seat].powers, power))
    state.granted = tuple(sorted({*state.granted, ability}))
    step.emit(events.PowerGained(only(seat), seat, ability, effect.shots))


def reload(step: Step, effect: Reload) -> None:
    seat, ability = effect.seat, effect.ability
    powers, used = list(step.state.seats[seat].powers), _used(step, seat, ability)
    place = [power.ability for power in powers].index(ability)
    limit = max(used, powers[place].shots or 0) + effect.shots
    if not limit:
        take(step, seat, ability)
        return
    powers[place] = powers[place].model_copy(update={"shots": limit})
    step.change(seat, powers=tuple(powers))
    step.emit(events.ShotsChanged(only(seat), seat, ability, limit - used))


def _used(step: Step, seat: int, ability: str) -> int:
    return sum(use.ability == ability for use in step.state.seats[seat].uses)


def weigh(step: Step, effect: Weigh) -> None:
    """A secret weight leaves an open one on show, since its loss would be seen."""
    state, seat = step.state, effect.seat
    weight = {seat: effect.votes}
    if effect.shown:
        state.open_weights = tuple(sorted((dict(state.open_weights) | weight).items()))
        state.secret_weights = tuple(pair for pair in state.secret_weights if pair[0] != seat)
    else:
        state.secret_weights = tuple(sorted((dict(state.secret_weights) | weight).items()))
    step.emit(events.Weighed(PUBLIC if effect.shown else only(seat), seat, effect.votes))


def mute(step: Step, seat: int) -> None:
    """To everyone else, its player has withdrawn their vote."""
    state = step.state
    if (seat, "muted") not in state.marks:
        step.mark(seat, "muted")
        step.emit(events.Marked(only(seat), seat, "muted"))
    if has_voted(state, seat):
        state.votes = [vote for vote in state.votes if vote[0] != seat]
        step.emit(events.Unvoted(only(seat) if is_hidden(state) else PUBLIC, seat))
