"""A host's hand on the seats. None of it waits for a pause or a held dawn to end."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.text import capfirst

from games.access import THREAD
from games.access.rights import may_cut_short
from games.core import hooks, notices
from games.core.consent import require_consent
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.notices import notice, tell_seat
from games.core.refusals import FieldError, QuestionError, RefusedError
from games.core.steps import attempt, store_step
from games.models import AdvanceOrder, Post
from games.play.orders.ruled_orders import HELD_FROM_NOW, hold_every_night, needs_holds
from games.play.rulings.consequences import consequences, spoiled_returners, team_changes
from games.play.seats.replacements import open_seat, require_in_play
from games.play.seats.seating import require_moderator
from games.play.votes import votes
from games.table import users_of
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
def repairing(move: Move, seat: int | None = None, *, early: bool = False) -> Iterator[LockedGame]:
    """What can be done `early` need not wait for the players to confirm their roles."""
    with writing(move) as locked:
        if not locked.viewer.moderates:
            raise RefusedError("Only a host who sees the secrets and holds no seat can do that.")
        if locked.game.in_signup or (locked.game.confirming and not early):
            raise RefusedError("Play has not begun.")
        require_same_phase(locked, move)
        if seat is not None and not 0 <= seat < len(locked.players):
            raise RefusedError("There is no such player in this game.")
        yield locked


def modkill(
    move: Move, seat: int, *, may_win: bool = False, reason: str = "", agreed: str | None = None
) -> None:
    with repairing(move, seat) as locked:
        require_consent(consequences(locked, attempt(locked, Modkill(seat, may_win))), agreed)
        modkill_seat(locked, seat, may_win=may_win, reason=reason)


def modkill_seat(locked: LockedGame, seat: int, *, may_win: bool = False, reason: str = "") -> None:
    """Inside a write whose caller has the right to do it. The reason is public."""
    command, name = Modkill(seat, may_win), locked.names[seat]
    outcome = attempt(locked, command)
    win = "who can still share a win" if may_win else "who cannot win"
    locked.log_host_act("ModkillSeat", f"Modkilled {name}, {win}.{_because(reason)}", seat=seat)
    if reason:
        notices.announce(locked, "", f"The host, on {name}: {reason}")
    phase = locked.state.phase
    carry_out(locked, command, outcome)
    # Whoever has sent an order may not look again before dawn. Only their inbox says that theirs is
    # lost, since a phone that rang alone would show that they had one.
    if locked.game.running and phase.has_orders and locked.state.phase == phase:
        living = users_of(player for player in locked.players if player.alive)
        text = f"The host has removed {name}. If you had sent an order, check that it stands."
        hooks.news.send(None, locked=locked, users=living, kind="phase", text=text)
    dropped = [event for event in outcome.events if isinstance(event, events.OrderCancelled)]
    for sender in sorted({event.order.seat for event in dropped} - {seat}):
        if locked.game.running and any(event.audience == only(sender) for event in dropped):
            notices.point_to_line(locked, sender, by_role=True)


def revive(move: Move, seat: int, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        outcome = attempt(locked, Revive(seat))
        lines = consequences(locked, outcome)
        if locked.state.seats[seat].flip:
            lines.append("Everyone has seen the flip, and it stays in the thread.")
        require_consent(lines, agreed)
        back = [event.seat for event in outcome.events if isinstance(event, events.Revived)]
        locked.log_host_act("ReviveSeat", f"Revived {locked.narrator.everyone(back)}.", seat=seat)
        carry_out(locked, Revive(seat), outcome)


def change_role(move: Move, seat: int, role: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        command = ChangeRole(seat, bring_in(locked, role))
        name, state = locked.names[seat], locked.state
        outcome = _try(locked, command, "role")
        lines = consequences(locked, outcome)
        if command.role in state.rules.added:
            lines.append("The setup has no such role. The Rules tab will not show it.")
        if starts_holds := needs_holds(locked, outcome.state.seats[seat].powers):
            lines.append(HELD_FROM_NOW)
        require_consent([*lines, *team_changes(locked, outcome.state, seat)], agreed)
        was, now = state.role(seat).name, outcome.state.role(seat).name
        locked.log_host_act("RecastSeat", f"Changed {name}'s role from {was} to {now}.", seat=seat)
        # They were the old role's.
        AdvanceOrder.objects.filter(player=locked.players[seat]).delete()
        carry_out(locked, command, outcome)
        notices.point_to_line(locked, seat, by_role=True)
        if starts_holds and locked.game.running:
            hold_every_night(locked)


def bring_in(locked: LockedGame, role: str, field: str = "role") -> str:
    """Adds it to the game's rules, which are stored only if the change goes ahead."""
    try:
        locked.state, role_id = with_role(
            locked.state, role, Setup.model_validate(locked.game.setup)
        )
    except UnplayableError as error:
        raise FieldError(field, f"{capfirst(error.faults[0])}.") from None
    locked.forget_names()
    return role_id


def send_result(move: Move, seat: int, text: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        outcome = _try(locked, Tell(seat, text), "text")
        require_consent([*consequences(locked, outcome), "It stays on their role card."], agreed)
        locked.log_host_act(
            "SendResult", f"Sent {locked.names[seat]} a result: “{text}”", seat=seat
        )
        carry_out(locked, Tell(seat, text), outcome)
        notices.point_to_line(locked, seat, by_role=True)


def enter_vote(move: Move, seat: int, choice: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        command = votes.chosen_vote(seat, choice)
        if isinstance(command, Unvote):
            raise FieldError("choice", "Choose whom the vote is for.")
        outcome = _try(locked, command, "choice")
        target = locked.narrator.everyone([command.target])
        if not outcome.events:
            raise FieldError("choice", f"{locked.names[seat]} is already voting for {target}.")
        require_consent(consequences(locked, outcome), agreed)
        _vote_for(locked, command, outcome, f"a vote by {locked.names[seat]} for {target}")


def cancel_vote(move: Move, seat: int, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        outcome = attempt(locked, CancelVote(seat))
        target = locked.narrator.everyone([dict(locked.state.votes)[seat]])
        words = f"{locked.names[seat]}'s vote for {target}"
        require_consent([f"This cancels {words}.", *consequences(locked, outcome)], agreed)
        _vote_for(locked, CancelVote(seat), outcome, words)


def _vote_for(locked: LockedGame, command: Vote | CancelVote, outcome: Outcome, words: str) -> None:
    seat, entered = command.seat, isinstance(command, Vote)
    verb = "entered" if entered else "cancelled"
    kind = "EnterVote" if entered else "StrikeVote"
    locked.log_host_act(kind, f"{verb.capitalize()} {words}.", seat=seat)
    secret = is_hidden(locked.state) or (entered and bool(locked.state.tied))
    acted = events.ActedFor(only(seat) if secret else PUBLIC, seat)
    outcome = Outcome(outcome.state, [acted, *outcome.events])
    if secret:
        tell_seat(locked, seat, "From the host", f"The host {verb} {words}.")
        carry_out(locked, command, outcome)
    else:
        post = notice(locked, THREAD, f"A vote is {verb}", f"The host {verb} {words}.")
        carry_out(locked, command, outcome, post)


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
    with repairing(move, seat) as locked:
        command = Act(seat, ability, tuple(targets), carrier, text)
        outcome = _try(locked, command, "target_1")
        if not outcome.events:
            raise RefusedError("That order already stands.")
        offer = next(offer for offer in offers(locked.state, seat) if offer.ability == ability)
        order = offer.label
        if offer.picks:
            order += f": {locked.narrator.order(Order(seat, ability, tuple(targets), text=text))}"
        require_consent(consequences(locked, outcome) or [f"{order}."], agreed)
        words = f"an action for {locked.names[seat]}. {order}."
        locked.log_host_act("EnterAction", f"Entered {words}", seat=seat)
        first = outcome.events[0].audience
        if first.public:
            notice(locked, THREAD, "", f"The host acts for {locked.names[seat]}.")
        for told in sorted({seat, *first.seats}):
            tell_seat(locked, told, "From the host", f"The host entered {words}", by_role=True)
        acted = events.ActedFor(first if first.public else only(seat), seat)
        carry_out(locked, command, Outcome(outcome.state, [acted, *outcome.events]))


def cancel_action(move: Move, seat: int, ability: str, *, agreed: str | None = None) -> None:
    with repairing(move, seat) as locked:
        command = CancelOrder(seat, ability)
        outcome = attempt(locked, command)
        require_consent(consequences(locked, outcome), agreed)
        label = ABILITIES[ability].label_in(locked.state.rules)
        words = f"{locked.names[seat]}'s order ({label})."
        locked.log_host_act("StrikeOrder", f"Cancelled {words}", seat=seat)
        tell_seat(locked, seat, "From the host", f"The host cancelled {words}", by_role=True)
        acted = events.ActedFor(only(seat), seat)
        carry_out(locked, command, Outcome(outcome.state, [acted, *outcome.events]))


def abandon(move: Move, reason: str = "", *, agreed: str | None = None) -> None:
    """Needs no secrets, so any host who could call a draw can do it."""
    with writing(move) as locked:
        if not may_cut_short(locked.viewer):
            raise RefusedError("Only a host who holds no seat can abandon the game.")
        outcome = attempt(locked, Abandon())
        lines = [
            "This ends the game, and cannot be undone. Every role and action is revealed.",
            "Nobody wins or loses, and the game does not count in anyone's record.",
        ]
        require_consent(lines, agreed)
        locked.log_host_act("AbandonGame", f"Abandoned the game.{_because(reason)}")
        notices.announce(locked, "", f"The host abandons the game.{_because(reason)}")
        store_step(locked, Abandon(), outcome)


def carry_out(
    locked: LockedGame,
    command: Command | dict[str, Any],
    outcome: Outcome,
    post: Post | None = None,
) -> None:
    """Records a repair. Whoever it brings back into play knowing too much loses their seat."""
    revives = any(isinstance(event, events.Revived | events.Reopened) for event in outcome.events)
    leaving = spoiled_returners(locked, outcome.state) if revives else []
    store_step(locked, command, outcome, post)
    for player in leaving:
        open_seat(locked, player.seat, "spoiled")


def _try(locked: LockedGame, command: Command, field: str) -> Outcome:
    try:
        return attempt(locked, command)
    except RefusedError as refusal:
        raise FieldError(field, str(refusal)) from None


def _because(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""


def remove_seat(move: Move, seat: int, *, confirmed: bool = False) -> str:
    """For an open seat that nobody will take."""
    with writing(move) as locked:
        require_moderator(locked)
        player = require_in_play(locked, seat)
        if not player.open_since:
            raise RefusedError(f"{player.name}'s seat is no longer open.")
        if not confirmed:
            raise QuestionError(
                f"This modkills {player.name}'s seat: it dies at once, and flips as any death does."
                " That can decide the game."
            )
        modkill_seat(locked, seat, may_win=True, reason="No replacement was found.")
        return f"{player.name}'s seat is out of the game."
