"""The working copy of a game during one step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.draws import draw
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import (
    Clock,
    Condition,
    Kept,
    Lasting,
    Mark,
    Order,
    Result,
    State,
    Use,
    Wait,
    as_ordered,
)

T = TypeVar("T")


class Step:
    def __init__(self, state: State) -> None:
        self.state = state.copy()
        self.events: list[events.Event] = []

    def emit(self, event: events.Event) -> None:
        self.events.append(event)

    def trace(self, reason: str, seat: int, *by: int) -> None:
        self.events.append(events.Traced(HOSTS, reason, seat, by))

    def draw(self, purpose: str, among: Sequence[T], seat: int | None = None, count: int = 0) -> T:
        phase = str(self.state.phase)
        index = draw(self.state.seed, phase, purpose, seat, count, len(among))
        self.emit(events.Drew(HOSTS, phase, purpose, seat, count, len(among), index))
        return among[index]

    def change(self, seat: int, **fields: Any) -> None:
        self.state.seats[seat] = self.state.seats[seat].changed(**fields)

    def change_role(self, seat: int, role: str, side: str | None = None) -> None:
        """A seat that has moved stays on the side that it moved to, unless it is given another."""
        state, new = self.state, self.state.rules.roles[role]
        side = side or (state.side(seat) if state.has_moved(seat) else new.side)
        if new.goal != state.role(seat).goal:
            self.change(seat, goal_met=None)
        self.change(
            seat, role=role, side=side, powers=state.rules.roles[new.shown_as or role].powers
        )
        self.tell_role(seat, role, state.team(seat))

    def tell_role(self, seat: int, role: str, told: Sequence[int]) -> None:
        """Players hear of the card, and hosts then of the role behind a false one."""
        card = self.state.rules.card(role)
        self.emit(events.RoleChanged(only(*told), seat, card))
        if card != role:
            self.emit(events.RoleChanged(HOSTS, seat, role))

    def rely_on(self, seat: int, trait: str) -> bool:
        """As `State.works`, where the passive comes into play: that spends one of its shots."""
        state = self.state
        if not state.works(seat, trait):
            return False
        relied, now = state.seats[seat].relied, (trait, state.phase)
        if state.role(seat).passives and now not in relied:
            self.change(seat, relied=(*relied, now))
        return True

    def spend(self, order: Order, *, made: bool, reached: tuple[int, ...] = ()) -> None:
        use = Use(as_ordered(order.ability), order.targets, self.state.phase, made, reached)
        self.change(order.seat, uses=(*self.state.seats[order.seat].uses, use))
        if self.state.seats[order.seat].items:
            self._wear(order.seat, use.ability)

    def _wear(self, seat: int, ability: str) -> None:
        """A named item's shots go with it from hand to hand."""
        items = list(self.state.seats[seat].items)
        for place, item in enumerate(items):
            if item.ability == ability and item.power:
                if shots := item.power.shots:
                    worn = replace(item, power=item.power.model_copy(update={"shots": shots - 1}))
                    items[place : place + 1] = [worn] if shots > 1 else []
                    self.change(seat, items=tuple(items))
                return

    def tell(self, seat: int, result: Result) -> None:
        self.change(seat, results=(*self.state.seats[seat].results, result))
        self.emit(events.Learned(only(seat), seat, result))

    def attach(self, seat: int, kind: Lasting, by: int) -> None:
        condition = Condition(kind, by, self.state.phases_begun)
        self.change(seat, conditions=(*self.state.seats[seat].conditions, condition))

    def detach(self, seat: int, kind: Lasting) -> None:
        held = self.state.seats[seat].conditions
        self.change(seat, conditions=tuple(c for c in held if c.kind != kind))

    def mark(self, seat: int, mark: Mark) -> None:
        self.state.marks = tuple(sorted({*self.state.marks, (seat, mark)}))

    def keep(self, variant: str, value: Kept | None) -> None:
        if value is None:
            self.state.kept.pop(variant, None)
        else:
            self.state.kept[variant] = value

    def fulfil(self, ruling: Ruling) -> None:
        self._stop_waiting(ruling)
        self.emit(events.Ruled(HOSTS, ruling))

    def lapse(self, ruling: Ruling, why: Refusal) -> None:
        self._stop_waiting(ruling)
        self.emit(events.RulingLapsed(HOSTS, ruling, why.message))

    def _stop_waiting(self, ruling: Ruling) -> None:
        self.state.rulings = tuple(other for other in self.state.rulings if other != ruling)

    def owe_last_shot(self, seat: int) -> None:
        wait = self.state.wait or Wait()
        self.state.wait = replace(wait, shooters=tuple(sorted({*wait.shooters, seat})))

    def set_clock(self, name: str, hours: float, clock: Clock) -> None:
        self.state.clocks[name] = clock
        self.emit(events.ClockSet(clock.audience, name, hours))

    def stop_clock(self, name: str) -> None:
        self.emit(events.ClockStopped(self.state.clocks.pop(name).audience, name))
