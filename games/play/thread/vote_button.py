"""A vote or a nomination by button, which makes the post that typing it would have."""

from django.utils.html import format_html

from games import markup
from games.access import THREAD
from games.core.lock import Move, require_latest, writing
from games.core.refusals import QuestionError, RefusedError
from games.core.steps import attempt, store_step
from games.models import Nomination
from games.play.thread import new_post
from games.play.thread.posting import publish
from games.play.votes import votes
from games.play.votes.votes import require_turn
from rules_engine import Unvote


def vote(move: Move, choice: str, *, confirmed: bool = False) -> str:
    """Makes the post that a typed vote would have been. Returns what to tell the voter."""
    with writing(move) as locked:
        command = votes.chosen_vote(require_turn(locked, move), choice)
        require_latest(locked, move)
        outcome = attempt(locked, command)
        if not outcome.events:
            raise RefusedError(votes.unchanged(locked, command))
        words = votes.in_words(locked, command)
        if not confirmed and (stakes := votes.what_is_at_stake(locked.viewer, command)):
            raise QuestionError(f"{words}. {stakes}")
        options = locked.viewer.view.options
        if options and options.ballot and options.ballot.secret:
            store_step(locked, command, outcome)
            return "You broke the tie." if options.ballot.tiebreak else f"{words}. It is secret."
        source = "/unvote"
        if not isinstance(command, Unvote):
            source = f"/vote {locked.narrator.everyone([command.target])}"
        publish(locked, THREAD, new_post.Draft(source, bare(source), words, vote=command))
        return "Your vote is withdrawn." if isinstance(command, Unvote) else "Your vote is counted."


def nominate(move: Move, choice: str) -> str:
    with writing(move) as locked:
        require_turn(locked, move)
        seat = new_post.nominee(
            locked.viewer, None if choice == votes.NOBODY else votes.seat_from(choice)
        )
        name = locked.names[seat]
        if Nomination.objects.filter(phase=locked.game.phase, player__seat=seat).exists():
            raise RefusedError(f"{name} is already on the poll.")
        source = f"/nominate {name}"
        publish(
            locked,
            THREAD,
            new_post.Draft(source, bare(source), f"Nominated: {name}", nominees=(seat,)),
        )
        return f"{name} is on the poll."


def bare(command: str) -> markup.Parsed:
    """Not parsed, since a player's name can hold anything that markup would act on."""
    html = format_html('<p><strong class="command">{}</strong></p>', command)
    return markup.Parsed(html, has_text=False)
