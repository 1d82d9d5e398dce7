"""What a host can put right by hand, and all that follows from it."""

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.ballots import has_voted
from rules_engine.day import course as day
from rules_engine.day.voters import refuse_voter
from rules_engine.deaths import bury
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, Audience, only
from rules_engine.game.commands import (
    Act,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Modkill,
    Repair,
    Revive,
    Tell,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import GRACE_CLOCK, NOTE, Clock, Order, Result, State
from rules_engine.game.turn import Death, Turn
from rules_engine.offers import decision_clock, refuse_act, sent_order
from rules_engine.phases import FIRST_DECISION_SHARE, finish


def refuse_repair(state: State, command: Repair) -> Refusal | None:
    seat = state.seats[command.seat]
    if state.house.duel and isinstance(command, Modkill | Revive | ChangeRole):
        return Refusal.NOT_IN_A_DUEL
    match command:
        case Modkill() if seat.modkilled:
            return Refusal.ALREADY_REMOVED
        case Revive() if seat.alive:
            return Refusal.NOT_DEAD
        case ChangeRole(role=role):
            return _refuse_role(state, command.seat, role)
        case CancelVote() if not has_voted(state, command.seat):
            return Refusal.NO_SUCH_VOTE
        case CancelOrder(ability=ability) if not sent_order(state, command.seat, ability):
            return Refusal.NO_SUCH_ORDER
        case Tell(text=text) if not text.strip():
            return Refusal.NOTHING_TO_TELL
    return None


def _refuse_role(state: State, seat: int, role: str) -> Refusal | None:
    rules, held = state.rules, state.seats[seat].role
    if not state.seats[seat].alive:
        return Refusal.TARGET_DEAD
    if role not in rules.roles:
        return Refusal.NO_SUCH_ROLE
    if role == held:
        return Refusal.SAME_ROLE
    if state.house.drug_addict and any(
        rules.is_doctor(each) or rules.roles[each].addict for each in (role, held)
    ):
        return Refusal.ADDICTS_GAME
    return None


def repair(turn: Turn, command: Repair) -> None:
    state, before = turn.state, turn.state.copy()
    match command:
        case Tell(seat, text):
            turn.tell(seat, Result(NOTE, seat, state.phase, text.strip()))
            return
        case Modkill(seat, may_win):
            _modkill(turn, seat, may_win=may_win)
        case Revive(seat):
            _revive(turn, seat)
        case ChangeRole(seat, role):
            _change_role(turn, seat, role)
        case CancelVote(seat):
            day.unvote(turn, seat)
        case CancelOrder(seat, ability):
            state.orders = [o for o in state.orders if (o.seat, o.ability) != (seat, ability)]
    _drop_orders(turn, before)
    state.votes = [vote for vote in state.votes if not refuse_voter(state, vote[0])]
    # `step` starts it again if the night still waits for nobody.
    if GRACE_CLOCK in state.clocks:
        turn.stop_clock(GRACE_CLOCK)
    _carry_on(turn, before)


def _carry_on(turn: Turn, before: State) -> None:
    state = turn.state
    # Before an addict's first dawn there is no killer yet, and that is no win.
    if (ending := find_ending(state)) and not find_ending(before):
        finish(turn, ending)
    elif state.tied and _count_of(state) != _count_of(before):
        # The tie was in a count that no longer holds.
        state.tied = ()
        day.reach_deadline(turn)
    elif state.phase.has_votes:
        day.check_hammer(turn)


def _count_of(state: State) -> object:
    return state.votes, state.blood, state.deaths, [seat.modkilled for seat in state.seats]


def _modkill(turn: Turn, seat: int, *, may_win: bool) -> None:
    state = turn.state
    turn.change(seat, disqualified=True, modkilled=True, keeps_win=may_win)
    turn.emit(events.Modkilled(PUBLIC, seat, may_win))
    _end_afterlife(state, seat)
    if state.seats[seat].alive:
        bury(turn, [Death(seat, "modkill")])


def _end_afterlife(state: State, seat: int) -> None:
    state.victims = tuple(victim for victim in state.victims if victim != seat)
    state.blood = tuple(vote for vote in state.blood if vote[0] != seat)
    if state.mouthpiece == seat:
        state.mouthpiece = None


def _revive(turn: Turn, first: int) -> None:
    """Lovers live and die together, so they also come back together."""
    state, queue = turn.state, [first]
    for seat in queue:
        queue += [partner for partner in state.partners(seat) if partner not in queue]
    for seat in sorted(queue):
        if state.seats[seat].alive:
            continue
        turn.change(seat, alive=True, flip=None, cause=None, died_in=0, said_goodbye=False)
        turn.change(seat, disqualified=False, modkilled=False, keeps_win=False, sat_out=False)
        # Or the poison that killed it would do so again, and its next death would show no flip.
        held = state.seats[seat].conditions
        turn.change(
            seat, conditions=tuple(c for c in held if c.kind not in ("poisoned", "cleaned"))
        )
        if state.house.autokill_days:
            turn.change(seat, spoke_on=state.phase.number)
        state.deaths = tuple(dead for dead in state.deaths if dead != seat)
        _end_afterlife(state, seat)
        turn.emit(events.Revived(PUBLIC, seat))
        _ask_decisions(turn, seat)
    state.lylo = False


def _change_role(turn: Turn, seat: int, role: str) -> None:
    state = turn.state
    left_behind = [mate for mate in state.team(seat) if mate != seat]
    same_gang = state.gang(seat) == state.rules.gangs[role]
    for name in sorted(state.clocks):
        if state.clocks[name].seat == seat:
            turn.stop_clock(name)
    state.orders = [order for order in state.orders if order.seat != seat]
    turn.change(seat, given=role)
    turn.emit(events.Recast(only(seat), seat))
    turn.change_role(seat, role)
    if left_behind and not same_gang:
        turn.emit(events.LeftTeam(only(*left_behind), seat))
    _ask_decisions(turn, seat)


def _ask_decisions(turn: Turn, seat: int) -> None:
    """A first night's choice that this seat has not yet had the chance to make."""
    state, phase = turn.state, turn.state.phase
    if not (phase.has_orders and phase.number == 1):
        return
    made = {use.ability for use in state.seats[seat].uses}
    hours = FIRST_DECISION_SHARE * state.house.hours(phase.kind, phase.number)
    for power in state.role(seat).powers:
        if ABILITIES[power.ability].timing == "first_night" and power.ability not in made:
            clock = Clock(only(seat), seat, power.ability)
            turn.set_clock(decision_clock(seat, power.ability), hours, clock)


def _drop_orders(turn: Turn, before: State) -> None:
    """Those that the repair has made impossible. Their senders are told, and can choose again."""
    state = turn.state
    state.orders = [o for o in state.orders if _is_legal(state, o) or not _is_legal(before, o)]
    for order in before.orders:
        if order not in state.orders and state.seats[order.seat].alive:
            turn.emit(events.OrderCancelled(_who_knew(before, state, order), order))
        elif order not in state.orders and order.ability == GANG_KILL:
            # The team may be counting on a dead member's order.
            told = [seat for seat in _who_knew(before, state, order).seats if seat != order.seat]
            turn.emit(events.OrderCancelled(only(*told), order))


def _is_legal(state: State, order: Order) -> bool:
    act = Act(order.seat, order.ability, order.targets, order.carrier, order.text)
    return not refuse_act(state, act)


def _who_knew(before: State, now: State, order: Order) -> Audience:
    shared = order.ability == GANG_KILL and not before.house.blind_mafia
    seats = before.team(order.seat) if shared else [order.seat]
    return only(*(seat for seat in seats if now.seats[seat].alive))
