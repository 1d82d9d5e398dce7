"""From what a voter typed or picked to a command, asking rather than guessing."""

from games import markup
from games.actions.refusals import QuestionError, RefusedError
from games.actions.write import Write
from rules_engine import Outcome, Unvote, Vote, events
from rules_engine.ballots import ballot
from rules_engine.names import resolve_vote

NOBODY = "nobody"
UNVOTE = "unvote"


def own_seat(write: Write) -> int:
    if write.viewer.player is None:
        raise RefusedError("You have no seat in this game.")
    return write.viewer.player.seat


def choice_of(target: int | None) -> str:
    return NOBODY if target is None else str(target)


def seat_from(choice: str) -> int:
    if not (choice.isascii() and choice.isdecimal() and len(choice) < 4):
        raise RefusedError("Choose a player first.")
    return int(choice)


def chosen_vote(seat: int, choice: str) -> Vote | Unvote:
    if choice == UNVOTE:
        return Unvote(seat)
    return Vote(seat, None if choice == NOBODY else seat_from(choice))


def read_vote(write: Write, typed: markup.Command, choice: str) -> tuple[Vote | Unvote, Outcome]:
    seat = own_seat(write)
    if typed.kind == "unvote" or choice:
        command = chosen_vote(seat, UNVOTE if typed.kind == "unvote" else choice)
        return command, write.attempt(command)

    living = {player.name: player.seat for player in write.players if player.alive}
    out_of_play = [player.name for player in write.players if not player.alive]
    out_of_play += [host.user.username for host in write.hosts if host.user.username not in living]
    match = resolve_vote(typed.text, list(living), out_of_play=out_of_play)
    shown = typed.text[:60]
    if match.kind == "ambiguous":
        question = f"Whom do you mean by “{shown}”? Nothing is posted yet."
        raise QuestionError(question, _choices(write, [living[name] for name in match.candidates]))
    if match.kind == "unknown":
        offered = ballot(write.state, seat)
        question = f"No living player is called “{shown}”, so nothing is posted yet."
        raise QuestionError(question, _choices(write, list(offered.candidates) if offered else []))

    command = Vote(seat, living[match.name] if match.name else None)
    outcome = write.attempt(command)
    if not match.exact and (stakes := what_is_at_stake(write, outcome)):
        question = f"Does “{shown}” mean {write.narrator.everyone([command.target])}? {stakes}"
        raise QuestionError(question, _choices(write, [command.target]))
    return command, outcome


def what_is_at_stake(write: Write, outcome: Outcome) -> str:
    """Why this vote could not be taken back; empty if it could."""
    if write.state.tied:
        return "Your pick decides the day at once."
    if any(isinstance(event, events.VotingClosed) for event in outcome.events):
        return "This vote is the hammer: it ends the day at once."
    if write.state.lylo and outcome.events:
        return "This is LyLo: your vote cannot be changed."
    return ""


def in_words(write: Write, command: Vote | Unvote) -> str:
    if isinstance(command, Unvote):
        return "Unvote"
    return f"Vote: {write.narrator.candidate(command.target)}"


def unchanged(write: Write, command: Vote | Unvote) -> str:
    if isinstance(command, Unvote):
        return "You have no vote to withdraw."
    return f"You are already voting for {write.narrator.everyone([command.target])}."


def _choices(write: Write, targets: list[int | None]) -> list[tuple[str, str]]:
    return [(choice_of(target), write.narrator.candidate(target)) for target in targets]
