"""The moves of a day: hands, the count, and abilities."""

from collections.abc import Collection, Sequence

import rules_engine as engine
from games.table_mode import reports, wakings
from games.table_mode.tabletop import Tabletop, require
from rules_engine.ballots import Ballot
from rules_engine.moments import is_one_vote
from rules_engine.offers import Offer
from rules_engine.text.voting import voting_title


def is_open(table: Tabletop) -> bool:
    return table.in_play and not wakings.is_dark(table)


def is_counting(table: Tabletop) -> bool:
    return is_open(table) and table.state.phase.has_votes and not table.state.tied


def ballots(table: Tabletop) -> dict[int, Ballot]:
    seats = range(len(table.names))
    return {seat: b for seat in seats if (b := engine.options(table.state, seat).ballot)}


def candidates(open_ballots: dict[int, Ballot]) -> list[int | None]:
    named = {target for ballot in open_ballots.values() for target in ballot.candidates}
    return sorted(named, key=lambda target: (target is None, target))


def abilities(table: Tabletop) -> dict[str, dict[int, Offer]]:
    """Each ability that can be used by day, with those who may use it."""
    found: dict[str, dict[int, Offer]] = {}
    for seat in range(len(table.names)):
        for offer in engine.options(table.state, seat).offers:
            if offer.timing in ("day", "house"):
                found.setdefault(offer.ability, {})[seat] = offer
    return found


def note_hands(table: Tabletop, candidate: int | None, voters: Collection[int]) -> None:
    """All the hands for one candidate. A voter who was counted for another is moved."""
    require(is_open(table) and not table.state.tied)
    others = {seat: to for seat, to in table.place.hands.items() if to != candidate}
    table.place.hands = others | dict.fromkeys(voters, candidate)
    drop_void_hands(table)


def close(table: Tabletop) -> None:
    """The count is done, or a day without a vote is over."""
    require(is_open(table))
    state, hands = table.state, table.place.hands
    if not state.tied:
        for seat, _ in state.votes:
            if seat not in hands:
                table.send(engine.Unvote(seat))
        for seat, target in sorted(hands.items()):
            table.send(engine.Vote(seat, target))
    table.send(engine.Expire())
    _report_vote(table, state)


def break_tie(table: Tabletop, candidate: int | None) -> None:
    state = table.state
    require(is_open(table) and state.tied and ballots(table))
    table.send(engine.Vote(next(iter(ballots(table))), candidate))
    _report_vote(table, state)
    table.label = f"Breaking the tie: {table.narrator.candidate(candidate)}"


def use(table: Tabletop, seat: int, ability: str, targets: Sequence[int]) -> None:
    require(is_open(table))
    users, phase = abilities(table).get(ability, {}), table.state.phase
    require(seat in users)
    table.send(engine.Act(seat, ability, tuple(targets)))
    drop_void_hands(table)
    title, chosen = users[seat].label, table.narrator.everyone(targets)
    table.label = f"{title}: {table.names[seat]}{f' chose {chosen}' if chosen else ''}"
    table.place.report = reports.report(table, title, phase)


def may_remove(table: Tabletop) -> bool:
    """Not between a night's calls, whose answers could rest on the leaver's order."""
    if not table.in_play or is_one_vote(table.state.house):
        return False
    return wakings.is_dusk(table) or not wakings.is_dark(table)


def remove(table: Tabletop, seat: int) -> None:
    """A player has had to leave. That is no offence, so they still share their side's win."""
    require(may_remove(table) and seat in table.state.living)
    phase = table.state.phase
    table.send(engine.Modkill(seat, may_win=True))
    drop_void_hands(table)
    table.label = f"Removing {table.names[seat]}"
    table.place.report = reports.report(table, "A player leaves", phase, eyes_open=True)


def call_draw(table: Tabletop) -> None:
    require(table.place.stage == "play")
    table.send(engine.CallDraw())
    table.label, table.place.report, table.place.sign = "Calling a draw", None, None


def read_on(table: Tabletop) -> None:
    """Not a step of its own, so that one undo takes back the move that was reported."""
    table.place.report = table.place.sign = None


def _report_vote(table: Tabletop, before: engine.State) -> None:
    # Last words keep the votes already cast. Any other vote starts with all hands down.
    table.place.hands = {} if table.state.tied else dict(table.state.votes)
    if before.phase.has_votes:
        title = voting_title(before)
        table.label = f"Closing the {title.lower()}"
        if closed := [e for e in table.events if isinstance(e, engine.events.VotingClosed)]:
            table.label += f": {reports.totals(table, closed[0]) or 'no hands'}"
        table.place.report = reports.report(table, title, before.phase)
    else:
        table.label = f"Ending {before.phase.title}"


def drop_void_hands(table: Tabletop) -> None:
    allowed = ballots(table)
    table.place.hands = {
        seat: target
        for seat, target in table.place.hands.items()
        if seat in allowed and target in allowed[seat].candidates
    }
