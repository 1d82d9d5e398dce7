"""What the site's staff may do to a game. They may play too, and then have no say over it."""

from django.db.models import Q, QuerySet

from games.models import Application, Game, Holder, Host, Player, Signup
from mafiasite.accounts.models import User

PLAYS_IN_IT = "You have a part in this game, so another member of staff must do that."


def games_played_by(user: User) -> QuerySet[Game]:
    """Those in which they hold a seat, have held one, or are in line for one."""
    return Game.objects.filter(
        Q(pk__in=Player.objects.filter(user=user).values("game"))
        | Q(pk__in=Holder.objects.filter(user=user).values("player__game"))
        | Q(pk__in=Signup.objects.filter(user=user).values("game"))
        | Q(pk__in=Application.objects.filter(user=user, declined=False).values("game"))
    )


def has_played_in(user: User, game_id: int) -> bool:
    return games_played_by(user).filter(pk=game_id).exists()


def staff_controls(user: User, game_id: int) -> bool:
    """An operator is no exception."""
    return user.is_staff and not has_played_in(user, game_id)


def ban_would_touch_own_game(staff: User, user: User) -> bool:
    """A ban opens a seat or changes the host, which is not for someone who would gain by it."""
    games = Game.objects.exclude(status=Game.Status.FINISHED).filter(practice=False)
    # With aliases, an answer that changed when somebody left their seat would name them.
    under_alias = Q(anonymous=True, pk__in=games_played_by(user))
    seated = Q(pk__in=Player.objects.filter(user=user).values("game"))
    hosting = Q(pk__in=Host.objects.filter(user=user).values("game"))
    played = games.filter(under_alias | seated | hosting, pk__in=games_played_by(staff))
    # A co-host would inherit the game and its roles, and any host would see which alias goes.
    hosted = games.filter(under_alias | Q(owner=user), hosts__user=staff)
    return played.exists() or hosted.exists()
