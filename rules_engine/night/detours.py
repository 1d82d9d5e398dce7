"""What tonight's actions have so far done to the paths of others."""

from dataclasses import dataclass, field, replace

from rules_engine.game.state import Order


@dataclass(slots=True)
class Detours:
    away: set[int] = field(default_factory=set)
    # Each seat, with who did it.
    barred: dict[int, int] = field(default_factory=dict)
    empowered: dict[int, int] = field(default_factory=dict)
    redirects: list[Order] = field(default_factory=list)
    swaps: list[Order] = field(default_factory=list)

    def route(
        self, order: Order, doors: int, *, swappable: bool
    ) -> tuple[Order, list[tuple[str, int]]]:
        """Where an order ends up, and each reason with its cause. It visits `doors` targets.

        Seat order settles a clash, so that the order in which these landed does not matter.
        """
        targets, why = list(order.targets), []
        if steering := [r for r in self.redirects if r.target == order.seat]:
            first = min(steering, key=lambda redirect: redirect.seat)
            targets[0] = first.targets[1]
            why.append(("redirected", first.seat))
        for swap in sorted(self.swaps, key=lambda swap: swap.seat) if swappable else ():
            a, b = swap.targets
            if a != b and {a, b} & set(targets[:doors]):
                targets[:doors] = [{a: b, b: a}.get(seat, seat) for seat in targets[:doors]]
                why.append(("swapped", swap.seat))
        return replace(order, targets=tuple(targets)), why
