"""Forming a hydra: a player invites partners in sign-up, and the host can add one in play."""

from django.core.exceptions import ValidationError
from django.urls import reverse

from games.access import Viewer
from games.access.rights import manages_seats, reads_answers
from games.core import hooks, notices
from games.core.host_tasks import HostTask
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, QuestionError, RefusedError, require_host
from games.models import Game, Member, Player, Signup
from games.play.seats import members, offers
from games.play.seats.members import PENDING, Standing
from games.play.seats.open_seats import why_cannot_sit
from games.play.seats.questions import Answers
from games.play.seats.replacements import close_seat, require_in_play
from games.play.seats.seating import FOR_GOOD, require_moderator
from games.play.seats.spoilers import count_spectators
from games.play.seats.suspensions import require_not_suspended
from games.play.signups.signups import require_free_to_play
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike, normalize_name, validate_name
from rules_engine.text.words import counted, listed

MOST_MEMBERS = 5
_FULL = f"A hydra has at most {MOST_MEMBERS} members, counting those who are invited."


def own_signup(game: Game, user: User | None) -> Signup | None:
    """The player's sign-up that is theirs, or their hydra's."""
    if user is None or not game.in_signup:
        return None
    if row := members.as_partner(game, user):
        return row.signup if row.standing == Standing.IN else None
    return game.signups.filter(user=user, backup=False).first()


def invited_by(row: Member) -> str:
    """What tells one of a person's invitations from another."""
    return str(row.signup.user if row.signup else row.player)


def invite(move: Move, partner: str, hydra_name: str = "") -> None:
    """With no `partner`, it only names the hydra."""
    with writing(move) as locked:
        game = _require_hydras(locked)
        if (signup := own_signup(game, move.user)) is None:
            raise RefusedError("Only a player who has joined can form a hydra, before the start.")
        if not game.anonymous:
            _name(locked, signup, hydra_name or signup.hydra_name)
        if partner:
            user = _account(partner)
            if user.pk == signup.user_id or signup.members.filter(user=user).exists():
                raise FieldError("partner", f"{user} is in your hydra already, or invited to it.")
            # With aliases, a refusal would say who has joined. They are refused when they accept.
            if not game.masked and _has_joined(game, user):
                raise FieldError("partner", f"{user} has a seat in this game already.")
            if any(host.user_id == user.pk and host.sees_secrets for host in locked.hosts):
                raise FieldError("partner", f"{user} hosts this game, and so cannot play in it.")
            if signup.members.count() + 1 >= MOST_MEMBERS:
                raise FieldError("partner", _FULL)
            row = Member(signup=signup, user=user)
            _send(locked, row, f"{move.user} invites you to share a seat as a hydra.")


def add_partner(move: Move, seat: int, partner: str) -> None:
    with writing(move) as locked:
        game = _require_hydras(locked)
        require_moderator(locked)
        if game.masked:
            raise RefusedError("You would know who has that alias.")
        player, user = _held_seat(locked, seat), _account(partner)
        if why := why_cannot_sit(locked, user):
            raise FieldError("partner", f"{user} {why}, and so cannot join a hydra.")
        game.members.filter(user=user, standing=Standing.INVITED).delete()
        invited = player.members.filter(standing=Standing.INVITED).count()
        if len(player.user_ids) + invited >= MOST_MEMBERS:
            raise FieldError("partner", _FULL)
        row = Member(player=player, user=user)
        _send(locked, row, f"The host invites you to share {player.name}'s seat as a hydra.")


def accept(move: Move, by: str, answers: Answers = (), luck: str = "") -> str:
    """`by` is as `invited_by` has it."""
    with writing(move) as locked:
        game, user, row = locked.game, move.user, _invitation(locked, move.user, by)
        if row.player:
            return _join_in_play(locked, row, row.player.seat)
        require_free_to_play(locked, user)
        if _has_joined(game, user):
            raise RefusedError("You have joined this game already. Leave it first, then accept.")
        if not locked.viewer.owns and set(game.questions) - {asked for asked, _ in answers}:
            raise RefusedError("Answer the host's questions first.")
        row.answers, row.luck = [*map(list, answers)], luck
        if not game.needs_approval or locked.viewer.owns:
            _admit(locked, row)
            return "You are in the hydra."
        row.standing = Standing.ASKING
        row.save()
        locked.log({"type": "Apply", "backup": False})
        offers.tell_hosts(locked, "Someone asks to join a hydra, and waits for approval.")
        for host in locked.hosts:
            locked.changed_for(host.user_id)
        return "You have accepted. Your inbox will bring the host's answer."


def decline(move: Move, by: str) -> str:
    with writing(move) as locked:
        row = _invitation(locked, move.user, by)
        row.delete()
        if row.signup:
            text = f"{move.user} has declined to join your hydra."
            members.tell(locked, members.signed_up_with(row.signup), text)
        else:
            offers.tell_hosts(locked, f"{move.user} has declined to join {row.player}.")
        return "You have declined."


def withdraw(move: Move, name: str) -> str:
    """For whoever made the invitation: the hydra in sign-up, and the host in play."""
    with writing(move) as locked:
        rows = locked.game.members.filter(user__username=name, standing__in=PENDING)
        if signup := own_signup(locked.game, move.user):
            rows = rows.filter(signup=signup)
        else:
            require_moderator(locked)
        if not rows.exists():
            raise RefusedError("That invitation is no longer open.")
        members.lapse(locked, rows)
        return "The invitation is withdrawn."


def answer(move: Move, name: str, *, approve: bool) -> str:
    """A host who approves each sign-up approves each partner too."""
    with writing(move) as locked:
        require_host(reads_answers(locked.viewer))
        row = locked.game.members.filter(user__username=name, standing=Standing.ASKING).first()
        if row is None or row.signup is None:
            raise RefusedError("That partner no longer waits for an answer.")
        if approve:
            require_free_to_play(locked, row.user)
            _admit(locked, row)
            members.tell(locked, [row.user_id], "The host has approved you. You are in the hydra.")
        else:
            row.delete()
            users = [row.user_id, *members.signed_up_with(row.signup)]
            members.tell(locked, users, f"The host has declined {row.user} as a partner.")
        verb = "Approved" if approve else "Declined"
        locked.log_host_act("AnswerPartner", f"{verb} a partner for a hydra.")
        return f"{row.user} is {verb.lower()}."


def leave(move: Move, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        player = locked.viewer.player
        if locked.game.in_signup:
            if not members.leave_signup(locked, move.user):
                raise RefusedError("You are not in a hydra.")
        elif player is None or len(player.user_ids) < 2:
            raise RefusedError("You share no seat. If you cannot play on, ask to be replaced.")
        else:
            require_in_play(locked, player.seat)
            if not confirmed:
                raise QuestionError(
                    "The others play on. You lose the seat's role card and rooms at once, and can"
                    " never play in this game again."
                )
            members.leave_seat(locked, player, move.user)
        return "You have left the hydra."


def may_remove(viewer: Viewer) -> bool:
    """In play with aliases, even a refusal would tell the host something of who holds which."""
    game = viewer.game
    if game.in_signup:
        return viewer.owns
    return manages_seats(viewer) and viewer.moderates and not game.masked


def remove(move: Move, name: str, *, confirmed: bool = False) -> str:
    """The host takes one member out, and the others keep the place or the seat."""
    with writing(move) as locked:
        game, user = locked.game, User.objects.named(name).first()
        require_host(may_remove(locked.viewer))
        signup = own_signup(game, user)
        player = locked.player_of(user.pk) if user else None
        together = members.signed_up_with(signup) if signup else player.user_ids if player else []
        if user is None or len(together) < 2:
            raise RefusedError("That person no longer shares a seat.")
        if player:
            require_in_play(locked, player.seat)
        if not confirmed:
            follows = f" {FOR_GOOD} The thread is told." if player else ""
            raise QuestionError(f"This takes {user} out of the hydra, and no one else.{follows}")
        if player:
            members.leave_seat(locked, player, user)
        else:
            members.leave_signup(locked, user)
        members.tell(locked, [user.pk], "The host has taken you out of your hydra.")
        locked.log_host_act("RemoveMember", f"Took {user} out of a hydra.", user=user.pk)
        return f"{user} is out of the hydra."


def host_tasks(viewer: Viewer) -> list[HostTask]:
    game = viewer.game
    asks = game.hydras and game.needs_approval and game.in_signup and reads_answers(viewer)
    if asks and (count := game.members.filter(standing=Standing.ASKING).count()):
        text = f"{counted(count, 'hydra partner')} to approve or decline."
        return [HostTask(text, reverse("hydras", args=[game.slug]), "Look", urgent=True)]
    return []


def _require_hydras(locked: LockedGame) -> Game:
    if not locked.game.hydras:
        raise RefusedError("This game allows no hydras.")
    return locked.game


def _account(name: str) -> User:
    user = User.objects.named(name).filter(is_active=True).first()
    if user is None:
        raise FieldError("partner", f"Nobody on this site is called “{name}”.")
    return user


def _has_joined(game: Game, user: User) -> bool:
    return game.signups.filter(user=user, backup=False).exists() or bool(
        members.as_partner(game, user)
    )


def _name(locked: LockedGame, signup: Signup, typed: str) -> None:
    name = normalize_name(typed)
    if not name:
        raise FieldError("name", "Give your hydra a name.")
    if name == signup.hydra_name:
        return
    try:
        validate_name(name)
    except ValidationError as error:
        raise FieldError("name", error.messages[0]) from None
    # Any account, since its owner may yet join, and would be taken for a member if not.
    if User.objects.why_taken(name):
        raise FieldError("name", f"“{name}” could be taken for someone's username. Pick another.")
    for other in locked.game.signups.exclude(pk=signup.pk).exclude(hydra_name=""):
        if look_alike(name, other.hydra_name):
            raise FieldError("name", f"“{name}” could be taken for the hydra {other.hydra_name}.")
    signup.hydra_name = name
    signup.save(update_fields=["hydra_name"])
    locked.changed()


def _send(locked: LockedGame, row: Member, text: str) -> None:
    game = row.game = locked.game
    row.since = locked.now
    row.save()
    if game.unlisted:
        game.guests.get_or_create(user=row.user)
    members.tell(locked, [row.user_id], f"{text} Answer under the game's Hydras tab.")


def _invitation(locked: LockedGame, user: User, by: str) -> Member:
    rows = locked.game.members.filter(user=user, standing=Standing.INVITED)
    row = next((row for row in rows if invited_by(row) == by), None)
    if row is None or locked.game.finished:
        raise RefusedError("That invitation is no longer open.")
    return row


def _admit(locked: LockedGame, row: Member) -> None:
    game, signup = locked.game, Signup.objects.get(members=row)
    others = members.signed_up_with(signup)
    row.standing, row.since = Standing.IN, locked.now
    row.save()
    game.members.filter(user=row.user, standing=Standing.INVITED).delete()
    game.applications.filter(user=row.user, declined=False).delete()
    _come_in(locked, row.user)
    locked.log({"type": "JoinHydra"})
    members.tell(locked, others, f"{row.user} has joined your hydra.")
    if game.masked:
        locked.changed()
    else:
        text = f"{row.user} joins {signup.user} in the hydra {signup.hydra_name}."
        notices.announce(locked, "", text)


def _join_in_play(locked: LockedGame, row: Member, seat: int) -> str:
    player, user = _held_seat(locked, seat), row.user
    require_not_suspended(locked, user)
    if locked.viewer.player:
        raise RefusedError("You already hold a seat in this game.")
    if why_cannot_sit(locked, user):
        raise RefusedError("You host this game or have seen its secrets, so you cannot play in it.")
    others = player.user_ids
    members.join_seat(locked, player, row)
    locked.game.applications.filter(user=user, declined=False).delete()
    _come_in(locked, user)
    # Whoever had asked to be replaced can now simply leave.
    close_seat(locked, player)
    offers.make_offers(locked)
    text = f"{player.name} is now played by {listed(player.member_names)}."
    locked.log_host_act("AddPartner", text, seat=seat, user=user.pk)
    notices.announce(locked, "A new partner", text)
    hooks.reseated.send(None, locked=locked, player=player, leaver=None, newcomer=user.pk)
    members.tell(locked, others, f"{user} now shares your seat.")
    offers.tell_hosts(locked, text)
    return f"You now play as {player.name}. Read your role card before you post."


def _come_in(locked: LockedGame, user: User) -> None:
    offers.drop_backup(locked, user.pk)
    if locked.game.spectators.filter(user=user).delete()[0]:
        count_spectators(locked)


def _held_seat(locked: LockedGame, seat: int) -> Player:
    player = require_in_play(locked, seat)
    if player.user_id is None:
        raise RefusedError(f"{player.name}'s seat is open, so it needs a replacement first.")
    return player
