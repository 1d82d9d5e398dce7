"""Who may vote for whom now, and how the votes stand."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State


@dataclass(frozen=True, slots=True)
class Ballot:
    candidates: tuple[int | None, ...]
    may_unvote: bool
    # Once cast, it cannot be changed.
    final: bool
    tiebreak: bool


@dataclass(frozen=True, slots=True)
class Wagon:
    target: int | None
    voters: tuple[int, ...]


def ballot(state: State, seat: int) -> Ballot | None:
    if _refuse_voter(state, seat):
        return None
    everyone = [*state.living, None]
    return Ballot(
        candidates=tuple(target for target in everyone if not refuse_vote(state, seat, target)),
        may_unvote=has_voted(state, seat) and not refuse_unvote(state, seat),
        final=state.lylo or bool(state.tied),
        tiebreak=bool(state.tied),
    )


def refuse_vote(state: State, seat: int, target: int | None) -> Refusal | None:
    if refusal := _refuse_voter(state, seat):
        return refusal
    if state.tied:
        return None if target in state.tied else Refusal.NOT_TIED
    if state.lylo and has_voted(state, seat) and (seat, target) not in state.votes:
        return Refusal.VOTE_LOCKED
    if target is None:
        return None if state.house.nobody_votes else Refusal.NO_NOBODY_VOTE
    if not 0 <= target < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if not state.seats[target].alive:
        return Refusal.TARGET_DEAD
    return Refusal.NO_SELF_VOTE if target == seat and not state.house.self_votes else None


def refuse_unvote(state: State, seat: int) -> Refusal | None:
    if refusal := _refuse_voter(state, seat):
        return refusal
    if state.tied:
        return Refusal.NOT_TIED
    return Refusal.VOTE_LOCKED if state.lylo and has_voted(state, seat) else None


def _refuse_voter(state: State, seat: int) -> Refusal | None:
    if state.ending:
        return Refusal.GAME_OVER
    if state.tied and seat == state.deaths[-1]:
        return None
    if not state.seats[seat].alive:
        return Refusal.DEAD
    if state.phase.kind != "day":
        return Refusal.NOT_DAY
    return Refusal.VOTING_CLOSED if state.tied else None


def has_voted(state: State, seat: int) -> bool:
    return any(voter == seat for voter, _ in state.votes)


def majority(state: State) -> int:
    return (len(state.seats) - len(state.deaths)) // 2 + 1


def hammer_applies(state: State) -> bool:
    return state.house.hammer and state.phase.number >= state.house.hammer_from_day


def wagons(votes: Iterable[tuple[int, int | None]]) -> list[Wagon]:
    """The largest first; among equals, the one that began first."""
    voters: dict[int | None, list[int]] = {}
    for voter, target in votes:
        voters.setdefault(target, []).append(voter)
    found = [Wagon(target, tuple(seats)) for target, seats in voters.items()]
    return sorted(found, key=lambda wagon: -len(wagon.voters))
