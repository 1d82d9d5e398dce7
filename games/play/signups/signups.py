"""Joining and leaving. The game's lock decides who gets the last seat."""

from games.access.rights import may_play, reads_answers
from games.core import hooks, notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError, require_host
from games.core.telling.names import shown_name
from games.models import Application, Signup
from games.play.seats import members, offers
from games.play.seats.questions import Answers
from games.play.seats.spoilers import count_spectators
from games.play.seats.suspensions import require_not_suspended
from games.play.signups.admission import require_owner_in_signup
from games.play.signups.waiting import named_signups
from mafiasite.accounts.models import User


def join(move: Move, *, backup: bool = False, answers: Answers = (), luck: str = "") -> bool:
    """Each of `answers` is a question and its answer. False if the host has yet to approve."""
    with writing(move) as locked:
        game, user = locked.game, move.user
        require_free_to_play(locked, user)
        if game.turbo:
            raise RefusedError("A turbo is joined from its list, in the lobby.")
        if not locked.viewer.may_look:
            raise RefusedError("This game is by invitation.")
        if not game.in_signup:
            raise RefusedError("Sign-ups have closed, and the game has begun.")
        if game.queued_at:
            raise RefusedError("Sign-ups have not opened yet: the game waits in the queue.")
        earlier = game.signups.filter(user=user).first()
        shares = earlier and backup and game.hydras and len(members.signed_up_with(earlier)) > 1
        if shares or members.as_partner(game, user):
            raise RefusedError("You share a seat in a hydra. Leave that first.")
        if earlier and earlier.backup == backup:
            raise RefusedError(f"You have already joined as {_place(backup)}.")
        _require_a_free_seat(locked, backup=backup)
        if earlier:
            answers, luck = answers or earlier.answers, luck or earlier.luck
        elif not locked.viewer.owns and set(game.questions) - {asked for asked, _ in answers}:
            raise RefusedError("Answer the host's questions first.")
        wish = Application(user=user, backup=backup, answers=[*map(list, answers)], luck=luck)
        # A player may step back to the bench unasked, but a backup may be wanted as only that.
        if game.needs_approval and not locked.viewer.owns and not (earlier and backup):
            _apply(locked, wish)
            return False
        _admit(locked, wish)
        _say_if_filled(locked, wish)
        return True


def _apply(locked: LockedGame, wish: Application) -> None:
    if earlier := locked.game.applications.filter(user=wish.user).first():
        raise RefusedError(
            "The host has declined your sign-up."
            if earlier.declined
            else "You have asked already, and the host has yet to answer."
        )
    wish.game, wish.created_at = locked.game, locked.now
    wish.save()
    locked.log({"type": "Apply", "backup": wish.backup})
    hooks.needs_host.send(None, locked=locked, text="Someone asks to join, and waits for approval.")
    for host in locked.hosts:
        locked.changed_for(host.user_id)


def approve(move: Move, name: str, *, backup: bool = False) -> None:
    with writing(move) as locked:
        wish = _application(locked, name)
        require_free_to_play(locked, wish.user)
        if members.as_partner(locked.game, wish.user):
            raise RefusedError("That person has joined a hydra meanwhile.")
        if backup and not wish.backup and locked.game.masked:
            raise RefusedError("You know their name, so they must ask to be a backup themselves.")
        wish.backup = wish.backup or backup
        _require_a_free_seat(locked, backup=wish.backup)
        wish.delete()
        _admit(locked, wish)
        locked.log_host_act("Approve", f"Approved a sign-up as {_place(wish.backup)}.")
        _answer(locked, wish, f"The host has taken you as {_place(wish.backup)}.")
        _say_if_filled(locked, wish)


def decline(move: Move, name: str) -> None:
    with writing(move) as locked:
        wish = _application(locked, name)
        wish.declined = True
        wish.save(update_fields=["declined"])
        locked.log_host_act("Decline", "Declined a sign-up.")
        _answer(locked, wish, "The host has declined your sign-up.")


def set_luck(move: Move, luck: str) -> None:
    with writing(move) as locked:
        game = locked.game
        if not game.in_signup:
            raise RefusedError("The roles have been dealt, so your luck can no longer change.")
        found = game.signups.filter(user=move.user).update(luck=luck)
        found += game.members.filter(user=move.user, standing__in=members.JOINED).update(luck=luck)
        if not found + game.applications.filter(user=move.user).update(luck=luck):
            raise RefusedError("You have not joined this game.")
        locked.log({"type": "Luck"})


def leave(move: Move) -> None:
    with writing(move) as locked:
        if locked.viewer.player:
            raise RefusedError(
                "The game has begun, so your seat stays. Tell the host if you must go."
            )
        asked, _ = locked.game.applications.filter(user=move.user, declined=False).delete()
        if locked.game.in_signup and members.leave_signup(locked, move.user):
            return
        if signup := locked.game.signups.filter(user=move.user).first():
            _strike(locked, signup, f"{shown_name(locked, move.user)} leaves.")
        elif not asked:
            raise RefusedError("You have not joined this game.")


def remove(move: Move, name: str) -> None:
    with writing(move) as locked:
        require_owner_in_signup(locked)
        signup = named_signups(locked.game).filter(user__username=name).first()
        if signup is None:
            raise RefusedError("That player has already left.")
        locked.log_host_act("RemoveSignup", f"Took {signup.user} off the list of sign-ups.")
        who = shown_name(locked, signup.user, "someone")
        _strike(locked, signup, f"The host takes {who} off the list.")


def _place(backup: bool) -> str:
    return "a backup" if backup else "a player"


def require_free_to_play(locked: LockedGame, user: User) -> None:
    require_not_suspended(locked, user)
    host = next((host for host in locked.hosts if host.user_id == user.pk), None)
    if (host and host.sees_secrets) or locked.game.spoiled.filter(user=user).exists():
        raise RefusedError("Whoever can see the roles cannot hold a seat in the same game.")
    if host and not may_play(locked, host):
        raise RefusedError("A co-host cannot play. Step down first.")


def _require_a_free_seat(locked: LockedGame, *, backup: bool) -> None:
    if not backup and locked.game.signups.filter(backup=False).count() >= locked.game.seats:
        raise RefusedError("Every seat is taken. There is still room for backups.")


def _admit(locked: LockedGame, wish: Application) -> None:
    fields = {"backup": wish.backup, "answers": wish.answers, "luck": wish.luck}
    if wish.backup and locked.game.hydras:
        members.lapse(locked, locked.game.members.filter(signup__user=wish.user))
    Signup.objects.update_or_create(
        game=locked.game, user=wish.user, defaults=fields | {"created_at": locked.now}
    )
    if not wish.backup and locked.game.spectators.filter(user=wish.user).delete()[0]:
        count_spectators(locked)
    locked.log({"type": "Join", "backup": wish.backup})
    notices.announce(locked, "", f"{shown_name(locked, wish.user)} joins as {_place(wish.backup)}.")
    game = locked.game
    if not wish.backup and game.signups.filter(backup=False).count() == game.fewest_seats:
        then = "choose a setup" if game.awaits_setup else "start"
        hooks.needs_host.send(None, locked=locked, text=f"Enough players have joined to {then}.")


def _say_if_filled(locked: LockedGame, wish: Application) -> None:
    """Last in its move, since the game may then start."""
    if not wish.backup and locked.game.signups.filter(backup=False).count() == locked.game.seats:
        hooks.filled.send(None, locked=locked)


def _application(locked: LockedGame, name: str) -> Application:
    require_host(reads_answers(locked.viewer))
    waiting = locked.game.applications.select_related("user")
    wish = next((wish for wish in waiting if wish.handle == name), None)
    if wish is None or not locked.game.in_signup:
        raise RefusedError("That sign-up no longer waits for an answer.")
    return wish


def _answer(locked: LockedGame, wish: Application, text: str) -> None:
    hooks.news.send(None, locked=locked, users=[wish.user_id], kind="seat", text=text)
    locked.changed_for(wish.user_id)


def _strike(locked: LockedGame, signup: Signup, notice: str) -> None:
    locked.log({"type": "Leave", "user": signup.user_id})
    members.disband(locked, signup)
    signup.delete()
    offers.drop_backup(locked, signup.user_id)
    if locked.game.in_signup:
        notices.announce(locked, "", notice)
