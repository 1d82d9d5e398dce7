"""Joining and leaving. The game's lock decides who gets the last seat."""

from collections.abc import Sequence

from games.access.rights import may_play, reads_answers
from games.actions import hooks, notices, offers
from games.actions.entry import require_owner_in_signup
from games.actions.path import Move, writing
from games.actions.refusals import RefusedError, require_host
from games.actions.spoilers import count_spectators
from games.actions.write import Write
from games.models import Application, Signup
from games.queries.entry import named_signups
from games.queries.names import shown_name
from mafiasite.accounts.models import User

Answers = Sequence[Sequence[str]]


def join(move: Move, *, backup: bool = False, answers: Answers = (), luck: str = "") -> bool:
    """Each of `answers` is a question and its answer. False if the host has yet to approve."""
    with writing(move) as write:
        game, user = write.game, move.user
        _require_free_to_play(write, user)
        if not write.viewer.may_look:
            raise RefusedError("This game is by invitation.")
        if not game.in_signup:
            raise RefusedError("Sign-ups have closed, and the game has begun.")
        earlier = game.signups.filter(user=user).first()
        if earlier and earlier.backup == backup:
            raise RefusedError(f"You have already joined as {_place(backup)}.")
        _require_a_free_seat(write, backup=backup)
        if earlier:
            answers, luck = answers or earlier.answers, luck or earlier.luck
        elif not write.viewer.owns and set(game.questions) - {asked for asked, _ in answers}:
            raise RefusedError("Answer the host's questions first.")
        wish = Application(user=user, backup=backup, answers=[*map(list, answers)], luck=luck)
        # A player may step back to the bench unasked, but a backup may be wanted as only that.
        if game.needs_approval and not write.viewer.owns and not (earlier and backup):
            _apply(write, wish)
            return False
        _admit(write, wish)
        return True


def _apply(write: Write, wish: Application) -> None:
    if earlier := write.game.applications.filter(user=wish.user).first():
        raise RefusedError(
            "The host has declined your sign-up."
            if earlier.declined
            else "You have asked already, and the host has yet to answer."
        )
    wish.game, wish.created_at = write.game, write.now
    wish.save()
    write.log({"type": "Apply", "backup": wish.backup})
    hooks.needs_host.send(None, write=write, text="Someone asks to join, and waits for approval.")
    for host in write.hosts:
        write.changed_for(host.user_id)


def approve(move: Move, name: str, *, backup: bool = False) -> None:
    with writing(move) as write:
        wish = _application(write, name)
        _require_free_to_play(write, wish.user)
        if backup and not wish.backup and write.game.masked:
            raise RefusedError("You know their name, so they must ask to be a backup themselves.")
        wish.backup = wish.backup or backup
        _require_a_free_seat(write, backup=wish.backup)
        wish.delete()
        _admit(write, wish)
        write.log_host_act("Approve", f"Approved a sign-up as {_place(wish.backup)}.")
        _answer(write, wish, f"The host has taken you as {_place(wish.backup)}.")


def decline(move: Move, name: str) -> None:
    with writing(move) as write:
        wish = _application(write, name)
        wish.declined = True
        wish.save(update_fields=["declined"])
        write.log_host_act("Decline", "Declined a sign-up.")
        _answer(write, wish, "The host has declined your sign-up.")


def set_luck(move: Move, luck: str) -> None:
    with writing(move) as write:
        game = write.game
        if not game.in_signup:
            raise RefusedError("The roles have been dealt, so your luck can no longer change.")
        found = game.signups.filter(user=move.user).update(luck=luck)
        if not found + game.applications.filter(user=move.user).update(luck=luck):
            raise RefusedError("You have not joined this game.")
        write.log({"type": "Luck"})


def leave(move: Move) -> None:
    with writing(move) as write:
        if write.viewer.player:
            raise RefusedError(
                "The game has begun, so your seat stays. Tell the host if you must go."
            )
        asked, _ = write.game.applications.filter(user=move.user, declined=False).delete()
        if signup := write.game.signups.filter(user=move.user).first():
            _strike(write, signup, f"{shown_name(write, move.user)} leaves.")
        elif not asked:
            raise RefusedError("You have not joined this game.")


def remove(move: Move, name: str) -> None:
    with writing(move) as write:
        require_owner_in_signup(write)
        signup = named_signups(write.game).filter(user__username=name).first()
        if signup is None:
            raise RefusedError("That player has already left.")
        write.log_host_act("RemoveSignup", f"Took {signup.user} off the list of sign-ups.")
        who = shown_name(write, signup.user, "someone")
        _strike(write, signup, f"The host takes {who} off the list.")


def _place(backup: bool) -> str:
    return "a backup" if backup else "a player"


def _require_free_to_play(write: Write, user: User) -> None:
    host = next((host for host in write.hosts if host.user_id == user.pk), None)
    if (host and host.sees_secrets) or write.game.spoiled.filter(user=user).exists():
        raise RefusedError("Whoever can see the roles cannot hold a seat in the same game.")
    if host and not may_play(write, host):
        raise RefusedError("A co-host cannot play. Step down first.")


def _require_a_free_seat(write: Write, *, backup: bool) -> None:
    if not backup and write.game.signups.filter(backup=False).count() >= write.game.seats:
        raise RefusedError("Every seat is taken. There is still room for backups.")


def _admit(write: Write, wish: Application) -> None:
    fields = {"backup": wish.backup, "answers": wish.answers, "luck": wish.luck}
    Signup.objects.update_or_create(
        game=write.game, user=wish.user, defaults=fields | {"created_at": write.now}
    )
    if not wish.backup and write.game.spectators.filter(user=wish.user).delete()[0]:
        count_spectators(write)
    write.log({"type": "Join", "backup": wish.backup})
    notices.announce(write, "", f"{shown_name(write, wish.user)} joins as {_place(wish.backup)}.")


def _application(write: Write, name: str) -> Application:
    require_host(reads_answers(write.viewer))
    waiting = write.game.applications.select_related("user")
    wish = next((wish for wish in waiting if wish.handle == name), None)
    if wish is None or not write.game.in_signup:
        raise RefusedError("That sign-up no longer waits for an answer.")
    return wish


def _answer(write: Write, wish: Application, text: str) -> None:
    hooks.news.send(None, write=write, users=[wish.user_id], kind="seat", text=text)
    write.changed_for(wish.user_id)


def _strike(write: Write, signup: Signup, notice: str) -> None:
    write.log({"type": "Leave", "user": signup.user_id})
    signup.delete()
    offers.drop_backup(write, signup.user_id)
    if write.game.in_signup:
        notices.announce(write, "", notice)
