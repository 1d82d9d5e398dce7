"""Watching a game, with or without its secrets."""

from games.access.rights import has_moderator
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import QuestionError, RefusedError, own_seat
from games.models import Spectator
from games.play.seats import members, offers
from games.play.seats.open_seats import has_held_a_seat, named_spectators
from games.play.seats.spoilers import count_spectators, spoil
from games.play.spectators.gallery import may_see_secrets
from mafiasite.accounts.models import User
from rules_engine.game.audience import HOSTS, PUBLIC

Standing = Spectator.Standing
# A host writes to the living, who must be told what that host knows.
_BY_INVITATION = "A co-host sees the secrets only by a new invitation, which is announced."


def watch(move: Move) -> str:
    with writing(move) as locked:
        _require_outsider(locked)
        if locked.game.spoiled.filter(user=move.user).exists():
            raise RefusedError(
                "You have seen secrets of this game, so you cannot join those who have not."
            )
        if not locked.game.spectators.get_or_create(user=move.user)[1]:
            raise RefusedError("You are already a spectator.")
        _note(locked, "Watch", move.user.pk)
        if locked.game.in_signup:
            return "You are a spectator. The spectators' chat opens when the game starts."
        return "You are a spectator, and can talk in the spectators' chat."


def ask_for_secrets(move: Move, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        _require_outsider(locked)
        if locked.viewer.host:
            raise RefusedError(f"You host this game. {_BY_INVITATION}")
        if not has_moderator(locked):
            raise RefusedError("No host of this game sees the roles, so nobody can approve that.")
        if locked.game.masked and has_held_a_seat(locked.game, move.user):
            raise RefusedError("The host would see your name, and so learn whose alias you had.")
        if locked.game.spectators.filter(user=move.user).exclude(standing=Standing.UNINFORMED):
            raise RefusedError("You have already asked.")
        if not confirmed:
            raise QuestionError(
                "If the host agrees, you will see every role, order and room. You can then never"
                " take a seat in this game, nor write to anyone who could."
            )
        locked.game.spectators.update_or_create(
            user=move.user, defaults={"standing": Standing.ASKING}
        )
        if locked.game.masked and locked.game.running:
            offers.drop_backup(locked, move.user.pk)
        _note(locked, "AskForSecrets", move.user.pk)
        offers.tell_hosts(locked, "Someone asks to be an informed spectator.")
        return "The host has been asked."


def stop_watching(move: Move) -> str:
    with writing(move) as locked:
        _require_outsider(locked)
        if not locked.game.spectators.filter(user=move.user).delete()[0]:
            raise RefusedError("You are not a spectator.")
        _note(locked, "StopWatching", move.user.pk)
        return "You are no longer a spectator."


def see_secrets(move: Move, *, confirmed: bool = False) -> str:
    """The dead choose this for themselves, so that a death which is undone spoils nobody."""
    with writing(move) as locked:
        if not may_see_secrets(locked.viewer):
            raise RefusedError("Only the dead who can no longer act may, where the rules allow it.")
        holders = locked.players[own_seat(locked.viewer)].user_ids
        if not confirmed:
            raise QuestionError(
                "You will see every role, order and room. If the host then brings your seat back"
                " to life, someone else must play it."
                + " That goes for your whole hydra."
                * (len(holders) > 1)
            )
        locked.game.spectators.update_or_create(
            user=move.user, defaults={"standing": Standing.INFORMED}
        )
        # A hydra's partners are not shown the secrets, but may be told them.
        for user in User.objects.filter(pk__in=holders):
            spoil(locked, user)
        _note(locked, "SeeSecrets", move.user.pk)
        return "You now see everything. Tell nothing to the living."


def inform(move: Move, user_id: int, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        row = _spectator(locked, user_id)
        name = str(row.user)
        if row.standing != Standing.ASKING:
            raise RefusedError(f"{name} is not waiting for an answer.")
        if any(host.user_id == user_id for host in locked.hosts):
            raise RefusedError(f"{name} hosts this game. {_BY_INVITATION}")
        if not confirmed:
            raise QuestionError(
                f"{name} will see every role, order and room, and can never take a seat in this"
                " game. What they have seen cannot be taken back."
            )
        row.standing = Standing.INFORMED
        row.save(update_fields=["standing"])
        spoil(locked, row.user)
        locked.log_host_act("Inform", f"Let {name} watch as an informed spectator.", user=user_id)
        locked.changed_for(user_id)
        offers.tell(locked, [user_id], "You are an informed spectator. Tell nothing to anyone.")
        return f"{name} is an informed spectator."


def refuse_secrets(move: Move, user_id: int) -> str:
    with writing(move) as locked:
        row = _spectator(locked, user_id)
        if row.standing != Standing.ASKING:
            raise RefusedError(f"{row.user} is not waiting for an answer.")
        row.standing = Standing.UNINFORMED
        row.save(update_fields=["standing"])
        if locked.game.spoiled.filter(user_id=user_id).exists():
            row.delete()
        locked.log_host_act("RefuseSecrets", "Declined an informed spectator.", user=user_id)
        locked.changed_for(user_id)
        offers.tell(locked, [user_id], "The host has declined to show you the secrets.")
        return "The request is declined."


def send_away(move: Move, user_id: int, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        row = _spectator(locked, user_id)
        name = str(row.user)
        if not confirmed:
            raise QuestionError(f"{name} stops being a spectator, and loses those rooms at once.")
        row.delete()
        count_spectators(locked)
        locked.log_host_act("SendAway", f"Took {name} off the spectators.", user=user_id)
        locked.changed_for(user_id)
        offers.tell(locked, [user_id], "The host has taken you off the spectators.")
        return f"{name} is no longer a spectator."


def _spectator(locked: LockedGame, user_id: int) -> Spectator:
    if not locked.viewer.moderates:
        raise RefusedError("Only a host who sees the roles and holds no seat can do that.")
    if locked.game.finished:
        raise RefusedError("The game is over.")
    row = named_spectators(locked).filter(user_id=user_id).first()
    if row is None:
        raise RefusedError("That spectator has left.")
    return row


def _require_outsider(locked: LockedGame) -> None:
    game, viewer = locked.game, locked.viewer
    if game.finished:
        raise RefusedError("The game is over.")
    if not viewer.may_look:
        raise RefusedError("This game is by invitation.")
    joined = game.in_signup and game.signups.filter(user=viewer.user, backup=False).exists()
    if joined or members.as_partner(game, viewer.user) or viewer.player or viewer.sees_secrets:
        raise RefusedError("A player or a host cannot be a spectator too.")


def _note(locked: LockedGame, kind: str, user_id: int) -> None:
    count_spectators(locked)
    locked.log({"type": kind})
    # The sign-up page lists the spectators.
    locked.changed(PUBLIC if locked.game.in_signup and not locked.game.masked else HOSTS)
    locked.changed_for(user_id)
