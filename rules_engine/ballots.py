"""Who may vote for whom now, and how the votes stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules_engine.day.arena import arena
from rules_engine.day.voters import (
    electorate,
    extra_votes,
    is_deciding,
    nominal_electorate,
    refuse_voter,
)
from rules_engine.day.weights import Weights
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import variants
from rules_engine.text.voting import ballot_note, voting_title

Cast = tuple[int, int | None]


@dataclass(frozen=True, slots=True)
class Ballot:
    candidates: tuple[int | None, ...]
    may_unvote: bool
    # Once cast, it cannot be changed.
    final: bool
    tiebreak: bool
    # Nobody else sees it as it is cast, so it must not be made into a post.
    secret: bool = False
    title: str = "Vote"
    note: str = ""
    # The voter's standing choice, if there is one.
    cast: tuple[int | None, ...] = ()
    # Joining another's vote ends the game.
    settles: bool = False


@dataclass(frozen=True, slots=True)
class Wagon:
    target: int | None
    voters: tuple[int, ...]
    # Votes beyond one for each voter: what weights add or take.
    extra: int = 0

    @property
    def weight(self) -> int:
        return len(self.voters) + self.extra


def ballot(state: State, seat: int) -> Ballot | None:
    if _refuse_voter(state, seat):
        return None
    everyone = [*state.living, None]
    lock, hidden = _lock(state), is_hidden(state)
    final = bool(lock or state.tied)
    return Ballot(
        candidates=tuple([on for on in everyone if not _refuse_choice(state, seat, on, lock)]),
        may_unvote=has_voted(state, seat) and not refuse_unvote(state, seat),
        final=final,
        tiebreak=bool(state.tied),
        settles=VOTINGS[state.voting].ends_on_agreement,
        secret=bool(state.tied) or hidden,
        title=voting_title(state),
        note=ballot_note(state, final=final, hidden=hidden),
        cast=() if state.tied else tuple(target for by, target in state.votes if by == seat),
    )


def refuse_vote(state: State, seat: int, target: int | None) -> Refusal | None:
    return _refuse_voter(state, seat) or _refuse_choice(state, seat, target, _lock(state))


def _refuse_choice(
    state: State, seat: int, target: int | None, lock: Refusal | None
) -> Refusal | None:
    if state.tied:
        return None if target in state.tied else Refusal.NOT_TIED
    if lock and has_voted(state, seat) and (seat, target) not in state.votes:
        return lock
    if state.runoff and target not in state.runoff:
        return Refusal.NOT_TIED
    if state.arena and target not in (arena(state) or [target]):
        return Refusal.NOT_IN_ARENA
    voting = VOTINGS[state.voting]
    if target is None:
        if voting.nobody_votes is False:
            return Refusal.MUST_ACT
        return None if voting.nobody_votes or state.house.nobody_votes else Refusal.NO_NOBODY_VOTE
    if not 0 <= target < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if not state.seats[target].alive:
        return Refusal.TARGET_DEAD
    if target == seat and not (state.house.self_votes or voting.self_votes):
        return Refusal.NO_SELF_VOTE
    return None


def refuse_unvote(state: State, seat: int) -> Refusal | None:
    if refusal := _refuse_voter(state, seat):
        return refusal
    if state.tied:
        return Refusal.NOT_TIED
    if not has_voted(state, seat):
        return None
    return _lock(state) or (Refusal.MUST_VOTE if state.house.compulsory_voting else None)


def _refuse_voter(state: State, seat: int) -> Refusal | None:
    if state.ending:
        return Refusal.GAME_OVER
    if state.wait:
        return Refusal.WAITING
    if state.dusk is not None:
        return Refusal.DUSK if state.seats[seat].alive else Refusal.DEAD
    if state.tied and seat == tiebreaker(state):
        return None
    return refuse_voter(state, seat) or (Refusal.VOTING_CLOSED if state.tied else None)


def _lock(state: State) -> Refusal | None:
    if is_sealed(state):
        return Refusal.VOTE_FINAL
    locked = state.lylo and is_deciding(state) and state.voting != "last_words"
    return Refusal.VOTE_LOCKED if locked else None


def tiebreaker(state: State) -> int | None:
    """The last to die, unless they were modkilled or sitting out has shown them the killers."""
    last = state.seats[state.deaths[-1]] if state.deaths else None
    return state.deaths[-1] if last and not (last.sat_out or last.modkilled) else None


def is_sealed(state: State) -> bool:
    return state.voting in ("final", "runoff") and state.house.two_votes


def is_hidden(state: State) -> bool:
    return is_sealed(state) or (
        state.house.secret_ballots and not VOTINGS[state.voting].always_open
    )


def has_voted(state: State, seat: int) -> bool:
    return seat in dict(state.votes)


def majority(state: State) -> int:
    """The one that is applied. It gives away hidden weights, so players see the nominal one."""
    return electorate(state) // 2 + 1


def nominal_majority(state: State) -> int:
    return nominal_electorate(state) // 2 + 1


def hammer_applies(state: State) -> bool:
    house = state.house
    in_time = house.hammer and state.phase.number >= house.hammer_from_day
    return in_time and is_deciding(state) and state.voting != "last_words"


def votes_off_ballot(state: State) -> list[Cast]:
    """They are public, even where the ballots are not."""
    if not (variants(state.house) and is_deciding(state)):
        return []
    votes = extra_votes(state).items()
    only = state.runoff or state.arena
    return [(n, on) for n, on in votes if on is not None and on in (only or [on])]


def counted_votes(state: State) -> list[Cast]:
    return [*votes_off_ballot(state), *state.votes]


def wagons(votes: Iterable[Cast], weights: Weights = ()) -> list[Wagon]:
    """The largest first; among equals, the one that began first."""
    cast = list(votes)
    counts = vote_counts(cast, weights)
    found = []
    for target in sorted(counts, key=counts.__getitem__, reverse=True):
        seats = tuple([voter for voter, on in cast if on == target])
        found.append(Wagon(target, seats, counts[target] - len(seats)))
    return found


def vote_counts(votes: Sequence[Cast], weights: Weights = ()) -> dict[int | None, int]:
    """The weight of each wagon, in the order in which they began."""
    counts: dict[int | None, int] = {}
    weight = dict(weights)
    for voter, target in votes:
        counts[target] = counts.get(target, 0) + weight.get(voter, 1)
    return counts
