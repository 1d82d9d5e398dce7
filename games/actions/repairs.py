"""A host's hand on the seats. None of it waits for a pause or a held dawn to end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.text import capfirst

from games.access import THREAD
from games.access.rights import may_cut_short
from games.actions import notices, votes
from games.actions.asking import require_consent
from games.actions.notices import notice, tell_seat
from games.actions.path import Move, require_same_phase, writing
from games.actions.record import attempt, record
from games.actions.refusals import FieldError, RefusedError
from games.actions.replacements import open_seat
from games.actions.write import Write
from games.models import AdvanceOrder, Post
from games.queries.consequences import consequences, spoiled_returners
from rules_engine import (
    Abandon,
    Act,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Command,
    Modkill,
    Outcome,
    Revive,
    Tell,
    UnplayableError,
    Unvote,
    Vote,
    events,
)
from rules_engine.abilities import ABILITIES
from rules_engine.ballots import is_hidden
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import Order
from rules_engine.library.recasting import with_role
from rules_engine.offers import offers
from rules_engine.rules.setup import Setup


@contextmanager
def repairing(move: Move, seat: int | None = None) -> Iterator[Write]:
    with writing(move) as write:
        if not write.viewer.moderates:
            raise RefusedError("Only a host who sees the secrets and holds no seat can do that.")
        if write.game.in_signup or write.game.confirming:
            raise RefusedError("Play has not begun.")
        require_same_phase(write, move)
        if seat is not None and not 0 <= seat < len(write.players):
            raise RefusedError("There is no such player in this game.")
        yield write


def modkill(
    move: Move, seat: int, *, may_win: bool = False, reason: str = "", agreed: str | None = None
) -> None:
    with repairing(move, seat) as write:
        require_consent(consequences(write, attempt(write, Modkill(seat, may_win))), agreed)
        modkill_seat(write, seat, may_win=may_win, reason=reason)


def modkill_seat(write: Write, seat: int, *, may_win: bool = False, reason: str = "") -> None:
    """Inside a write whose caller has the right to do it. The reason is public."""
    command, name = Modkill(seat, may_win), write.names[seat]
    outcome = attempt(write, command)
    win = "who can still share a win" if may_win else "who cannot win"
    write.log_host_act("ModkillSeat", f"Modkilled {name}, {win}.{_because(reason)}", seat=seat)
    if reason:
        notices.announce(write, "", f"The host, on {name}: {reason}")
    carry_out(write, command, outcome)
    # Whoever has sent an order may not look again before dawn.
    dropped = [event for event in outcome.events if isinstance(event, events.OrderCancelled)]
    for sender in sorted({event.order.seat for event in dropped} - {seat}):
        if write.game.running and any(event.audience == only(sender) for event in dropped):
            notices.point_to_line(write, sender)


def revive(move: Move, seat: int, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        outcome = attempt(write, Revive(seat))
        lines = consequences(write, outcome)
        if write.state.seats[seat].flip:
            lines.append("Everyone has seen the flip, and it stays in the thread.")
        require_consent(lines, agreed)
        back = [event.seat for event in outcome.events if isinstance(event, events.Revived)]
        write.log_host_act("ReviveSeat", f"Revived {write.narrator.everyone(back)}.", seat=seat)
        carry_out(write, Revive(seat), outcome)


def change_role(move: Move, seat: int, role: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        command = ChangeRole(seat, _bring_in(write, role))
        name, state = write.names[seat], write.state
        outcome = _try(write, command, "role")
        lines = consequences(write, outcome)
        if command.role in state.rules.added:
            lines.append("The setup has no such role. The Rules tab will not show it.")
        if state.gang(seat) != outcome.state.gang(seat):
            if len(state.team(seat)) > 1:
                lines.append(f"{name} loses the old team's chat, but still knows its members.")
            if len(outcome.state.team(seat)) > 1:
                lines.append(f"{name} learns who is on the new team, and can read its chat.")
        require_consent(lines, agreed)
        was, now = state.role(seat).name, outcome.state.role(seat).name
        write.log_host_act("RecastSeat", f"Changed {name}'s role from {was} to {now}.", seat=seat)
        # They were the old role's.
        AdvanceOrder.objects.filter(player=write.players[seat]).delete()
        carry_out(write, command, outcome)
        notices.point_to_line(write, seat)


def _bring_in(write: Write, role: str) -> str:
    """Adds it to the game's rules, which are stored only if the change goes ahead."""
    try:
        write.state, role_id = with_role(write.state, role, Setup.model_validate(write.game.setup))
    except UnplayableError as error:
        raise FieldError("role", f"{capfirst(error.faults[0])}.") from None
    write.forget_names()
    return role_id


def send_result(move: Move, seat: int, text: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        outcome = _try(write, Tell(seat, text), "text")
        require_consent([*consequences(write, outcome), "It stays on their role card."], agreed)
        write.log_host_act("SendResult", f"Sent {write.names[seat]} a result: “{text}”", seat=seat)
        carry_out(write, Tell(seat, text), outcome)
        notices.point_to_line(write, seat)


def enter_vote(move: Move, seat: int, choice: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        command = votes.chosen_vote(seat, choice)
        if isinstance(command, Unvote):
            raise FieldError("choice", "Choose whom the vote is for.")
        outcome = _try(write, command, "choice")
        target = write.narrator.everyone([command.target])
        if not outcome.events:
            raise FieldError("choice", f"{write.names[seat]} is already voting for {target}.")
        require_consent(consequences(write, outcome), agreed)
        _vote_for(write, command, outcome, f"a vote by {write.names[seat]} for {target}")


def cancel_vote(move: Move, seat: int, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        outcome = attempt(write, CancelVote(seat))
        target = write.narrator.everyone([dict(write.state.votes)[seat]])
        words = f"{write.names[seat]}'s vote for {target}"
        require_consent([f"This cancels {words}.", *consequences(write, outcome)], agreed)
        _vote_for(write, CancelVote(seat), outcome, words)


def _vote_for(write: Write, command: Vote | CancelVote, outcome: Outcome, words: str) -> None:
    seat, entered = command.seat, isinstance(command, Vote)
    verb = "entered" if entered else "cancelled"
    kind = "EnterVote" if entered else "StrikeVote"
    write.log_host_act(kind, f"{verb.capitalize()} {words}.", seat=seat)
    secret = is_hidden(write.state) or (entered and bool(write.state.tied))
    acted = events.ActedFor(only(seat) if secret else PUBLIC, seat)
    outcome = Outcome(outcome.state, [acted, *outcome.events])
    if secret:
        tell_seat(write, seat, "From the host", f"The host {verb} {words}.")
        carry_out(write, command, outcome)
    else:
        post = notice(write, THREAD, f"A vote is {verb}", f"The host {verb} {words}.")
        carry_out(write, command, outcome, post)


def enter_action(
    move: Move,
    seat: int,
    ability: str,
    targets: Sequence[int] = (),
    carrier: int | None = None,
    *,
    agreed: str | None = None,
    text: str = "",
) -> None:
    """No targets is a pass."""
    with repairing(move, seat) as write:
        command = Act(seat, ability, tuple(targets), carrier, text)
        outcome = _try(write, command, "target_1")
        if not outcome.events:
            raise RefusedError("That order already stands.")
        offer = next(offer for offer in offers(write.state, seat) if offer.ability == ability)
        order = offer.label
        if offer.picks:
            order += f": {write.narrator.order(Order(seat, ability, tuple(targets), text=text))}"
        require_consent(consequences(write, outcome) or [f"{order}."], agreed)
        words = f"an action for {write.names[seat]}. {order}."
        write.log_host_act("EnterAction", f"Entered {words}", seat=seat)
        first = outcome.events[0].audience
        if first.public:
            notice(write, THREAD, "", f"The host acts for {write.names[seat]}.")
        for told in sorted({seat, *first.seats}):
            tell_seat(write, told, "From the host", f"The host entered {words}")
        acted = events.ActedFor(first if first.public else only(seat), seat)
        carry_out(write, command, Outcome(outcome.state, [acted, *outcome.events]))


def cancel_action(move: Move, seat: int, ability: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as write:
        command = CancelOrder(seat, ability)
        outcome = attempt(write, command)
        require_consent(consequences(write, outcome), agreed)
        label = ABILITIES[ability].label_in(write.state.rules)
        words = f"{write.names[seat]}'s order ({label})."
        write.log_host_act("StrikeOrder", f"Cancelled {words}", seat=seat)
        tell_seat(write, seat, "From the host", f"The host cancelled {words}")
        acted = events.ActedFor(only(seat), seat)
        carry_out(write, command, Outcome(outcome.state, [acted, *outcome.events]))


def abandon(move: Move, reason: str = "", *, agreed: str | None = None) -> None:
    """Needs no secrets, so any host who could call a draw can do it."""
    with writing(move) as write:
        if not may_cut_short(write.viewer):
            raise RefusedError("Only a host who holds no seat can abandon the game.")
        outcome = attempt(write, Abandon())
        lines = [
            "This ends the game, and cannot be undone. Every role and action is revealed.",
            "Nobody wins or loses, and the game does not count in anyone's record.",
        ]
        require_consent(lines, agreed)
        write.log_host_act("AbandonGame", f"Abandoned the game.{_because(reason)}")
        notices.announce(write, "", f"The host abandons the game.{_because(reason)}")
        record(write, Abandon(), outcome)


def carry_out(
    write: Write, command: Command | dict[str, Any], outcome: Outcome, post: Post | None = None
) -> None:
    """Records a repair. Whoever it brings back into play knowing too much loses their seat."""
    revives = any(isinstance(event, events.Revived | events.Reopened) for event in outcome.events)
    leaving = spoiled_returners(write, outcome.state) if revives else []
    record(write, command, outcome, post)
    for player in leaving:
        open_seat(write, player.seat, "spoiled")


def _try(write: Write, command: Command, field: str) -> Outcome:
    try:
        return attempt(write, command)
    except RefusedError as refusal:
        raise FieldError(field, str(refusal)) from None


def _because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""
