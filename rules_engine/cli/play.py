"""Plays a script through the engine, and reports it to a person or as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules_engine.abilities import ABILITIES, GANG_KILL, SLEEP
from rules_engine.abilities.last_shot import LAST_SHOT
from rules_engine.cli.host_steps import completed
from rules_engine.cli.script import Script, Step
from rules_engine.engine import start, step
from rules_engine.game import events
from rules_engine.game.commands import (
    Abandon,
    Act,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Command,
    Expire,
    Modkill,
    Revive,
    Shoot,
    Spoke,
    Unvote,
    Vote,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Finding, State
from rules_engine.text.story import Narrator

_VERB_ABILITIES = {
    "kills": GANG_KILL,
    "bombs": "bomb",
    "reveals": "reveal",
    "sits": "sit_out",
    "names": "name_in_blood",
    "is": "ready",
    "sleeps": SLEEP,
}


@dataclass(frozen=True, slots=True)
class Played:
    script: Script
    state: State
    opening: list[events.Event]
    # One for each step.
    outcomes: list[list[events.Event] | Refusal]


def play(script: Script) -> Played:
    state, opening = start(script.rules, script.line_up, script.seed, script.unseen)
    outcomes: list[list[events.Event] | Refusal] = []
    for move in script.steps:
        outcome = step(state, _command(state, move))
        if isinstance(outcome, Refusal):
            outcomes.append(outcome)
        else:
            state = outcome.state
            outcomes.append(outcome.events)
    return Played(script, state, opening, outcomes)


def _command(state: State, move: Step) -> Command:
    if move.verb == "end":
        return Expire()
    if move.ruled:
        return completed(state, move.ruled)
    if move.by_host:
        return _repair(state, move)
    seat, *named = move.seats
    if move.verb in ("votes", "accuses"):
        return Vote(seat, named[0] if named else None)
    if move.verb == "unvotes":
        return Unvote(seat)
    if move.verb == "attacks":
        return Shoot(seat, named[0])
    if move.verb == "posts":
        return Spoke(seat)
    ability = move.ability or _VERB_ABILITIES.get(move.verb) or _own_ability(state, seat, move.verb)
    if ability == "by_hand" and move.said:
        # Words without a target are an order, and no pass.
        named = named or [seat]
    if move.verb in ("targets", "uses"):
        return Act(seat, ability, tuple(named), text=move.said)
    return Act(seat, ability, tuple(named[:1]), named[1] if len(named) > 1 else None)


def _repair(state: State, move: Step) -> Command:
    if move.verb == "abandons":
        return Abandon()
    (seat,) = move.seats
    sent = [order.ability for order in state.orders if order.seat == seat]
    commands: dict[str, Command] = {
        "modkills": Modkill(seat),
        "excuses": Modkill(seat, may_win=True),
        "revives": Revive(seat),
        "makes": ChangeRole(seat, move.role),
        "unvotes": CancelVote(seat),
        "cancels": CancelOrder(seat, sent[-1] if sent else ""),
    }
    return commands[move.verb]


def _own_ability(state: State, seat: int, verb: str) -> str:
    """Empty for a role without one, which the engine then refuses."""
    if ABILITIES[LAST_SHOT].granted(state, seat):
        return LAST_SHOT
    own = [power.ability for power in state.seats[seat].powers]
    own += [item.ability for item in state.seats[seat].items if item.ability]
    if verb == "shoots":
        own = [ability for ability in own if ABILITIES[ability].kind == "killing"]
    by_day = [ability for ability in own if ABILITIES[ability].daily or ABILITIES[ability].standing]
    by_night = [ability for ability in own if ABILITIES[ability].timing != "day"]
    at_once = [a for a in by_night if (power := state.seats[seat].power(a)) and power.by_day]
    by_day, by_night = by_day + at_once, [ability for ability in by_night if ability not in at_once]
    return next(iter(by_day + by_night if state.phase.kind == "day" else by_night + by_day), "")


def summary(played: Played) -> dict[str, Any]:
    state, names = played.state, played.script.names
    seats = dict(zip(names, state.seats, strict=True))

    def named(finding: Finding) -> str | list[str]:
        if isinstance(finding, str):
            return finding
        return [names[item] if isinstance(item, int) else item for item in finding]

    return {
        "phase": "over" if state.ending else str(state.phase),
        "deaths": named(state.deaths),
        "flips": {name: seat.flip for name, seat in seats.items() if seat.flip},
        "roles": {name: seat.role for name, seat in seats.items()},
        "results": {
            name: [named(result.finding) for result in seat.results]
            for name, seat in seats.items()
            if seat.results
        },
        "refused": [n for n, done in enumerate(played.outcomes, 1) if isinstance(done, Refusal)],
        "winners": named(state.ending.winners) if state.ending else None,
    }


def report(played: Played) -> Iterator[str]:
    script = played.script
    narrator = Narrator(script.rules, script.names)
    yield f"{script.rules.name} rules, {len(script.names)} players"
    for name, role in zip(script.names, script.line_up, strict=True):
        yield f"  {name}: {script.rules.roles[role].name}"
    yield from _lines(narrator, played.opening)
    for number, (move, outcome) in enumerate(zip(script.steps, played.outcomes, strict=True), 1):
        if isinstance(outcome, Refusal):
            yield f"  Step {number} ({move.text}) is refused. {outcome.message}"
            if move.verb == "kills" and outcome is Refusal.NO_SUCH_ABILITY:
                yield '    "kills" is a gang\'s kill. For a role\'s own attack, write "shoots".'
        else:
            yield from _lines(narrator, outcome)
    if not played.state.ending:
        yield f"  Still alive: {narrator.everyone(played.state.living)}."


def _lines(narrator: Narrator, happened: list[events.Event]) -> Iterator[str]:
    for event in happened:
        if isinstance(event, events.PhaseBegan):
            yield f"\n{event.phase.title}"
        elif isinstance(event, events.GameEnded):
            yield f"\n{narrator.tell(event)}"
        elif sentence := narrator.tell(event):
            yield f"  {sentence}"
