"""The moves of a night."""

from collections.abc import Sequence

import rules_engine as engine
from games.core.refusals import RefusedError
from games.table_mode import reports, signs, wakings
from games.table_mode.tabletop import Tabletop, require


def begin(table: Tabletop) -> None:
    require(table.in_play and wakings.is_dusk(table))
    table.place.woken.append(wakings.DUSK)
    table.place.sign, table.place.untold = signs.new_roles(table), {}
    table.label = "Closing everyone’s eyes"


def answer_call(table: Tabletop, targets: Sequence[int], sender: int | None) -> None:
    """No targets is a pass, or all that there is to say to a call with no choice in it."""
    require(table.in_play and not wakings.is_dusk(table))
    waking = wakings.current(table)
    if waking is None:
        raise RefusedError("Every role has been called.")
    call, choice, chooser = waking.call, "", None
    if waking.offers:
        if targets and sender not in dict(waking.offers) and wakings.needs_sender(table, waking):
            raise RefusedError("Tap who carries it out, as well as the victim.")
        able = [seat for seat, offer in waking.offers if set(targets) <= set(offer.targets)]
        seat = sender if sender in waking.seats else (able or waking.seats)[0]
        table.send(engine.Act(seat, call.ability, tuple(targets)))
        choice = f": {table.narrator.everyone(targets) or 'pass'}"
        if targets and len(waking.offers) > 1:
            choice += f", carried out by {table.names[seat]}"
        chooser = seat if targets else None
    if waking.kind == "choose":
        table.place.sign = signs.answer(table, call, chooser)
    table.place.woken.append(waking.key)
    if wakings.current(table) is None:
        table.place.woken.append(wakings.ALL_CALLED)
    table.label = f"Calling the {call.title}{choice}"


def end(table: Tabletop) -> None:
    require(table.in_play and table.state.phase.kind == "night")
    require(not wakings.is_dusk(table) and wakings.current(table) is None)
    ended = table.state.phase
    table.send(engine.Expire())
    table.place.report = reports.report(table, "Dawn", ended)
    table.label = f"Ending {ended.title}"


def move_call(table: Tabletop, call_id: str, *, earlier: bool) -> None:
    require(table.in_play and wakings.is_dusk(table))
    order = [call.id for call in wakings.calls(table)]
    require(call_id in order)
    place = order.index(call_id)
    order.insert(max(0, place + (-1 if earlier else 1)), order.pop(place))
    if faults := engine.call_order_faults(table.state, order):
        raise RefusedError(*faults)
    # Roles that are not called tonight keep the order that the host gave them before.
    table.game.call_order = order + [id_ for id_ in table.game.call_order if id_ not in order]
