"""A night while it is being resolved: who visits whom, who is shielded, and the death queue."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.state import Mark, Order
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
        self.robbed: set[int] = set()
        # Each hostess with her guest.
        self.guests: list[tuple[int, int]] = []
        self._shelters: dict[int, int] = {}
        self._shields: dict[int, int] = {}
        self._guards: dict[int, list[int]] = {}
        self._queue: list[Doom] = []

    def settle(
        self, order: Order, outcome: Literal["made", "blocked", "cancelled", "dying"]
    ) -> None:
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
        # In a round, the vote may have got there first.
        if not self.state.seats[order.target].alive:
            return
        if becomes := self.state.role(order.target).attacked_becomes:
            self.turn.trace("activated", order.target, order.seat)
            self.turn.change_role(order.target, becomes)
        else:
            self.doom(Doom(order.target, "attack", (order.seat,)))

    def doom(self, doom: Doom) -> None:
        if self.state.seats[doom.seat].alive and self._gets_through(doom):
            self._queue.append(doom)

    def shield(self, seat: int, by: int) -> None:
        self._shields.setdefault(seat, by)
        self.turn.mark(seat, "protected")
        self._reconsider()

    def shelter(self, seat: int, by: int) -> None:
        """Stops attacks only, where a shield stops other deaths too."""
        self._shelters.setdefault(seat, by)
        self.guests.append((by, seat))
        self.turn.mark(seat, "protected")
        self._reconsider()

    def afflict(self, seat: int, mark: Mark) -> None:
        """Tell a survivor what they will have to live with. Once, so as not to count visitors."""
        survives = self.state.seats[seat].alive and seat not in self.dying()
        if survives and (seat, mark) not in self.state.marks:
            self.turn.mark(seat, mark)
            self.turn.emit(events.Marked(only(seat), seat, mark))

    def only_robbed(self, seat: int) -> bool:
        """Whether a thief, and no other blocker, stopped this seat."""
        return seat in self.robbed and (seat, "blocked") not in self.state.marks

    def guard(self, seat: int, by: int) -> None:
        if self.state.seats[by].alive:
            self._guards.setdefault(seat, []).append(by)
        self.turn.mark(seat, "protected")
        self._reconsider()

    def grieve(self, seat: int) -> None:
        for partner in self.state.partners(seat):
            if self.state.seats[partner].alive and partner not in self.dying():
                self.doom(Doom(partner, "grief", (seat,), preventable=False))
                self.grieve(partner)

    def follow_the_dying(self) -> None:
        """Queue their lovers and their guests, and then the lovers and guests of those."""
        while True:
            for seat in self.dying():
                self.grieve(seat)
            dying = self.dying()
            fallen = [pair for pair in self.guests if pair[0] in dying]
            if not fallen:
                return
            for hostess, guest in fallen:
                self.guests.remove((hostess, guest))
                self.doom(Doom(guest, "guest", (hostess,)))

    def struck(self) -> list[Doom]:
        """The attacks that will kill the very players they were aimed at."""
        return [doom for doom in self._queue if doom.cause == "attack" and not doom.passed]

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
            if doom.cause == "attack" and self._withstands(doom.seat):
                return False
            passed = (*doom.passed, doom.seat)
            guards = [guard for guard in self._guards.get(doom.seat, ()) if guard not in passed]
            if not guards:
                break
            self.turn.trace("guarded", doom.seat, guards[0])
            doom.seat, doom.passed = guards[0], passed
        return True

    def _withstands(self, seat: int) -> bool:
        if seat in self._shelters:
            self.turn.trace("saved", seat, self._shelters[seat])
            return True
        if self.state.role(seat).immune and seat not in self.robbed:
            self.turn.trace("immune", seat)
            return True
        return False
