"""One act of a host on many seats. It is done to all of them, or to none."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace

from games.access import line_key
from games.core.consent import require_consent
from games.core.lock import Move
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt
from games.play.rulings.consequences import consequences
from games.play.rulings.desk import make_ruling
from games.play.rulings.repairs import carry_out, modkill_seat, repairing
from games.play.thread import new_post, posting, read_marks
from rules_engine import Command, Modkill, Outcome, Ruling, SetEdge, events, would_wait
from rules_engine.game.commands import Edge
from rules_engine.text.words import listed
from rules_engine.variants.thread_attacks import edge_text

_FINAL = "This takes effect at once, and cannot be taken back."


def rule(move: Move, seats: Sequence[int], ruling: Ruling, *, agreed: str | None = None) -> None:
    """The ruling is made on each seat in place of its own."""
    with repairing(move) as locked:
        waits = would_wait(locked.state, ruling)
        last = "Each ruling waits for its moment, and can be taken back." if waits else _FINAL
        changes = _try(locked, seats, lambda seat: [replace(ruling, seat=seat)])
        require_consent([*changes.values(), last], agreed)
        for seat in changes:
            make_ruling(locked, replace(ruling, seat=seat), None)


def modkill(
    move: Move, seats: Sequence[int], *, may_win: bool, reason: str, agreed: str | None = None
) -> None:
    with repairing(move) as locked:
        changes = _try(locked, seats, lambda seat: [Modkill(seat, may_win)])
        require_consent([*changes.values(), _FINAL], agreed)
        for seat in changes:
            modkill_seat(locked, seat, may_win=may_win, reason=reason)


def set_edges(
    move: Move, seats: Sequence[int], edges: dict[Edge, int], *, agreed: str | None = None
) -> None:
    def commands(seat: int) -> list[Command]:
        return [SetEdge(seat, edge, amount) for edge, amount in edges.items()]

    with repairing(move, early=True) as locked:
        changed = list(_try(locked, seats, commands))
        given = listed(edge_text(edge, amount) for edge, amount in edges.items())
        lines = [
            f"{locked.narrator.everyone(changed)} will have {given}.",
            "A player is told only of a change to their shots.",
        ]
        require_consent(lines, agreed)
        trial, happened = copy(locked), list[events.Event]()
        for seat in changed:
            for command in commands(seat):
                outcome = attempt(trial, command)
                trial.state = outcome.state
                happened += outcome.events
                if words := " ".join(map(locked.narrator.tell, outcome.events)):
                    locked.log_host_act("GiveEdge", words, seat=seat)
        # As one step: storing a hundred would hold up the whole table for seconds.
        carry_out(locked, {"type": "SetEdges"}, Outcome(trial.state, happened))
        read_marks.pass_own_mailing(move.user, locked.posted)


def message(move: Move, seats: Sequence[int], text: str) -> None:
    """Each gets it on their own line, with no sign of who else did."""
    ahead = new_post.parse_ahead(move.game_id, move.user, line_key(seats[0]), text)
    with repairing(move, early=True) as locked:
        _require_seats(locked, seats)
        draft = new_post.read(locked.viewer, line_key(seats[0]), text, ahead=ahead)
        for seat in seats:
            posting.publish(locked, line_key(seat), draft)
        read_marks.pass_own_mailing(move.user, locked.posted)


def _try(
    locked: LockedGame,
    seats: Sequence[int],
    commands: Callable[[int], Sequence[Command]],
) -> dict[int, str]:
    """Tries it all in the engine. Returns each seat that it would change, and how."""
    _require_seats(locked, seats)
    trial, changes = copy(locked), {}
    for seat in seats:
        said = []
        for command in commands(seat):
            try:
                outcome = attempt(trial, command)
            except RefusedError as refusal:
                raise RefusedError(f"Nothing was done. {locked.names[seat]}: {refusal}") from None
            if seat != seats[-1] and any(map(_ends_the_phase, outcome.events)):
                raise RefusedError(
                    f"Nothing was done. Once it reached {locked.names[seat]}, that would end"
                    f" {locked.state.phase.title} or its vote, with other seats still to go."
                    " Take the seats in smaller groups, in the order that you want."
                )
            said += consequences(trial, outcome) if outcome.events else []
            trial.state = outcome.state
        if said:
            changes[seat] = " ".join(said)
    if not changes:
        raise RefusedError("That would change nothing.")
    return changes


def _ends_the_phase(event: events.Event) -> bool:
    return isinstance(event, events.VotingClosed | events.PhaseBegan | events.GameEnded)


def _require_seats(locked: LockedGame, seats: Sequence[int]) -> None:
    if not all(0 <= seat < len(locked.players) for seat in seats):
        raise RefusedError("There is no such player in this game.")
