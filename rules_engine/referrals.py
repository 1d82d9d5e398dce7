"""The orders that wait for a host's ruling, and the host's answers. For hosts only."""

from dataclasses import replace

from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.abilities.ruled import result_of
from rules_engine.day.elimination import eliminate_as_ruled
from rules_engine.game import events
from rules_engine.game.audience import HOSTS
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Answer, Referral, Result, State
from rules_engine.game.step import Step
from rules_engine.host.checks import refuse_ruling
from rules_engine.night.resolve import resolve_night
from rules_engine.rules.roles import Power


def referrals(state: State) -> list[Referral]:
    """Those left from earlier, then tonight's as they would turn out if dawn came now."""
    return [] if state.ending else [*state.referrals, *_tonight(state)]


def _tonight(state: State) -> list[Referral]:
    # While play waits for a last shot, the night may have been resolved already.
    is_over = state.wait and state.wait.then == "next_phase"
    if is_over or not (state.rules.has_ruled_powers and state.phase.has_orders):
        return []
    rehearsal = _before_the_orders(state)
    resolve_night(rehearsal)
    return [event.referral for event in rehearsal.events if isinstance(event, events.Referred)]


def _before_the_orders(state: State) -> Step:
    """A rehearsal. A round's vote comes first once it has fallen, since it can stop an order."""
    rehearsal = Step(state)
    if state.dusk is not None:
        eliminate_as_ruled(rehearsal, state.dusk)
    return rehearsal


def automatic_result(state: State, referral: Referral) -> Result | None:
    """For a look-alike tonight: what the ability that it passes for would tell its player."""
    seat, ability = referral.order.seat, referral.order.ability
    if not isinstance(ABILITIES[ability], Investigation):
        return None
    rehearsal = _before_the_orders(state)
    held = rehearsal.state.seats[seat]

    def plain(power: Power) -> Power:
        return power.model_copy(update={"ruled": None}) if power.ability == ability else power

    items = (replace(item, power=item.power and plain(item.power)) for item in held.items)
    rehearsal.change(seat, powers=tuple(map(plain, held.powers)), items=tuple(items))
    resolve_night(rehearsal)
    told = rehearsal.state.seats[seat].results[len(held.results) :]
    return next((result for result in told if result.ability == ability), None)


def answer_to(state: State, referral: Referral) -> Answer | None:
    """The last that was given tonight for this seat's power, though the order may have changed."""
    return next((a for a in state.answers if _is_same_use(a.referral, referral)), None)


def is_waiting(state: State, referral: Referral) -> bool:
    """An order that was stopped needs no ruling."""
    answered = any(answer.referral == referral for answer in state.answers)
    return referral.outcome == "made" and not answered


def _is_same_use(one: Referral, other: Referral) -> bool:
    uses = {(each.order.seat, each.order.ability, each.phase) for each in (one, other)}
    return len(uses) == 1


def refuse_answer(state: State, answer: Answer) -> Refusal | None:
    referral = answer.referral
    if referral not in referrals(state):
        return Refusal.ORDER_HAS_CHANGED
    if answer.deeds and referral.outcome != "made":
        return Refusal.NO_EFFECT_NOW
    if referral in state.referrals and answer.deeds:
        ruling = late_ruling(state, answer)
        return refuse_ruling(state, ruling) if ruling else Refusal.ONE_EFFECT
    for deed in answer.deeds:
        if not 0 <= deed.seat < len(state.seats):
            return Refusal.NO_SUCH_SEAT
        if not state.seats[deed.seat].alive:
            return Refusal.TARGET_DEAD
    return None


def late_ruling(state: State, answer: Answer) -> Ruling | None:
    """An order whose turn has passed can have one effect, which is then the host's own."""
    if answer.referral not in state.referrals or len(answer.deeds) != 1:
        return None
    return Ruling(answer.deeds[0].kind, answer.deeds[0].seat)


def give_answer(step: Step, answer: Answer) -> None:
    """Tonight's waits for dawn, and replaces an earlier one. Any other is told at once."""
    state, referral = step.state, answer.referral
    answer = replace(answer, text=answer.text.strip())
    if answer in state.answers:
        return
    step.emit(events.Answered(HOSTS, answer))
    if referral in state.referrals:
        state.referrals = tuple(each for each in state.referrals if each != referral)
        if answer.text:
            step.tell(answer.seat, result_of(answer))
    else:
        others = (a for a in state.answers if not _is_same_use(a.referral, referral))
        state.answers = (*others, answer)
