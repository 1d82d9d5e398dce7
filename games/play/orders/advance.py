"""Advance orders: a player's changes to them, and their sending when night falls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from games.access import line_key
from games.core import notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt, store_step
from games.models import AdvanceOrder, Player
from games.play.activity.prods import tell_player
from games.play.orders import advance_plans
from rules_engine.abilities import ABILITIES
from rules_engine.advance.facts import Facts, public_facts
from rules_engine.advance.judging import judge
from rules_engine.advance.plans import (
    MAX_LINES,
    Choice,
    Line,
    Plan,
    coming_offers,
    load_plan,
    save_plan,
)
from rules_engine.game.events import Event, PhaseBegan
from rules_engine.offers import night_offers
from rules_engine.saves import load_event
from rules_engine.text.advance import unsent_text, verdict_lines

_CHANGED = "Those orders have changed since that page was drawn. Here they are as they stand."


def add_line(move: Move, night: str, ability: str, line: Line) -> None:
    def add(plan: Plan) -> Plan:
        if line in plan.lines:
            raise RefusedError("You already have that line.")
        if len(plan.lines) >= MAX_LINES:
            raise RefusedError(f"A list holds up to {MAX_LINES} lines. Remove one first.")
        return replace(plan, lines=(*plan.lines, line))

    change(move, night, ability, add)


def set_default(move: Move, night: str, ability: str, choice: Choice | None) -> None:
    change(move, night, ability, lambda plan: replace(plan, default=choice))


def move_line(move: Move, night: str, ability: str, seen: str, number: int, to: int | None) -> None:
    """Lines are counted from 1, and `to` None removes one. `seen` is the plan's fingerprint."""

    def shift(plan: Plan) -> Plan:
        lines = list(plan.lines)
        if advance_plans.fingerprint(plan) != seen or not 1 <= number <= len(lines):
            raise RefusedError(_CHANGED)
        line = lines.pop(number - 1)
        if to is not None:
            lines.insert(max(to, 1) - 1, line)
        return replace(plan, lines=tuple(lines))

    change(move, night, ability, shift)


def repeat(move: Move, night: str, ability: str, earlier: Plan) -> None:
    def copy(plan: Plan) -> Plan:
        if plan:
            raise RefusedError(_CHANGED)
        return earlier

    change(move, night, ability, copy)


def change(move: Move, night: str, ability: str, edit: Callable[[Plan], Plan]) -> None:
    """Nothing is pushed or posted, so nobody else can tell that a seat has advance orders."""
    with writing(move) as locked:
        player = locked.viewer.player
        if player is None or not advance_plans.may_leave_orders(locked.viewer):
            raise RefusedError("You cannot leave advance orders now.")
        ahead = advance_plans.night_ahead(locked)
        if night != str(ahead):
            raise RefusedError("Too late: that night has begun. Send or change your order instead.")
        if not any(offer.ability == ability for offer in coming_offers(locked.state, player.seat)):
            raise RefusedError(f"You have no such ability for {ahead.title}.")
        plan = edit(advance_plans.plans_of(player, ahead).get(ability, Plan()))
        which = {"player": player, "night": night, "ability": ability}
        AdvanceOrder.objects.filter(**which).delete()
        if plan:
            AdvanceOrder.objects.create(**which, plan=save_plan(plan), saved_at=locked.now)
        details = {"seat": player.seat, "night": night, "ability": ability, "plan": save_plan(plan)}
        locked.log({"type": "AdvanceOrder", **details})


def send_at_dusk(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    """In the order of their saving, so that a team's latest word on the kill is its last order."""
    if not (_night_fell(events) and locked.state.house.advance_orders):
        return
    waiting = AdvanceOrder.objects.filter(
        player__game=locked.game, player__alive=True, night=str(locked.state.phase)
    )
    rows = list(waiting.select_related("player").order_by("saved_at", "player__seat", "ability"))
    if not rows:
        return
    facts = _facts(locked)
    told: dict[int, list[str]] = {}
    # Whoever ended the day did not send these.
    mover, locked.user = locked.user, None
    for row in rows:
        seat, ability = row.player.seat, ABILITIES[row.ability]
        verdict = judge(locked.state, seat, row.ability, load_plan(row.plan), facts)
        if verdict.act:
            store_step(locked, verdict.act, attempt(locked, verdict.act))
        label = ability.label_in(locked.state.rules)
        lines = verdict_lines(verdict, label, locked.names, ability)
        if not (verdict.act or verdict.bar):
            offer = next(o for o in night_offers(locked.state, seat) if o.ability == ability.id)
            lines.append(unsent_text(locked.state.house, offer))
        told.setdefault(seat, []).extend(lines)
    locked.user = mover
    for seat, lines in sorted(told.items()):
        heading = f"Your advance orders for {locked.state.phase.title}"
        notices.tell(locked, line_key(seat), heading, [*lines, _what_now(locked)])


def tell_newcomer(locked: LockedGame, player: Player, newcomer: int | None, **_: Any) -> None:
    """They stand, like the seat's other orders, but must not be sent behind its player's back."""
    if not (newcomer and AdvanceOrder.objects.filter(player=player).exists()):
        return
    if advance_plans.plans_of(player, night := advance_plans.night_ahead(locked)):
        text = (
            f"This seat's last player left advance orders for {night.title}. They will be sent"
            " unless you change them, under Advance orders."
        )
        tell_player(locked, player, "Advance orders", text, "Your seat has advance orders.")


def forget(locked: LockedGame, **_: Any) -> None:
    """After a redeal, they would be another role's."""
    AdvanceOrder.objects.filter(player__game=locked.game).delete()


def _night_fell(happened: Sequence[Event]) -> bool:
    return any(isinstance(e, PhaseBegan) and e.phase.has_orders for e in happened)


def _facts(locked: LockedGame) -> Facts:
    day = []
    if ended := locked.game.phases.exclude(ended_at=None).defer("last_state").last():
        # By name, since a phase that was reopened has more than one row.
        log = locked.game.log.filter(phase__kind=ended.kind, phase__number=ended.number)
        saved = (event for entry in log.values_list("events", flat=True) for event in entry)
        day = [load_event(e) for e in saved if e["type"] in ("VotingClosed", "Eliminated")]
    return public_facts(locked.state, day, advance_plans.standing_claims(locked))


def _what_now(locked: LockedGame) -> str:
    text = "You can send or change an order until the deadline, as usual."
    if locked.state.house.night_ends == "everyone":
        text += " Towards an early end, you count as ready only once you send it yourself or sleep."
    elif locked.state.house.night_ends == "all_in":
        text += " Towards an early end, an order counts only once you have sent it yourself."
    return text
