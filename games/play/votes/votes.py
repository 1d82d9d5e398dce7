"""Votes as they are picked and put in words. `typed_votes` reads those in posts."""

from games.access import Viewer
from games.core import refusals
from games.core.lock import Move, require_same_phase
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game
from games.table import Table
from rules_engine import Unvote, Vote

NOBODY = "nobody"
UNVOTE = "unvote"
NO_VOTE = "none"
HAMMER = "This vote is the hammer: it ends the day at once."


def require_open(game: Game) -> None:
    if game.result_held:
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
    if tally.hammer and not tally.secret and not tally.tied and wagon + weight >= tally.majority:
        return HAMMER
    decides = options.ballot.settles and wagon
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


def require_turn(locked: LockedGame, move: Move) -> int:
    seat = refusals.own_seat(locked.viewer)
    require_same_phase(locked, move)
    if locked.game.paused_at:
        raise RefusedError("The game is paused: votes and orders wait until it resumes.")
    require_open(locked.game)
    return seat
