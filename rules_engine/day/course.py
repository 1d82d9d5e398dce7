"""Votes, the hammer, the deadline and ties."""

from typing import Literal

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import (
    counted_votes,
    hammer_applies,
    has_voted,
    is_hidden,
    majority,
    majority_against,
    tiebreaker,
    vote_counts,
)
from rules_engine.day.agenda import give_time, open_final_vote, open_main_vote, open_voting
from rules_engine.day.duel import settle_duel
from rules_engine.day.elimination import eliminate
from rules_engine.day.voters import is_deciding, voters
from rules_engine.day.weights import shown_weights, true_weights
from rules_engine.deaths import bury
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC, Audience, only
from rules_engine.game.state import Ending, Order, State
from rules_engine.game.step import Step
from rules_engine.phases import finish

Tied = tuple[int | None, ...]


def vote(step: Step, seat: int, target: int | None) -> None:
    state = step.state
    if state.tied:
        step.emit(events.Voted(only(seat), seat, target))
        _break_tie(step, state.tied, target, "last_dead")
    elif (seat, target) not in state.votes:
        state.votes = [vote for vote in state.votes if vote[0] != seat]
        state.votes.append((seat, target))
        step.emit(events.Voted(only(seat) if is_hidden(state) else PUBLIC, seat, target))
        if state.voting == "duel":
            settle_duel(step)
        else:
            check_hammer(step)


def unvote(step: Step, seat: int) -> None:
    others = [vote for vote in step.state.votes if vote[0] != seat]
    if others != step.state.votes:
        step.state.votes = others
        step.emit(events.Unvoted(only(seat) if is_hidden(step.state) else PUBLIC, seat))


def act(step: Step, order: Order) -> None:
    step.spend(order, made=True)
    effect = ABILITIES[order.ability].use(step, order)
    if effect.deaths:
        bury(step, effect.deaths)
    if effect.deaths and (ending := find_ending(step.state)):
        finish(step, ending)
    elif effect.ends_day:
        _close_voting(step)
        eliminate(step, None)
    else:
        check_hammer(step)


def check_hammer(step: Step) -> None:
    state = step.state
    if state.tied or not hammer_applies(state):
        return
    votes = counted_votes(state) if state.blood else state.votes
    if state.rules.has_vote_traits:
        if carried := _majorities(state):
            _close_voting(step, hammered=True)
            _condemn(step, _first_with_most(carried))
        return
    needed = majority(state)
    if votes and len(votes) + (state.mayor is not None) >= needed:
        counts = vote_counts(votes, state.mayor)
        leading = _first_with_most(counts)
        if counts[leading] >= needed:
            _close_voting(step, hammered=True)
            _condemn(step, leading)


def _first_with_most(counts: dict[int | None, int]) -> int | None:
    return max(counts, key=counts.__getitem__)


def _counts(state: State) -> dict[int | None, int]:
    """As they really stand."""
    counts = vote_counts(counted_votes(state), state.mayor, true_weights(state))
    return {target: count for target, count in counts.items() if count}


def _majorities(state: State) -> dict[int | None, int]:
    return {
        on: count for on, count in _counts(state).items() if count >= majority_against(state, on)
    }


def reach_deadline(step: Step) -> None:
    state = step.state
    if state.tied:
        _break_tie(step, state.tied, step.draw("tie", state.tied), "random")
    elif state.voting == "duel":
        finish(step, Ending("draw"))
    elif state.voting == "election":
        _elect(step)
    elif state.voting == "preliminary":
        _close_voting(step)
        open_final_vote(step)
    else:
        _decide(step)


def _elect(step: Step) -> None:
    leaders = _leaders(step.state)
    _close_voting(step)
    step.state.mayor = leaders[0] if len(leaders) == 1 else None
    step.emit(events.MayorElected(PUBLIC, step.state.mayor))
    open_main_vote(step)


def _decide(step: Step) -> None:
    state = step.state
    if state.house.compulsory_voting:
        candidates = state.runoff or state.living
        state.votes += [(seat, seat) for seat in _yet_to_vote(state) if seat in candidates]
    leaders = _leaders(state)
    if len(leaders) > 1 and _may_extend(state):
        state.extended = True
        step.emit(
            events.DayExtended(PUBLIC, state.house.at_most_a_day(state.house.tie_extension_hours))
        )
        give_time(step, state.house.at_most_a_day(state.house.tie_extension_hours))
        return
    _close_voting(step)
    if len(leaders) > 1:
        _settle_tie(step, leaders)
    else:
        _condemn(step, leaders[0] if leaders else None)


def _condemn(step: Step, seat: int | None) -> None:
    state = step.state
    if state.house.last_words and seat is not None and state.accused is None:
        state.accused = seat
        open_voting(
            step, "last_words", state.house.at_most_a_day(state.house.last_words_hours), (seat,)
        )
    else:
        eliminate(step, seat)


def _leaders(state: State) -> Tied:
    """In seat order, so that a draw among them does not depend on who voted first."""
    needs_majority = state.house.at_deadline == "nobody" and is_deciding(state)
    counts = _majorities(state) if needs_majority else _counts(state)
    most = max(counts.values(), default=0)
    return tuple([target for target in [*state.living, None] if counts.get(target) == most])


def _yet_to_vote(state: State) -> list[int]:
    return [
        seat for seat in voters(state) if state.seats[seat].alive and not has_voted(state, seat)
    ]


def _may_extend(state: State) -> bool:
    house = state.house
    allowed = house.tie == "last_dead" and house.tie_extension_hours > 0
    return allowed and not state.extended and bool(_yet_to_vote(state))


def _who_sees_the_count(state: State) -> Audience:
    return HOSTS if state.house.secret_ballots else PUBLIC


def _close_voting(step: Step, *, hammered: bool = False) -> None:
    state = step.state
    votes = tuple(counted_votes(state))
    audience, shown = _who_sees_the_count(state), shown_weights(state)
    step.emit(events.VotingClosed(audience, votes, hammered, state.voting, state.mayor, shown))
    if state.rules.has_vote_traits:
        for seat, weight in true_weights(state):
            if (seat, weight) not in shown and has_voted(state, seat):
                step.trace("weighed_more" if weight else "weighed_nothing", seat)
        for seat in state.living:
            if (extra := state.role(seat).extra_to_hammer) and seat in dict(votes).values():
                step.trace("loved" if extra > 0 else "hated", seat)


def _settle_tie(step: Step, tied: Tied) -> None:
    state, house = step.state, step.state.house
    if house.tie == "nobody" or state.runoff or (house.nobody_wins_ties and None in tied):
        _break_tie(step, tied, None, "nobody")
    elif house.tie == "runoff":
        state.runoff = tied
        open_voting(step, "runoff", house.at_most_a_day(house.tiebreak_hours), tied)
    elif house.tie == "last_dead" and (asked := tiebreaker(state)) is not None:
        state.tied = tied
        step.emit(events.TiebreakBegan(PUBLIC, tied))
        step.emit(events.TiebreakAsked(only(asked), asked))
        give_time(step, house.at_most_a_day(house.tiebreak_hours))
    else:
        _break_tie(step, tied, step.draw("tie", tied), "random")


def _break_tie(
    step: Step, tied: Tied, chosen: int | None, by: Literal["last_dead", "random", "nobody"]
) -> None:
    step.emit(events.TieBroken(_who_sees_the_count(step.state), tied, by))
    eliminate(step, chosen)
