"""Keeps the tally whenever it changes. It is the spectator's, so a snapshot holds no secret."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from django.db.models import Subquery

import rules_engine
from games.access import THREAD
from games.core.locked_game import LockedGame
from games.models import Post, Room, Vote
from games.reading.models import Snapshot
from rules_engine import Onlooker
from rules_engine.ballots import wagons
from rules_engine.game.events import Died, Event, Unvoted, Voted, VotingClosed
from rules_engine.views import Tally


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    """Under the game's lock, once the step's notices are in the thread."""
    public = [event for event in events if event.audience.public]
    tally = rules_engine.view(locked.state, Onlooker.SPECTATOR).tally
    last = Snapshot.objects.filter(game=locked.game).last()
    closing = next((event for event in public if isinstance(event, VotingClosed)), None)
    # Whoever the vote itself kills dies after it has closed, and keeps their wagon.
    before_closing = takewhile(lambda event: event is not closing, public)
    died = [event.seat for event in before_closing if isinstance(event, Died)]

    same_phase = last is not None and last.phase_id == locked.game.phase_id
    if last and not last.closed and (closing or tally is None or not same_phase):
        last = _close(locked, last, closing, died, _cause(locked, public))
    if tally and same_phase:
        _keep(locked, last, tally, [] if closing else died)
    elif tally:
        _keep(locked, None, tally, [])


def _keep(locked: LockedGame, last: Snapshot | None, tally: Tally, died: list[int]) -> None:
    now = Snapshot(
        game=locked.game,
        phase_id=locked.game.phase_id,
        title="" if tally.voting == "single" else tally.title,
        wagons=[[wagon.target, list(wagon.voters), wagon.weight] for wagon in tally.wagons],
        not_voting=list(tally.not_voting),
        majority=tally.majority,
        hammer=tally.hammer,
        # A tie or a held dusk stays on show, but takes no more votes.
        closed=bool(tally.tied) or tally.held,
        died=died,
    )
    if last and not died and _shown(last) == _shown(now):
        return
    now.poll = last.poll + (last.closed and not now.closed) if last else 1
    now.post_number = _latest_post(locked)
    now.peaks = peaks_after(last.peaks if last and last.poll == now.poll else [], now)
    now.save()


def _close(
    locked: LockedGame,
    last: Snapshot,
    closing: VotingClosed | None,
    died: list[int],
    post_number: int,
) -> Snapshot:
    """The final count, which no view shows: the step that ends a vote also clears it."""
    standing = [(voter, target) for target, voters, _ in last.wagons for voter in voters]
    votes = closing.votes if closing else [v for v in standing if not set(v) & set(died)]
    final = wagons(votes, closing.weights) if closing else wagons(votes)
    everyone = {*last.not_voting, *(voter for voter, _ in standing)} - set(died)
    closed = Snapshot(
        game=locked.game,
        phase_id=last.phase_id,
        poll=last.poll,
        post_number=post_number,
        wagons=[[wagon.target, list(wagon.voters), wagon.weight] for wagon in final],
        not_voting=sorted(everyone - {voter for voter, _ in votes}),
        # A death can lower the majority and so close the vote, all in one step.
        majority=len(everyone) // 2 + 1 if died and everyone else last.majority,
        hammer=last.hammer,
        closed=True,
        hammered=bool(closing and closing.hammered),
        died=died,
    )
    closed.peaks = peaks_after(last.peaks, closed)
    closed.save()
    return closed


def peaks_after(peaks: list[list[Any]], now: Snapshot) -> list[list[Any]]:
    highest = {peak[0]: peak for peak in peaks}
    for target, _, weight in now.wagons:
        if target not in highest or weight > highest[target][1]:
            highest[target] = [target, weight, now.post_number]
    return list(highest.values())


def _shown(snapshot: Snapshot) -> tuple[object, ...]:
    return snapshot.wagons, snapshot.not_voting, snapshot.majority, snapshot.hammer, snapshot.closed


def _cause(locked: LockedGame, public: Sequence[Event]) -> int:
    """The post that closed a vote: the hammer itself, or else the notice."""
    if any(isinstance(event, Voted | Unvoted) for event in public) and (
        vote := Vote.objects.filter(phase__game=locked.game).last()
    ):
        return vote.post_number
    return _latest_post(locked)


def _latest_post(locked: LockedGame) -> int:
    if numbers := [p.number for p in locked.posted if p.room.key == THREAD and p.tone != "end"]:
        return numbers[-1]
    # Not a join, for which the database would sort the whole thread.
    thread = Room.objects.filter(game=locked.game, key=THREAD).values("pk")[:1]
    # The reveal at the end follows the notice that tells what happened.
    posts = Post.objects.filter(room=Subquery(thread)).exclude(tone="end")
    return posts.values_list("number", flat=True).last() or 0
