"""Votes, the hammer, the deadline and ties."""

from collections.abc import Iterable
from typing import Literal

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import (
    counted_votes,
    hammer_applies,
    has_voted,
    is_hidden,
    majority,
    tiebreaker,
    vote_counts,
)
from rules_engine.day.agenda import give_time, open_final_vote, open_voting
from rules_engine.day.at_once import use_at_once
from rules_engine.day.elimination import carry_out_vote, end_day
from rules_engine.day.voters import is_deciding, voters
from rules_engine.day.weights import extra_to_hammer, shown_weights, true_weights
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC, Audience, only
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.moments import variants
from rules_engine.phases import judge

Tied = tuple[int | None, ...]

_SECRET_WEIGHTS = {0: "weighed_nothing", 1: "weighed_once"}


def vote(step: Step, seat: int, target: int | None) -> None:
    state = step.state
    if state.tied:
        step.emit(events.Voted(only(seat), seat, target))
        _break_tie(step, state.tied, target, "last_dead")
    elif (seat, target) not in state.votes:
        state.votes = [vote for vote in state.votes if vote[0] != seat]
        state.votes.append((seat, target))
        step.emit(events.Voted(only(seat) if is_hidden(state) else PUBLIC, seat, target))
        for variant in variants(state.house):
            variant.on_vote(step)
        check_hammer(step)


def unvote(step: Step, seat: int) -> None:
    others = [vote for vote in step.state.votes if vote[0] != seat]
    if others != step.state.votes:
        step.state.votes = others
        step.emit(events.Unvoted(only(seat) if is_hidden(step.state) else PUBLIC, seat))


def act(step: Step, order: Order) -> None:
    state, ability = step.state, ABILITIES[order.ability]
    ends_day, dead_before = ability.ends_day(state, order.seat), state.deaths
    use_at_once(step, order)
    if state.deaths != dead_before and judge(step):
        return
    if ends_day:
        close_voting(step)
        end_day(step, ())
    else:
        check_hammer(step)


def check_hammer(step: Step) -> None:
    state = step.state
    is_open = not (state.tied or state.wait) and state.dusk is None
    if is_open and hammer_applies(state) and (carried := _majorities(state)):
        close_voting(step, hammered=True)
        _condemn(step, _players([max(carried, key=carried.__getitem__)]))


def _counts(state: State) -> dict[int | None, int]:
    """As they really stand."""
    counts = vote_counts(counted_votes(state), true_weights(state))
    return {target: count for target, count in counts.items() if count}


def _majorities(state: State) -> dict[int | None, int]:
    needed = majority(state)
    return {
        target: count
        for target, count in _counts(state).items()
        if count >= max(1, needed + extra_to_hammer(state, target))
    }


def reach_deadline(step: Step) -> None:
    state = step.state
    if state.dusk is not None:
        carry_out_vote(step, state.dusk)
    elif state.tied:
        _draw_among(step, state.tied)
    elif state.voting == "preliminary":
        close_voting(step)
        open_final_vote(step)
    elif is_deciding(state):
        _decide(step)
    else:
        owners = {v.voting[0]: v for v in variants(state.house) if v.voting}
        owners[state.voting].on_deadline(step)


def _decide(step: Step) -> None:
    state = step.state
    if state.house.compulsory_voting:
        candidates = state.runoff or state.arena or state.living
        state.votes += [(seat, seat) for seat in _yet_to_vote(state) if seat in candidates]
    out, tied = _standings(state)
    if tied and _may_extend(state):
        state.extended = True
        step.emit(
            events.DayExtended(PUBLIC, state.house.at_most_a_day(state.house.tie_extension_hours))
        )
        give_time(step, state.house.at_most_a_day(state.house.tie_extension_hours))
        return
    close_voting(step)
    if tied:
        state.condemned = out
        _settle_tie(step, tied)
    else:
        _condemn(step, out)


def _standings(state: State) -> tuple[tuple[int, ...], Tied]:
    """Who is out, most votes first, and who is tied for the places that are left.

    Nobody is out who has fewer votes than "no elimination".
    """
    out = state.condemned if state.runoff else ()
    while len(out) < state.house.eliminations and (most := leaders(state, but=out)):
        if len(most) > 1 and (None in most or len(out) + len(most) > state.house.eliminations):
            return out, most
        if None in most:
            break
        out += _players(most)
    return out, ()


def _players(candidates: Iterable[int | None]) -> tuple[int, ...]:
    return tuple([seat for seat in candidates if seat is not None])


def _condemn(step: Step, seats: tuple[int, ...]) -> None:
    state = step.state
    if state.house.last_words and seats and state.accused is None:
        state.accused = seats[0]
        open_voting(
            step, "last_words", state.house.at_most_a_day(state.house.last_words_hours), seats
        )
    else:
        end_day(step, seats)


def leaders(state: State, but: tuple[int, ...] = ()) -> Tied:
    """In seat order, so that a draw among them does not depend on who voted first."""
    needs_majority = state.house.at_deadline == "nobody" and is_deciding(state)
    counts = _majorities(state) if needs_majority else _counts(state)
    for seat in but:
        counts.pop(seat, None)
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


def close_voting(step: Step, *, hammered: bool = False) -> None:
    state = step.state
    votes = tuple(counted_votes(state))
    audience, shown = _who_sees_the_count(state), shown_weights(state)
    step.emit(events.VotingClosed(audience, votes, hammered, state.voting, shown))
    if state.rules.has_vote_traits or state.secret_weights:
        true, seen = dict(true_weights(state)), dict(shown)
        for seat in state.living:
            weight = true.get(seat, 1)
            if weight != seen.get(seat, 1) and has_voted(state, seat):
                step.trace(_SECRET_WEIGHTS.get(weight, "weighed_more"), seat)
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
        _draw_among(step, tied)


def _draw_among(step: Step, tied: Tied) -> None:
    _break_tie(step, tied, step.draw("tie", tied, count=len(step.state.condemned)), "random")


def _break_tie(
    step: Step, tied: Tied, chosen: int | None, by: Literal["last_dead", "random", "nobody"]
) -> None:
    state = step.state
    step.emit(events.TieBroken(_who_sees_the_count(state), tied, by))
    state.condemned += _players([chosen])
    rest = tuple(candidate for candidate in tied if candidate != chosen)
    if chosen is None or len(state.condemned) == state.house.eliminations:
        end_day(step, state.condemned)
    elif len(rest) == 1:
        end_day(step, state.condemned + _players(rest))
    elif by == "random":
        _draw_among(step, rest)
    else:
        _settle_tie(step, rest)
