"""What becomes of an order that the host rules.

Its player sends it under one ability, which may be the library's. For the night it is put under a
stand-in, which is blocked, moved and seen as the setup says, and does only what the host answers.
"""

from dataclasses import replace

from rules_engine.abilities.base import ABILITIES, BLOCKED, MAKERS, Ability, Investigation
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.effects import Attack, Effect, Effects, Inform, Kill, Protect, Spare
from rules_engine.game.state import NOTE, Answer, Deed, Order, Referral, Result, State, as_ordered
from rules_engine.game.step import Step
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Ruled
from rules_engine.rules.ruleset import Ruleset

_STAGES = {"killing": "attack", "protective": "protect"}


def how_ruled(state: State, order: Order) -> Ruled | None:
    """None for an order that the engine carries out by itself."""
    power = state.seats[order.seat].power(order.ability)
    return power.ruled if power else None


def for_the_night(state: State, order: Order) -> Order:
    if not (ruled := how_ruled(state, order)):
        return order
    return replace(order, ability=f"ruled_{ruled.kind}_{int(ruled.visits)}:{order.ability}")


def result_of(answer: Answer) -> Result:
    """About the target that was sent, as an automatic power's is."""
    return Result(NOTE, answer.referral.order.target, answer.referral.phase, answer.text)


def refer_now(step: Step, order: Order, ruled: Ruled) -> None:
    """By day nothing can block or move it."""
    step.emit(events.Ordered(only(order.seat), order))
    _leave_waiting(step, Referral(order, step.state.phase, "made", order.targets, ruled))


def _leave_waiting(step: Step, referral: Referral) -> None:
    step.state.referrals += (referral,)
    step.emit(events.Referred(HOSTS, referral, waits=True))


class StandIn(Ability):
    # What its player sees.
    face: Ability
    visits: bool

    def label_in(self, rules: Ruleset) -> str:
        return self.face.label_in(rules)

    def verb_in(self, rules: Ruleset) -> str:
        return self.face.verb_in(rules)

    def visited(self, order: Order) -> tuple[int, ...]:
        return self.face.visited(order) if self.visits else ()

    def act(self, night: Night, order: Order) -> Effects:
        visited = self.visited(order)
        for seat in visited or [order.seat]:
            night.step.trace("by_hand" if visited else "by_hand_alone", seat, order.seat)
        answer = _answer(night, order)
        return [_effect(night, order, deed) for deed in (answer.deeds if answer else ())]

    def fail(self, night: Night, order: Order) -> Effects:
        answer, state = _answer(night, order), night.state
        if answer and answer.text:
            return ()
        if isinstance(self.face, Investigation):
            return self.face.fail(night, order)
        # A look-alike is as silent as the ability that it passes for.
        told = self.kind == "investigative" and self.face.kind is None
        if told and state.house.block_feedback and not night.only_robbed(order.seat):
            result = Result(self.face.id, night.as_sent(order).target, state.phase, BLOCKED)
            return [Inform(order.seat, result)]
        return ()

    def at_dawn(self, night: Night, order: Order) -> Effects:
        referral, answer = _referral(night, order), _answer(night, order)
        if referral.outcome == "made" and not answer:
            _leave_waiting(night.step, referral)
        else:
            night.step.emit(events.Referred(HOSTS, referral, waits=False))
        if answer and answer.text:
            yield Inform(order.seat, result_of(answer))


def _referral(night: Night, order: Order) -> Referral:
    sent = replace(night.as_sent(order), ability=as_ordered(order.ability), advance=False)
    # As the night began, since a role can change in the course of it.
    ruled = night.ruled[sent.seat, sent.ability]
    return Referral(sent, night.state.phase, night.outcomes[order], order.targets, ruled)


def _answer(night: Night, order: Order) -> Answer | None:
    """Only one that was given for the order as it has turned out."""
    referral = _referral(night, order)
    return next((answer for answer in night.state.answers if answer.referral == referral), None)


def _effect(night: Night, order: Order, deed: Deed) -> Effect:
    by = (order.seat,)
    match deed.kind:
        case "attack":
            return Attack(deed.seat, by, unstoppable=order in night.forced)
        case "kill":
            return Kill(deed.seat, "attack", by)
        case "protect":
            return Protect(deed.seat, by)
        case "spare":
            return Spare(deed.seat, by)


def _make(id_: str) -> Ability:
    _, kind, visits = id_.partition(":")[0].split("_")
    face = ABILITIES[as_ordered(id_)]
    return StandIn().but(
        id=id_,
        face=face,
        kind=kind,
        visits=visits == "1",
        stage=_STAGES.get(kind, "inspect"),
        picks=face.picks,
        on_self=face.on_self,
        joiner=face.joiner,
    )


MAKERS["ruled"] = _make
