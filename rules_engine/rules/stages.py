"""The named stages of a night, and the orders in which they can work."""

from collections.abc import Sequence
from typing import Literal, get_args

Stage = Literal["block", "attack", "protect", "guard", "grief", "revenge", "inspect"]
STAGES: tuple[Stage, ...] = get_args(Stage)

# These stages read the outcome of others, so no house rule may put them first.
_MUST_FOLLOW: dict[Stage, tuple[Stage, ...]] = {
    "grief": ("block", "attack", "protect", "guard"),
    "revenge": ("block", "attack", "protect", "guard"),
    "inspect": ("block",),
}


def complete_order(named: Sequence[Stage]) -> tuple[Stage, ...]:
    """Put each unnamed stage after its usual predecessor, so that old saves survive new stages."""
    order = list(named)
    if len(set(order)) < len(order):
        raise ValueError("a stage is named twice")
    for index, stage in enumerate(STAGES):
        if stage not in order:
            order.insert(max((order.index(s) + 1 for s in STAGES[:index]), default=0), stage)
    for stage, earlier in _MUST_FOLLOW.items():
        for other in earlier:
            if order.index(other) > order.index(stage):
                raise ValueError(f"{stage} depends on {other}, so it must come after it")
    return tuple(order)
