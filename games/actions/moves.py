"""What a player does by button: vote, break a tie, send an order, use a power."""

from collections.abc import Sequence

from django.utils.html import format_html

from games import markup
from games.access import THREAD
from games.actions import drafts, votes
from games.actions.path import Move, require_same_phase, writing
from games.actions.posting import publish
from games.actions.record import attempt, record
from games.actions.refusals import QuestionError, RefusedError, RepeatedError
from games.actions.write import Write
from games.models import Nomination
from rules_engine import Act, Unvote, View, view
from rules_engine.abilities import GANG_KILL, SLEEP
from rules_engine.game.state import Order
from rules_engine.offers import offers


def vote(move: Move, choice: str, *, confirmed: bool = False) -> str:
    """Makes the post that a typed vote would have been. Returns what to tell the voter."""
    with writing(move) as write:
        command = votes.chosen_vote(_require_turn(write, move), choice)
        outcome = attempt(write, command)
        if not outcome.events:
            raise RefusedError(votes.unchanged(write, command))
        words = votes.in_words(write, command)
        if not confirmed and (stakes := votes.what_is_at_stake(write.viewer, command)):
            raise QuestionError(f"{words}. {stakes}")
        options = write.viewer.view.options
        if options and options.ballot and options.ballot.secret:
            record(write, command, outcome)
            return "You broke the tie." if options.ballot.tiebreak else f"{words}. It is secret."
        source = "/unvote"
        if not isinstance(command, Unvote):
            source = f"/vote {write.narrator.everyone([command.target])}"
        publish(write, THREAD, drafts.Draft(source, _bare(source), words, vote=command))
        return "Your vote is withdrawn." if isinstance(command, Unvote) else "Your vote is counted."


def nominate(move: Move, choice: str) -> str:
    with writing(move) as write:
        _require_turn(write, move)
        seat = drafts.nominee(
            write.viewer, None if choice == votes.NOBODY else votes.seat_from(choice)
        )
        name = write.names[seat]
        if Nomination.objects.filter(phase=write.game.phase, player__seat=seat).exists():
            raise RefusedError(f"{name} is already on the poll.")
        source = f"/nominate {name}"
        publish(
            write,
            THREAD,
            drafts.Draft(source, _bare(source), f"Nominated: {name}", nominees=(seat,)),
        )
        return f"{name} is on the poll."


def act(
    move: Move,
    ability: str,
    targets: Sequence[int] = (),
    carrier: int | None = None,
    *,
    confirmed: bool = False,
    text: str = "",
) -> str:
    """No targets is a pass. Returns what to tell the player."""
    with writing(move) as write:
        seat = _require_turn(write, move)
        command = Act(seat, ability, tuple(targets), carrier, text)
        outcome = attempt(write, command)
        offer = next(offer for offer in offers(write.state, seat) if offer.ability == ability)
        words = offer.label
        if offer.picks:
            words += f": {write.narrator.order(Order(seat, ability, tuple(targets)))}"
        if not outcome.events:
            raise RepeatedError(f"That order already stands. {words}.")
        if offer.warning and not confirmed:
            raise QuestionError(f"{words}. {offer.warning}")
        record(write, command, outcome)
        if ability == SLEEP:
            return "Sleep well."
        seen = view(write.state, seat)
        if ability == GANG_KILL and not _stands(seen, seat, targets):
            return f"{words}. That is noted, but it is not your team's standing order."
        return f"Done. {words}." if offer.warning else f"Order sent. {words}."


def _stands(seen: View, seat: int, targets: Sequence[int]) -> bool:
    rivals = [order for order in seen.orders if order.ability == GANG_KILL and order.seat != seat]
    return not rivals or any(kill.targets == tuple(targets) for kill in seen.kills)


def _require_turn(write: Write, move: Move) -> int:
    seat = votes.own_seat(write.viewer)
    require_same_phase(write, move)
    if write.game.paused_at:
        raise RefusedError("The game is paused: votes and orders wait until it resumes.")
    votes.require_open(write.game)
    return seat


def _bare(command: str) -> markup.Parsed:
    """Not parsed, since a player's name can hold anything that markup would act on."""
    html = format_html('<p><strong class="command">{}</strong></p>', command)
    return markup.Parsed(html, has_text=False)
