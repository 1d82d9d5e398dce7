"""From what a voter typed or picked to a command, asking rather than guessing."""

from collections.abc import Sequence

from games import markup
from games.access import Viewer
from games.actions.record import attempt
from games.actions.refusals import QuestionError, RefusedError
from games.actions.targets import Targets
from games.models import Game
from games.table import Table
from rules_engine import Outcome, Unvote, Vote
from rules_engine.ballots import ballot
from rules_engine.names import Match

NOBODY = "nobody"
UNVOTE = "unvote"
NO_VOTE = "none"


def own_seat(viewer: Viewer) -> int:
    if viewer.player is None:
        raise RefusedError("You have no seat in this game.")
    return viewer.player.seat


def require_open(game: Game) -> None:
    if game.dawn_held:
        raise RefusedError(f"Too late: {game.phase} has closed, and its result is awaited.")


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


def read_vote(
    viewer: Viewer, targets: Targets, ballots: Sequence[markup.Command], choice: str
) -> tuple[Vote | Unvote, Outcome]:
    """Only the last in a post can matter, and so only the last can hammer."""
    typed = ballots[-1]
    seat, table = own_seat(viewer), viewer.table
    require_open(viewer.game)
    if viewer.view.tally and viewer.view.tally.secret:
        raise RefusedError("This vote is secret. Take it out of the post, and use the vote form.")
    if typed.kind == "unvote" and typed.style == "buried" and not choice:
        raise QuestionError("Do you mean to unvote?", [(UNVOTE, "Unvote"), *_choices(table, ())])
    if typed.kind == "unvote" or choice:
        command = chosen_vote(seat, UNVOTE if typed.kind == "unvote" else choice)
        return command, attempt(table, command)

    match, shown = targets.match(typed.text), typed.text[:60]
    if match.kind == "unknown" and typed.text.casefold() in ("me", "myself", "self"):
        match = Match("player", table.names[seat])
    if match.kind == "ambiguous":
        meant = [table.names.index(name) for name in match.candidates]
        raise QuestionError(f"Whom do you mean by “{shown}”?", _choices(table, meant))
    if match.kind == "unknown":
        offered = ballot(table.state, seat)
        choices = _choices(table, offered.candidates if offered else ())
        raise QuestionError(f"No living player is called “{shown}”.", choices)

    command = Vote(seat, table.names.index(match.name) if match.name else None)
    outcome = attempt(table, command)
    stakes = what_is_at_stake(viewer, command)
    if outcome.events and (_may_be_talk(ballots, match) or (stakes and not match.exact)):
        question = f"Do you mean to vote for {table.narrator.everyone([command.target])}? {stakes}"
        raise QuestionError(question.strip(), _choices(table, [command.target]))
    return command, outcome


def _may_be_talk(ballots: Sequence[markup.Command], match: Match) -> bool:
    typed = ballots[-1]
    if typed.style == "bare":
        # Several bold names are most likely a list of reads.
        return not match.exact or sum(each.style == "bare" for each in ballots) > 1
    runs_on = typed.style == "prose" and " " in typed.text and not match.exact
    asks = typed.text.endswith("?") and not (match.name or "").endswith("?")
    return typed.style == "buried" or runs_on or asks


def what_is_at_stake(viewer: Viewer, command: Vote | Unvote) -> str:
    """Why this vote could not be taken back; empty if it could.

    Read from the voter's own view. Trying it out would show secret ballots and hidden weights.
    """
    tally, options = viewer.view.tally, viewer.view.options
    if isinstance(command, Unvote) or not (tally and options and options.ballot):
        return ""
    if command.target in options.ballot.cast:
        return ""
    wagon = sum(wagon.weight for wagon in tally.wagons if wagon.target == command.target)
    weight = dict(tally.weights).get(command.seat, 1)
    weight += "mayor" in viewer.view.seats[command.seat].statuses
    if tally.hammer and not tally.secret and not tally.tied and wagon + weight >= tally.majority:
        return "This vote is the hammer: it ends the day at once."
    decides = tally.voting == "duel" and wagon
    return options.ballot.note if options.ballot.final or decides else ""


def in_words(table: Table, command: Vote | Unvote) -> str:
    if isinstance(command, Unvote):
        return "Unvote"
    return f"Vote: {table.narrator.candidate(command.target)}"


def forecast(table: Table, command: Vote | Unvote) -> str:
    if isinstance(command, Unvote):
        return "This withdraws your vote."
    return f"This votes for {table.narrator.everyone([command.target])}."


def unchanged(table: Table, command: Vote | Unvote) -> str:
    if isinstance(command, Unvote):
        return "You have no vote to withdraw."
    return f"You are already voting for {table.narrator.everyone([command.target])}."


def _choices(table: Table, targets: Sequence[int | None]) -> list[tuple[str, str]]:
    offered = [(choice_of(t), f"Vote for {table.narrator.everyone([t])}") for t in targets]
    return [*offered, (NO_VOTE, "Post without voting")]
