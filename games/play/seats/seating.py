"""What players, backups and hosts do about replacements."""

from games.access.rights import decides_seats
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, QuestionError, RefusedError, own_seat, require_host
from games.core.telling.names import shown_name
from games.models import Application, Offer, Signup
from games.play.seats import offers
from games.play.seats.open_seats import asking_by_name, is_in_another_turbo, why_cannot_sit
from games.play.seats.questions import Answers, unanswered
from games.play.seats.replacements import close_seat, give_seat, open_seat, require_in_play
from games.play.seats.suspensions import require_not_suspended
from mafiasite.accounts.models import User
from rules_engine.game.audience import HOSTS, only

FOR_GOOD = "They lose its role card and rooms at once, and can never play in this game again."


def ask_to_leave(move: Move, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        player = require_in_play(locked, own_seat(locked.viewer))
        if player.open_since:
            raise RefusedError("You have already asked to be replaced.")
        if len(player.user_ids) > 1:
            raise RefusedError("Your partners can play on without you, so leave the hydra instead.")
        if not confirmed:
            raise QuestionError(
                "Your seat will be offered to the backups. You play on until someone takes it, and"
                " then you lose its role card and rooms for good."
            )
        open_seat(locked, player.seat, "asked")
        return "You have asked to be replaced. Please play on until someone takes your seat."


def stay(move: Move) -> str:
    with writing(move) as locked:
        player = locked.viewer.player
        if player is None:
            raise RefusedError("Too late: you no longer hold a seat in this game.")
        if not player.open_since:
            raise RefusedError("You have not asked to be replaced.")
        close_seat(locked, player)
        locked.log({"type": "Stay", "seat": player.seat})
        locked.changed(only(player.seat))
        offers.make_offers(locked)
        return "You keep your seat."


def join_backups(move: Move, answers: Answers = ()) -> str:
    """During the game. Nobody is told in public, or a new player could be named in advance."""
    with writing(move) as locked:
        game = locked.game
        _require_free_to_sit(locked, move.user)
        if game.signups.filter(user=move.user, backup=True).exists():
            raise RefusedError("You are already a backup.")
        if set(unanswered(locked.viewer)) - {asked for asked, _ in answers}:
            raise RefusedError("Answer the host's questions first.")
        if not game.needs_approval:
            _queue(locked, move.user, answers)
            return "You are a backup. You will be told when a seat is open."
        application, is_new = Application.objects.get_or_create(
            game=game, user=move.user, defaults=_as_backup(locked, answers)
        )
        if application.declined:
            raise RefusedError("The host has declined your request to join this game.")
        if is_new:
            locked.log({"type": "Apply", "backup": True})
            locked.changed(HOSTS)
            offers.tell_hosts(locked, "Someone asks to be a backup.")
        return "The host approves each backup, and has been asked."


def leave_backups(move: Move) -> str:
    """Declining an offer is the same: it would otherwise come straight back for the next seat."""
    with writing(move) as locked:
        withdrawn, _ = locked.game.applications.filter(user=move.user, declined=False).delete()
        if not (withdrawn or locked.game.signups.filter(user=move.user, backup=True).exists()):
            raise RefusedError("You are not a backup.")
        locked.log({"type": "Leave", "user": move.user.pk})
        offers.drop_backup(locked, move.user.pk)
        return "You are no longer a backup."


def take_seat(move: Move, *, confirmed: bool = False) -> str:
    """The one offered to them, or else one that is advertised. The game's lock picks the winner."""
    with writing(move) as locked:
        _require_free_to_sit(locked, move.user)
        offer = Offer.objects.filter(player__game=locked.game, user=move.user).first()
        advertised = [p for p in locked.players if p.advertised]
        if offer is None and not advertised:
            raise RefusedError("Too late: no seat is open to you now. You can join the backups.")
        if offer is None and locked.game.needs_approval:
            raise RefusedError("The host approves each player. Ask to be a backup first.")
        if offer is None and unanswered(locked.viewer):
            raise RefusedError("Answer the host's questions first.")
        if not confirmed:
            raise QuestionError(
                "You take the seat at once, and only then learn your role. Your side counts on"
                " you to play it to the end."
            )
        if offer:
            player = next(p for p in locked.players if p.pk == offer.player_id)
        else:
            player = min(advertised, key=lambda p: (p.open_since, p.seat))
        was = player.name
        give_seat(locked, player, move.user)
        place = f"now play as {was}" if locked.game.anonymous else f"replace {was}"
        return f"You {place}. This is your role."


def force_out(move: Move, seat: int, *, confirmed: bool = False) -> str:
    """A host who plays may do it too, as nobody else could, but cannot choose who comes."""
    with writing(move) as locked:
        _require_seat_rights(locked)
        # Whether one of the dead can still act may depend on their role.
        if not locked.viewer.moderates and seat not in locked.state.living:
            raise RefusedError("You can open only a living player's seat.")
        player = require_in_play(locked, seat)
        if player.open_since and player.user_id is None:
            raise RefusedError(f"{player.name}'s seat is open already.")
        if not confirmed:
            raise QuestionError(
                f"This takes {player.name} out of the seat and offers it to the backups."
                f" {FOR_GOOD} The thread is told."
            )
        open_seat(locked, seat, "host")
        return f"{player.name}'s seat is open."


def seat_directly(move: Move, seat: int, name: str, *, confirmed: bool = False) -> None:
    with writing(move) as locked:
        require_moderator(locked)
        if locked.game.masked:
            raise RefusedError(
                "You would know who has that alias. Ask them to join the backups instead."
            )
        try:
            player = require_in_play(locked, seat)
        except RefusedError as refusal:
            raise FieldError("seat", str(refusal)) from None
        user = User.objects.named(name).first()
        if user is None:
            raise FieldError("newcomer", f"Nobody on this site is called “{name}”.")
        if why := why_cannot_sit(locked, user):
            raise FieldError("newcomer", f"{user} {why}, and so cannot take a seat.")
        if not confirmed:
            out = f" {player.name} leaves it. {FOR_GOOD}" if player.user_id else ""
            raise QuestionError(f"{user} gets {player.name}'s seat now, and sees its role.{out}")
        give_seat(locked, player, user)


def answer_backup(move: Move, number: int, *, approve: bool) -> str:
    """`number` is their user's, or in an anonymous game their application's."""
    with writing(move) as locked:
        _require_seat_rights(locked)
        which = {"pk" if locked.game.masked else "user_id": number}
        waiting = locked.game.applications.filter(**which, declined=False)
        application = waiting.select_related("user").first()
        if application is None:
            raise RefusedError("That request has been withdrawn or answered.")
        user, user_id = application.user, application.user_id
        if not approve:
            waiting.update(declined=True)
            locked.log_host_act("DeclineBackup", "Declined a backup.", user=user_id)
            offers.tell(locked, [user_id], "The host has declined your request to be a backup.")
            return "The request is declined."
        if why := why_cannot_sit(locked, user):
            raise RefusedError(f"That person {why}, and so cannot be a backup.")
        application.delete()
        who = shown_name(locked, user, "someone")
        locked.log_host_act("ApproveBackup", f"Approved {who} as a backup.", user=user_id)
        offers.tell(locked, [user_id], "The host has approved you as a backup.")
        _queue(locked, user, application.answers)
        return "The backup is approved."


def strike_backup(move: Move, number: int, *, confirmed: bool = False) -> str:
    """Also how a host passes an offer on early, as in a pause, when it cannot run out.

    `number` is their sign-up's, or in an anonymous game their offer's.
    """
    with writing(move) as locked:
        require_moderator(locked)
        backups = locked.game.signups.filter(backup=True)
        if locked.game.masked:
            offer = Offer.objects.filter(player__game=locked.game, pk=number)
            signup = backups.filter(user__in=offer.values("user")).first()
        else:
            signup = backups.filter(pk=number).first()
        if signup is None:
            raise RefusedError("That backup has already left the queue.")
        if not confirmed:
            raise QuestionError("This backup loses their place, and any offer passes to the next.")
        user_id = signup.user_id
        words = f"Took {shown_name(locked, signup.user, 'someone')} off the backup queue."
        locked.log_host_act("StrikeBackup", words, user=user_id)
        offers.drop_backup(locked, user_id)
        offers.tell(locked, [user_id], "The host has taken you off the backup queue.")
        return "That backup is off the queue."


def require_moderator(locked: LockedGame) -> None:
    _require_seat_rights(locked)
    if not locked.viewer.moderates:
        raise RefusedError("Only a host who sees the roles and holds no seat can do that.")


def _require_seat_rights(locked: LockedGame) -> None:
    require_host(decides_seats(locked.viewer))
    if not locked.game.running:
        raise RefusedError("The game is not running.")


def _require_free_to_sit(locked: LockedGame, user: User) -> None:
    if not locked.game.running or locked.game.practice:
        raise RefusedError("This game is not looking for replacements.")
    if locked.viewer.player:
        raise RefusedError("You already hold a seat in this game.")
    require_not_suspended(locked, user)
    if locked.game.turbo and is_in_another_turbo(locked.game, user):
        raise RefusedError("You are in another turbo, or on the list. Leave that first.")
    if why_cannot_sit(locked, user):
        why = "host this game" if locked.viewer.host else "have seen secrets of this game"
        raise RefusedError(f"You {why}, so you cannot take a seat in it.")
    if locked.game.masked and user.pk in asking_by_name(locked.game):
        raise RefusedError("You have asked to see the secrets. Wait for the host's answer first.")


def _as_backup(locked: LockedGame, answers: Answers) -> dict[str, object]:
    return {"backup": True, "answers": [*map(list, answers)], "created_at": locked.now}


def _queue(locked: LockedGame, user: User, answers: Answers) -> None:
    Signup.objects.update_or_create(
        game=locked.game, user=user, defaults=_as_backup(locked, answers)
    )
    locked.log({"type": "Join", "backup": True})
    locked.changed(HOSTS)
    offers.make_offers(locked)
