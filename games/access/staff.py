"""What the site's staff may do to a game. They may play too, and then have no say over it."""

from django.db.models import Q, QuerySet

from games.models import Application, Game, Holder, Member, Player, Signup
from mafiasite.accounts.models import User

PLAYS_IN_IT = "You have a part in this game, so another member of staff must do that."


def games_played_by(user: User) -> QuerySet[Game]:
    """Those in which they hold a seat, have held one, or are in line for one."""
    return Game.objects.filter(
        Q(pk__in=Player.objects.filter(user=user).values("game"))
        | Q(pk__in=Holder.objects.filter(user=user).values("player__game"))
        | Q(pk__in=Member.objects.filter(user=user).exclude(standing="invited").values("game"))
        | Q(pk__in=Signup.objects.filter(user=user).values("game"))
        | Q(pk__in=Application.objects.filter(user=user, declined=False).values("game"))
    )


def has_played_in(user: User, game_id: int) -> bool:
    return games_played_by(user).filter(pk=game_id).exists()


def staff_controls(user: User, game_id: int) -> bool:
    """An operator is no exception."""
    return user.is_staff and not has_played_in(user, game_id)


def why_cannot_ban(staff: User, user: User, **_: object) -> str | None:
    """A ban opens a seat or changes the host, which is not for someone who would gain by it."""
    games = Game.objects.exclude(status=Game.Status.FINISHED).filter(practice=False)
    played, hosted = games.filter(pk__in=games_played_by(staff)), games.filter(hosts__user=staff)
    # Whoever the user is: an answer that depended on them would tell who is behind the aliases.
    if played.filter(anonymous=True).exists() or hosted.filter(anonymous=True).exists():
        return "You are in an anonymous game, and a ban could show you who else is"
    in_a_hydra = Q(members__user=user, members__standing="in")
    # A co-host would inherit the game and its roles.
    shared = played.filter(Q(players__user=user) | Q(hosts__user=user) | in_a_hydra)
    if shared.exists() or hosted.filter(owner=user).exists():
        return f"{user} is in a game with you"
    return None
