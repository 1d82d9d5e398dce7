"""Orders that the host rules: the nights that are held for them, and word of them to the hosts."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.urls import reverse

from games.access import Viewer
from games.core import hooks, notices
from games.core.dawn import EVERY_NIGHT
from games.core.host_tasks import HostTask
from games.core.locked_game import LockedGame
from games.core.steps import attempt, store_step
from games.core.timekeeping import schedule_of
from games.models import Schedule
from games.table import Table
from rules_engine import HoldDusk, events
from rules_engine.abilities import ABILITIES
from rules_engine.abilities.ruled import how_ruled
from rules_engine.game.state import Referral
from rules_engine.offers import sent_order
from rules_engine.referrals import is_waiting, referrals
from rules_engine.rules.roles import Power
from rules_engine.rules.short_days import within_reason
from rules_engine.text.referrals import fate_text, order_text
from rules_engine.text.words import counted

HELD_FROM_NOW = (
    "You will rule on its orders, so every dawn is held from now on. Players will see the wait, but"
    " not its reason."
)
_UNRULED = (
    "Nobody hosts this practice game, so a power that the host rules does nothing here, and a role"
    " with a goal in the host's words wins with its side."
)


def standing(table: Table) -> list[Referral]:
    """Without those that would be drawn for a player who still has time to send one."""
    state = table.state
    return [
        each
        for each in referrals(state)
        if table.game.result_held
        or each in state.referrals
        or sent_order(state, each.order.seat, each.order.ability)
    ]


def hold_every_night(locked: LockedGame) -> None:
    """Whether or not an order waits, so that a hold says nothing of one. A host can undo this."""
    if locked.state.house.rounds:
        # A hammer can end a round, and only the hold at dusk comes after one.
        hours = (schedule_of(locked.game) or Schedule()).hold_hours
        hold = HoldDusk(within_reason(locked.state.house, hours))
        store_step(locked, hold, attempt(locked, hold))
    else:
        Schedule.objects.update_or_create(game=locked.game, defaults={"hold": EVERY_NIGHT})


def needs_holds(table: Table, powers: Iterable[Power | None]) -> bool:
    """Whether handing out these powers calls for a hold that the game does not have yet."""
    state = table.state
    ruled = (power for power in powers if power and power.ruled and not power.by_day)
    if state.house.nightless or all(ABILITIES[power.ability].timing == "day" for power in ruled):
        return False
    if state.house.rounds:
        return not state.dusk_hours
    return (schedule_of(table.game) or Schedule()).hold != EVERY_NIGHT


def follow_deal(locked: LockedGame, events: Sequence[events.Event], **_: Any) -> None:
    """Goes by every role that the setup can deal, so that a hold says nothing of the deal."""
    rules = locked.state.rules
    if not _is_deal(events):
        return
    if rules.options.leaderless:
        has_goals = any(role.goal for role in rules.roles.values())
        if locked.game.practice and (rules.has_ruled_powers or has_goals):
            notices.announce(locked, "", _UNRULED)
    # The schedule outlasts a redeal, but a hold at dusk goes with the old state.
    elif rules.has_ruled_powers and (rules.options.rounds or not locked.game.redealt):
        hold_every_night(locked)


def _is_deal(happened: Sequence[events.Event]) -> bool:
    return any(isinstance(event, events.Dealt) for event in happened)


def follow_step(locked: LockedGame, events: Sequence[events.Event], **_: Any) -> None:
    if locked.game.running and locked.state.rules.has_ruled_powers:
        _report_sent(locked, events)
        _report_left(locked, events)
        if locked.state.phase.has_orders and _holds_dusk(events):
            follow_hold(locked)


def _holds_dusk(happened: Sequence[events.Event]) -> bool:
    return any(isinstance(event, events.DuskHeld) for event in happened)


def _report_sent(locked: LockedGame, happened: Sequence[events.Event]) -> None:
    state = locked.state
    orders = (event.order for event in happened if isinstance(event, events.Ordered))
    if sent := {(o.seat, o.ability) for o in orders if o.targets and how_ruled(state, o)}:
        tonight = (each for each in referrals(state) if each not in state.referrals)
        fresh = [each for each in tonight if (each.order.seat, each.order.ability) in sent]
        _tell_hosts(locked, "An order waits for your ruling.", fresh)


def _report_left(locked: LockedGame, happened: Sequence[events.Event]) -> None:
    referred = [event for event in happened if isinstance(event, events.Referred)]
    by_day = (event.referral for event in referred if not event.referral.phase.has_orders)
    _tell_hosts(locked, "There is news of an order.", [e for e in by_day if e.outcome != "made"])
    left = [event.referral for event in referred if event.waits]
    if left and left[0].phase.has_orders:
        text = (
            f"{left[0].phase.title} has ended with no ruling on {counted(len(left), 'order')}."
            " Nothing came of that, and nobody was told. You can still answer."
        )
        _tell_hosts(locked, text, left)
    else:
        _tell_hosts(locked, "An order waits for your ruling.", left)


def follow_hold(locked: LockedGame, **_: Any) -> None:
    """Now that the orders have closed, what became of each is certain."""
    state = locked.state
    tonight = [each for each in referrals(state) if each.phase == state.phase]
    waiting = sum(is_waiting(state, each) for each in tonight)
    text = f"Orders have closed. Still waiting for your ruling: {waiting or 'none'}."
    _tell_hosts(locked, text, tonight)


def _tell_hosts(locked: LockedGame, text: str, about: Sequence[Referral]) -> None:
    if about:
        secret = " ".join([text, *(_words(locked, each) for each in about)])
        hooks.needs_host.send(None, locked=locked, text=text, secret=secret, moderators_only=True)


def _words(table: Table, referral: Referral) -> str:
    settled = table.game.result_held or referral in table.state.referrals
    fate = fate_text(table.narrator, referral, settled=settled)
    return f"{order_text(table.narrator, referral)} {fate}".strip()


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if not (viewer.moderates and viewer.game.running):
        return []
    table, state = viewer.table, viewer.table.state
    url, found = reverse("host_orders", args=[viewer.game.slug]), []
    for each in standing(table):
        if is_waiting(state, each):
            late = each.phase != state.phase
            when = f"{each.phase.title} has ended with no ruling on" if late else "You rule on"
            found.append(HostTask(f"{when} {_words(table, each)}", url, "Rule on it", urgent=True))
        elif each.outcome != "made":
            found.append(HostTask(_words(table, each), url, "See it"))
    return found
