"""A mash's attacks in the thread: public shots, each of which hits by a draw.

It keeps whether a window is open, and a number for each seat under each `Edge`. It also keeps the
shots that each seat has fired today, and those that it has ever fired, which label its draws.
"""

from collections.abc import Iterator, Sequence

from rules_engine.day.course import check_hammer
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC, only
from rules_engine.game.commands import Edge, SetEdge, SetWindow, Shoot, VariantCommand
from rules_engine.game.effects import Kill
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.moments import Variant
from rules_engine.phases import judge
from rules_engine.resolver import apply
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import counted

# The least and the most of each. 0 is what every seat begins with.
EDGES: dict[Edge, tuple[int, int]] = {
    "aim": (-100, 100),
    "exposure": (-100, 100),
    "shots": (-20, 20),
    "shields": (0, 20),
    "immune": (0, 1),
}
_OPEN = "attacks_open"


def is_open(state: State) -> bool:
    return _OPEN in state.kept


def edges(state: State) -> dict[int, dict[Edge, int]]:
    """Those of the seats that have any. For hosts only."""
    found: dict[int, dict[Edge, int]] = {}
    for edge in EDGES:
        for seat, amount in _numbers(state, edge).items():
            found.setdefault(seat, {})[edge] = amount
    return found


def edge_text(edge: str, amount: int) -> str:
    return {
        "aim": f"{amount:+}% to hit" if amount else "the usual chance to hit",
        "exposure": f"{amount:+}% to be hit" if amount else "the usual chance to be hit",
        "shots": f"{counted(abs(amount), 'shot')} {'more' if amount > 0 else 'fewer'} a day"
        if amount
        else "the usual number of shots",
        "shields": counted(amount, "shield") if amount else "no shield",
        "immune": "immunity" if amount else "no immunity",
    }[edge]


def shots_today(state: State, seat: int) -> int:
    """How many it has left. Only the seat and hosts may know."""
    allowed = state.house.attack_shots + _number(state, "shots", seat)
    return max(0, allowed - _number(state, "today", seat))


def refuse_shooter(state: State, seat: int) -> Refusal | None:
    if not state.seats[seat].alive:
        return Refusal.DEAD
    if refusal := _refuse_time(state):
        return refusal
    if not is_open(state):
        return Refusal.WINDOW_CLOSED
    return None if shots_today(state, seat) else Refusal.OUT_OF_SHOTS


def _refuse_time(state: State) -> Refusal | None:
    if state.wait:
        return Refusal.WAITING
    if not state.phase.has_votes:
        return Refusal.WINDOW_CLOSED
    if state.dusk is not None:
        return Refusal.DUSK
    return Refusal.VOTING_CLOSED if state.tied else None


class ThreadAttacks(Variant):
    id = "attack_chance"
    commands = (Shoot, SetWindow, SetEdge)
    clashes = {
        "rounds": "shots are fired by day, and rounds have no day",
        "duel": "a duel needs both players alive",
    }
    headings = {events.Shot: "A shot", events.WindowSet: "Attacks"}

    def refuse(self, state: State, command: VariantCommand) -> Refusal | None:
        if isinstance(command, SetWindow):
            return _refuse_time(state) if command.open else None
        target = command.target if isinstance(command, Shoot) else command.seat
        if not all(0 <= seat < len(state.seats) for seat in (command.seat, target)):
            return Refusal.NO_SUCH_SEAT
        if isinstance(command, SetEdge):
            least, most = EDGES[command.edge]
            if not least <= command.amount <= most:
                return Refusal.BAD_EDGE
        elif refusal := refuse_shooter(state, command.seat):
            return refusal
        elif target == command.seat:
            return Refusal.NO_SELF_TARGET
        return None if state.seats[target].alive else Refusal.TARGET_DEAD

    def obey(self, step: Step, command: VariantCommand) -> None:
        match command:
            case Shoot(seat, target):
                _shoot(step, seat, target)
            case SetWindow() if command.open != is_open(step.state):
                step.keep(_OPEN, 1 if command.open else None)
                step.emit(events.WindowSet(PUBLIC, command.open))
            case SetEdge(seat, edge, amount) if amount != _number(step.state, edge, seat):
                _set(step, edge, seat, amount)
                # A player has to know how many shots they have.
                told = only(seat) if edge == "shots" else HOSTS
                step.emit(events.EdgeSet(told, seat, edge, amount))

    def on_phase(self, step: Step) -> None:
        step.keep(_OPEN, None)
        step.keep(_key("today"), None)

    def on_undo(self, step: Step, undone: State) -> None:
        step.keep(_OPEN, None)
        # Or a player would know how a shot that was taken back falls when it is fired again.
        step.keep(_key("ever"), undone.kept.get(_key("ever")))
        for seat in step.state.living:
            if (amount := _number(step.state, "shots", seat)) != _number(undone, "shots", seat):
                step.emit(events.EdgeSet(only(seat), seat, "shots", amount))

    def day_rules(self, house: HouseRules) -> Iterator[str]:
        yield (
            f"In windows that the host sets, each living player has"
            f" {counted(house.attack_shots, 'shot')} a day at other players. A shot is a public"
            f" post, and has a {house.attack_chance}% chance to kill at once, whatever role its"
            " target has. Unused shots are lost at dusk."
        )
        yield (
            "A player may secretly have a better or worse chance to hit or to be hit, more or"
            " fewer shots, shields or immunity. A miss looks the same whatever its cause."
        )

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        match event:
            case events.Shot(seat=seat, target=target, hit=hit):
                return (
                    f"{names[seat]} shoots at {names[target]}, and {'hits' if hit else 'misses'}."
                )
            case events.WindowSet(open=True):
                return "A window for attacks opens."
            case events.WindowSet():
                return "The window for attacks closes."
            case events.EdgeSet(seat=seat, edge=edge, amount=amount):
                return f"For attacks in the thread, {names[seat]} has {edge_text(edge, amount)}."
        return ""


def _shoot(step: Step, seat: int, target: int) -> None:
    state, fired = step.state, _number(step.state, "ever", seat)
    _set(step, "ever", seat, fired + 1)
    _set(step, "today", seat, _number(state, "today", seat) + 1)
    if not state.seats[seat].under("attacker"):
        step.attach(seat, "attacker", seat)
    roll = step.draw("shot", range(100), seat, fired)
    miss = _why_it_misses(step, seat, target, roll)
    step.emit(events.Shot(PUBLIC, seat, target, hit=not miss))
    if miss:
        step.trace(miss, target, seat)
        return
    apply(step, [Kill(target, "shot", (seat,))])
    if not judge(step):
        check_hammer(step)


def _why_it_misses(step: Step, seat: int, target: int, roll: int) -> str:
    """Empty for a hit. A shield is spent only on a shot that would have been one."""
    state = step.state
    if _number(state, "immune", target):
        return "shot_immune"
    edge = _number(state, "aim", seat) + _number(state, "exposure", target)
    if roll >= state.house.attack_chance + edge:
        return "shot_wide"
    if shields := _number(state, "shields", target):
        _set(step, "shields", target, shields - 1)
        return "shot_shielded"
    return ""


def _key(name: str) -> str:
    return f"attacks_{name}"


def _numbers(state: State, name: str) -> dict[int, int]:
    return dict(state.kept.get(_key(name), ()))


def _number(state: State, name: str, seat: int) -> int:
    return _numbers(state, name).get(seat, 0)


def _set(step: Step, name: str, seat: int, amount: int) -> None:
    numbers = _numbers(step.state, name) | {seat: amount}
    step.keep(_key(name), tuple(sorted(pair for pair in numbers.items() if pair[1])) or None)
