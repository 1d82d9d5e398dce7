"""Actions that change other actions.

Whatever nothing pending can change is carried out first. Only a true loop uses the house's list.
"""

from collections.abc import Collection

from rules_engine.abilities import ABILITIES
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.night.screening import admit, routed
from rules_engine.resolver import apply

_LISTS = {
    "natural": ("hide", "swap", "block", "redirect", "bar", "empower"),
    "redirect_first": ("hide", "swap", "redirect", "block", "bar", "empower"),
}

# For each pending order, the pending orders that could still change it.
Waits = dict[Order, list[Order]]


def untangle(night: Night, orders: list[Order]) -> None:
    """Carry out the orders of the block stage."""
    pending = list(orders)
    while pending:
        waits = _Outlook(night, pending).waits()
        if ready := [order for order in pending if not waits[order]]:
            _carry_out(night, ready)
        else:
            ready = _break_loop(night, waits)
        pending = [order for order in pending if order not in ready]
    for seat, by in sorted(night.detours.empowered.items()):
        if seat in night.blocked - night.robbed:
            night.blocked.remove(seat)
            night.step.trace("empowered", seat, by)


def _move(order: Order) -> str:
    return ABILITIES[order.ability].steers or "block"


def _is_blockable(night: Night, order: Order) -> bool:
    together = night.state.house.blocks == "together" and _move(order) == "block"
    return not together and order.seat not in night.detours.empowered


def _is_blocked(night: Night, order: Order) -> bool:
    return order.seat in night.robbed or (
        order.seat in night.blocked and _is_blockable(night, order)
    )


def _carry_out(night: Night, orders: list[Order]) -> None:
    """All at once: each is judged before any takes effect."""
    made = []
    for order in orders:
        if _is_blocked(night, order):
            night.settle(order, "blocked")
        elif actual := admit(night, order):
            night.settle(actual, "made")
            made.append(actual)
    for order in made:
        apply(night.step, ABILITIES[order.ability].act(night, order), night)


class _Outlook:
    """All that could still become of the pending orders."""

    def __init__(self, night: Night, pending: list[Order]) -> None:
        self.night, self.pending = night, pending
        self.by_move = {
            move: [o for o in pending if _move(o) == move] for move in _LISTS["natural"]
        }
        self.by_move["bar"] += [o for o in pending if ABILITIES[o.ability].also_bars]
        # The seats that each order could end up visiting.
        self.doors = {o: set(ABILITIES[o.ability].visited(routed(night, o)[0])) for o in pending}
        state = night.state
        self.closed = night.detours.away | {n for n in state.living if state.works(n, "ascetic")}
        while (self.by_move["redirect"] or self.by_move["swap"]) and self._widen():
            pass

    def waits(self) -> Waits:
        return {order: [o for o in self._causes(order) if o is not order] for order in self.pending}

    def _widen(self) -> bool:
        before = sum(map(len, self.doors.values()))
        for order, doors in self.doors.items():
            for mover in self._movers(order):
                if _move(mover) == "swap":
                    doors.update(self.doors[mover])
                else:
                    doors.add(mover.targets[1])
                    for swap in self.night.detours.swaps:
                        doors.update(swap.targets if doors & set(swap.targets) else ())
        return sum(map(len, self.doors.values())) > before

    def _reaching(self, move: str, seats: Collection[int]) -> list[Order]:
        open_ = set(seats) - self.closed
        return [order for order in self.by_move[move] if self.doors[order] & open_]

    def _movers(self, order: Order) -> list[Order]:
        if ABILITIES[order.ability].on_self:
            return []
        swaps = [] if _move(order) == "swap" else self._reaching("swap", self.doors[order])
        return [o for o in (*self._reaching("redirect", [order.seat]), *swaps) if o is not order]

    def _causes(self, order: Order) -> list[Order]:
        night, doors = self.night, self.doors[order]
        if order.seat in night.robbed:
            return []
        rescues = self._reaching("empower", [order.seat])
        if _is_blocked(night, order):
            return [*rescues, *self._movers(order)] if rescues else []
        blocks = self._reaching("block", [order.seat]) if _is_blockable(night, order) else []
        return [
            *blocks,
            *(rescues if blocks else ()),
            *self._movers(order),
            *(away for away in self.by_move["hide"] if away.seat in doors),
            *self._bars(order),
        ]

    def _bars(self, order: Order) -> list[Order]:
        """Two aliens who choose one player do not shut each other out."""
        if _move(order) == "bar":
            return []
        bars = self._reaching("bar", self.doors[order] - {order.seat})
        return [bar for bar in bars if bar.ability != order.ability]


def _break_loop(night: Night, waits: Waits) -> list[Order]:
    """Settle the part of one loop that comes first on the list, and return it."""
    loop = _outermost_loop(waits)
    first = min(map(_move, loop), key=_LISTS[night.state.house.loop_order].index)
    ahead = [order for order in loop if _move(order) == first]
    among = {order: [o for o in waits[order] if o in ahead] for order in ahead}
    if free := [order for order in ahead if not among[order]]:
        return _win(night, free, "first_on_list")
    ring = _outermost_loop(among)
    if first != "block":
        return _win(night, ring, "land_together")
    # Blocks alone follow the same rule as on a plain night.
    if len({night.state.side(block.seat) for block in ring}) > 1:
        return _win(night, [b for b in ring if not night.state.is_town(b.seat)], "won_loop")
    for block in ring:
        night.settle(block, "cancelled")
    return ring


def _win(night: Night, orders: list[Order], reason: str) -> list[Order]:
    for order in orders:
        night.step.trace(reason, order.seat)
    _carry_out(night, orders)
    return orders


def _outermost_loop(waits: Waits) -> list[Order]:
    """Orders that wait on each other, and on nothing else. Every order must wait on some."""

    def upstream(start: Order) -> set[Order]:
        found: set[Order] = set()
        edge = [start]
        while edge:
            fresh = set(waits[edge.pop()]) - found
            found |= fresh
            edge += fresh
        return found | {start}

    smallest = min(map(upstream, waits), key=len)
    return [order for order in waits if order in smallest]
