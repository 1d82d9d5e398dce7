"""A night while it is being resolved: who visits whom, who is shielded, and the death queue."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.game import events
from rules_engine.game.audience import HOSTS
from rules_engine.game.state import Order
from rules_engine.game.turn import Death, Turn


@dataclass(slots=True)
class Doom:
    """A place in the death queue."""

    seat: int
    cause: str
    by: tuple[int, ...]
    preventable: bool = True
    # A blow never returns to someone it has passed, or two bodyguards would trade it for ever.
    passed: tuple[int, ...] = ()


class Night:
    def __init__(self, turn: Turn, orders: list[Order], unsent: set[Order]) -> None:
        self.turn = turn
        self.state = turn.state
        self.orders = orders
        self.unsent = unsent
        self.outcomes: dict[Order, str] = {}
        self.blocked: set[int] = set()
        self._shields: dict[int, int] = {}
        self._guards: dict[int, list[int]] = {}
        self._queue: list[Doom] = []

    def settle(self, order: Order, outcome: Literal["made", "blocked", "cancelled"]) -> None:
        self.outcomes[order] = outcome
        self.turn.emit(events.Visited(HOSTS, order, outcome, order in self.unsent))

    def visits(self) -> list[Order]:
        """Every action that was made or still will be. A blocked action is no visit."""
        return [
            order
            for order in self.orders
            if self.outcomes.get(order) == "made"
            or (order not in self.outcomes and order.seat not in self.blocked)
        ]

    def visits_to(self, seat: int, *, but: int) -> list[Order]:
        return [visit for visit in self.visits() if seat in visit.targets and visit.seat != but]

    def attack(self, order: Order) -> None:
        if becomes := self.state.role(order.target).attacked_becomes:
            self.turn.trace("activated", order.target, order.seat)
            self.turn.change_role(order.target, becomes)
        else:
            self.doom(Doom(order.target, "attack", (order.seat,)))

    def doom(self, doom: Doom) -> None:
        if self._gets_through(doom):
            self._queue.append(doom)

    def shield(self, seat: int, by: int) -> None:
        self._shields.setdefault(seat, by)
        self._reconsider()

    def guard(self, seat: int, by: int) -> None:
        self._guards.setdefault(seat, []).append(by)
        self._reconsider()

    def grieve(self, seat: int) -> None:
        for partner in self.state.partners(seat):
            if self.state.seats[partner].alive and partner not in self.dying():
                self.doom(Doom(partner, "grief", (seat,), preventable=False))
                self.grieve(partner)

    def dying(self) -> list[int]:
        """The death queue, each seat at its first place."""
        return list(dict.fromkeys(doom.seat for doom in self._queue))

    def deaths(self) -> list[Death]:
        return [Death(doom.seat, doom.cause, doom.by) for doom in self._queue]

    def _reconsider(self) -> None:
        # Shields act on earlier and later attacks alike, so the stages work in any order.
        self._queue = [doom for doom in self._queue if self._gets_through(doom)]

    def _gets_through(self, doom: Doom) -> bool:
        while doom.preventable:
            if doom.seat in self._shields:
                self.turn.trace("saved", doom.seat, self._shields[doom.seat])
                return False
            passed = (*doom.passed, doom.seat)
            guards = [guard for guard in self._guards.get(doom.seat, ()) if guard not in passed]
            if not guards:
                break
            self.turn.trace("guarded", doom.seat, guards[0])
            doom.seat, doom.passed = guards[0], passed
        return True
