"""From the ballots in a post to one command, asking rather than guessing."""

from collections.abc import Sequence
from dataclasses import dataclass

from games import markup
from games.access import Viewer
from games.core import refusals
from games.core.refusals import QuestionError, RefusedError
from games.core.steps import attempt
from games.core.telling.crowds import is_large
from games.play.votes import votes
from games.play.votes.targets import Targets
from rules_engine import Outcome, Unvote, Vote
from rules_engine.names import Match, same_name

_Ballot = Vote | Unvote
_NOT_IN_A_POST = "This vote is secret. Take it out of the post, and use the vote form."


@dataclass(frozen=True, slots=True)
class TypedVote:
    command: _Ballot
    outcome: Outcome
    # A name that the voter was asked about, and the seat that they meant by it.
    answer: tuple[str, int] | None = None


def read_vote(
    viewer: Viewer,
    targets: Targets,
    ballots: Sequence[markup.Command],
    doubt: markup.Doubt | None,
    choice: str,
) -> TypedVote | None:
    """Only the last in a post can matter, and so only the last can hammer."""
    if doubt and not _would_change_something(viewer, targets, ballots, doubt):
        doubt = None
    if not (ballots or doubt):
        return None
    votes.require_open(viewer.game)
    if viewer.view.tally and viewer.view.tally.secret:
        raise RefusedError(_NOT_IN_A_POST) if ballots else _question(viewer, _NOT_IN_A_POST, [])
    only_slashes = viewer.table.state.house.typed_votes == "slash"
    if doubt and not (choice and (ballots or not only_slashes)):
        raise _about_a_doubt(viewer, targets, ballots, doubt, may_count=not only_slashes)
    typed = doubt or ballots[-1]
    if not (choice and (doubt or typed.kind == "vote")):
        return _as_typed(viewer, targets, ballots, confirmed=bool(choice))
    command = votes.chosen_vote(refusals.own_seat(viewer), choice)
    # Keeping to an earlier, clear ballot says nothing of whom the later one names.
    keeps_to_it = doubt and ballots and command == _meaning(viewer, targets, ballots[-1])
    name = "" if keeps_to_it or typed.kind == "unvote" else targets.read(typed.text).name
    seat = command.target if isinstance(command, Vote) else None
    answer = (name, seat) if name and seat is not None else None
    return TypedVote(command, attempt(viewer.table, command), answer)


def _as_typed(
    viewer: Viewer, targets: Targets, ballots: Sequence[markup.Command], *, confirmed: bool
) -> TypedVote:
    typed, table = ballots[-1], viewer.table
    command = _meaning(viewer, targets, typed)
    if command is None:
        raise _question(viewer, *_whom(viewer, targets, typed.text))
    if isinstance(command, Unvote):
        if typed.style == "buried" and not confirmed:
            raise _question(viewer, _do_you_mean(viewer, command), [command])
        return TypedVote(command, attempt(table, command))
    outcome, match = attempt(table, command), targets.match(typed.text)
    is_rash = votes.what_is_at_stake(viewer, command) and not match.exact
    if outcome.events and (is_rash or _may_be_talk(ballots, match)):
        raise _question(viewer, _do_you_mean(viewer, command), [command])
    return TypedVote(command, outcome)


def _may_be_talk(ballots: Sequence[markup.Command], match: Match) -> bool:
    typed = ballots[-1]
    if typed.style == "bare":
        # Several bold names are most likely a list of reads.
        return not match.exact or sum(each.style == "bare" for each in ballots) > 1
    runs_on = typed.style == "prose" and " " in typed.text and not match.exact
    asks = typed.text.endswith("?") and not (match.name or "").endswith("?")
    return typed.style == "buried" or runs_on or asks


def _meaning(
    viewer: Viewer, targets: Targets, typed: markup.Command | markup.Doubt
) -> _Ballot | None:
    """None if it is not clear whom it names."""
    seat = refusals.own_seat(viewer)
    if typed.kind == "unvote":
        return Unvote(seat)
    match = targets.match(typed.text)
    # As in [vote]Unvote[/vote].
    if match.kind == "unknown" and same_name(typed.text, "unvote"):
        return Unvote(seat)
    if match.name is not None:
        return Vote(seat, viewer.table.names.index(match.name))
    return Vote(seat, None) if match.kind == "nobody" else None


def _would_change_something(
    viewer: Viewer, targets: Targets, ballots: Sequence[markup.Command], doubt: markup.Doubt
) -> bool:
    """Someone who only talks of the vote that they have cast is not asked."""
    options = viewer.view.options
    if viewer.game.result_held or not (options and options.ballot):
        return False
    meant = _meaning(viewer, targets, doubt)
    if meant is None:
        return True
    if ballots:
        return meant != _meaning(viewer, targets, ballots[-1])
    cast = options.ballot.cast
    return bool(cast) if isinstance(meant, Unvote) else meant.target not in cast


def _about_a_doubt(
    viewer: Viewer,
    targets: Targets,
    ballots: Sequence[markup.Command],
    doubt: markup.Doubt,
    *,
    may_count: bool,
) -> QuestionError:
    """The post's last clear ballot is offered too."""
    clear = _meaning(viewer, targets, ballots[-1]) if ballots else None
    offered: list[_Ballot]
    if not may_count:
        asking, offered = "To vote, write it that way.", []
    elif (meant := _meaning(viewer, targets, doubt)) is None:
        asking, offered = _whom(viewer, targets, doubt.text)
    else:
        try:
            attempt(viewer.table, meant)
            asking, offered = _do_you_mean(viewer, meant), [meant]
        except RefusedError as refusal:
            asking, offered = str(refusal), []
    return _question(viewer, f"{doubt.why} {asking}", [*offered, clear] if clear else offered)


def _do_you_mean(viewer: Viewer, command: _Ballot) -> str:
    if isinstance(command, Unvote):
        return "Do you mean to unvote?"
    whom = viewer.table.narrator.everyone([command.target])
    return f"Do you mean to vote for {whom}? {votes.what_is_at_stake(viewer, command)}".strip()


def _whom(viewer: Viewer, targets: Targets, typed: str) -> tuple[str, list[_Ballot]]:
    reading, names, options = targets.read(typed), viewer.table.names, viewer.view.options
    seats: list[int | None] = [names.index(name) for name in reading.match.candidates]
    if not typed:
        asking = "Whom do you mean?"
    elif seats or reading.hint:
        asking = f"Whom do you mean by “{typed[:60]}”? {reading.hint}".strip()
    else:
        asking = f"No living player is called “{typed[:60]}”."
    voter = refusals.own_seat(viewer)
    if seats or not (options and options.ballot):
        return asking, [Vote(voter, seat) for seat in seats]
    likely = [names.index(name) for name in reading.likely]
    seats = sorted(options.ballot.candidates, key=lambda seat: seat not in likely)
    if is_large(viewer.game):
        asking += " Mend the name, or use the vote form."
        seats = [seat for seat in seats if seat in likely]
    offered: list[_Ballot] = [Vote(voter, seat) for seat in seats]
    return asking, [*offered, Unvote(voter)] if options.ballot.cast else offered


def _question(viewer: Viewer, asking: str, offered: Sequence[_Ballot]) -> QuestionError:
    choices = dict(_choice(viewer, command) for command in offered)
    return QuestionError(asking, [*choices.items(), (votes.NO_VOTE, "Post without voting")])


def _choice(viewer: Viewer, command: _Ballot) -> tuple[str, str]:
    """An answer is carried out at once, so its button says if it cannot be taken back."""
    if isinstance(command, Unvote):
        return votes.UNVOTE, "Unvote"
    label = f"Vote for {viewer.table.narrator.everyone([command.target])}"
    if stakes := votes.what_is_at_stake(viewer, command):
        label += " (the hammer)" if stakes == votes.HAMMER else " (final)"
    return votes.choice_of(command.target), label
