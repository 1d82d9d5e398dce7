"""Which blocks land, and the rule for loops."""

from rules_engine.abilities import ABILITIES
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.resolver import apply


def resolve_thefts(night: Night) -> None:
    """Before every stage, whatever their order, so that nothing can stop a thief."""
    if thefts := [order for order in night.orders if ABILITIES[order.ability].acts_first]:
        _land(night, [order for order in thefts if order not in night.outcomes])


def resolve_blocks(night: Night, blocks: list[Order]) -> None:
    if night.state.house.blocks == "together":
        for block in blocks:
            if block.seat in night.robbed:
                night.settle(block, "blocked")
        _land(night, [block for block in blocks if block not in night.outcomes])
        return
    while pending := [block for block in blocks if block not in night.outcomes]:
        threatened = {block.target for block in pending}
        if stopped := [block for block in pending if block.seat in night.blocked]:
            for block in stopped:
                night.settle(block, "blocked")
        elif safe := [block for block in pending if block.seat not in threatened]:
            _land(night, safe)
        else:
            _break_loop(night, _find_loop(pending))


def _land(night: Night, blocks: list[Order]) -> None:
    for block in blocks:
        night.settle(block, "made")
        apply(night.step, ABILITIES[block.ability].act(night, block), night)


def _find_loop(pending: list[Order]) -> list[Order]:
    """Walk back from blocked to blocker. Every one of them has a blocker, so the walk repeats."""
    walked: list[Order] = []
    block = pending[0]
    while block not in walked:
        walked.append(block)
        block = next(other for other in pending if other.target == walked[-1].seat)
    return sorted(walked[walked.index(block) :], key=lambda order: order.seat)


def _break_loop(night: Night, loop: list[Order]) -> None:
    """Against town, the enemy's blocks land. Within one side, the looped actions vanish."""
    state = night.state
    if len({state.side(block.seat) for block in loop}) > 1:
        winners = [block for block in loop if not state.is_town(block.seat)]
        for block in winners:
            night.step.trace("won_loop", block.seat)
        _land(night, winners)
    else:
        for block in loop:
            night.settle(block, "cancelled")
