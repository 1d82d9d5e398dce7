"""A listed game opens its sign-ups, or waits in the queue until the site has a place for it.

The row of `HostingRules` is the queue's lock. It is taken after a game's, never before.
"""

from contextlib import suppress
from datetime import timedelta

from django.db.models import QuerySet

from games.core import hooks, notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game, HostingRules, Opening
from games.table import users_of
from mafiasite.accounts.models import User

# Of one host's games. Any more open as usual, but nobody is told.
ANNOUNCED_A_DAY = 2


def taking_signups() -> QuerySet[Game]:
    """Those that count against the limit."""
    return _counted().filter(queued_at=None)


def waiting() -> QuerySet[Game]:
    return _counted().exclude(queued_at=None).order_by("queued_at", "pk")


def place_of(game: Game) -> int | None:
    line = list(waiting().values_list("pk", flat=True)) if game.queued_at else []
    return line.index(game.pk) + 1 if game.pk in line else None


def is_full(rules: HostingRules, but: int = 0) -> bool:
    """Whether a new game must wait. Those in the queue come first for any free place."""
    most = rules.most_in_signup
    return most is not None and _counted().exclude(pk=but).count() >= most


def enter(locked: LockedGame, *, invites: bool = False) -> None:
    """For a game that has just been made, or listed, or unlisted. `invites` is for a rematch."""
    game = locked.game
    rules = HostingRules.objects.select_for_update().first()
    waits = rules is not None and not game.unlisted and is_full(rules, but=game.pk)
    game.queued_at = locked.now if waits else None
    game.save(update_fields=["queued_at"])
    if invites and not waits:
        _invite_old_players(locked)
    if not (waits or game.unlisted):
        _announce(locked)


def advance() -> None:
    """Safe to run anywhere, any number at once. It asks, since a place can come free many ways."""
    while (game := waiting().select_related("owner").first()) and game.owner and _is_next(game):
        # Only a game that has just been deleted refuses.
        with suppress(RefusedError), writing(Move(game.pk, game.owner)) as locked:
            locked.user = None
            HostingRules.objects.select_for_update().first()
            if _is_next(game):
                _let_in(locked)


def open_now(move: Move) -> None:
    """Ahead of its turn, and over the limit."""
    with writing(move) as locked:
        if not locked.game.queued_at:
            raise RefusedError("It is not in the queue.")
        _let_in(locked)


def _counted() -> QuerySet[Game]:
    """A game with no host, such as a turbo, holds no place."""
    listed = Game.objects.filter(status=Game.Status.SIGNUP, unlisted=False, practice=False)
    return listed.filter(owner__is_active=True)


def _is_next(game: Game) -> bool:
    most = HostingRules.in_force().most_in_signup
    has_room = most is None or taking_signups().count() < most
    return has_room and waiting().values_list("pk", flat=True).first() == game.pk


def _let_in(locked: LockedGame) -> None:
    locked.game.queued_at = None
    locked.game.save(update_fields=["queued_at"])
    locked.log({"type": "LeaveQueue"})
    notices.announce(locked, "", "The game has left the queue, and sign-ups are open.")
    hooks.needs_host.send(None, locked=locked, text="Your turn has come: sign-ups are open.")
    _invite_old_players(locked)
    _announce(locked)


def _invite_old_players(locked: LockedGame) -> None:
    """To a rematch, once they can join it."""
    game = locked.game
    if old := Game.objects.filter(rematch=game).defer("state").first():
        played = User.objects.filter(pk__in=users_of(old.players.all()))
        played = played.exclude(signups__game=game).exclude(memberships__game=game)
        invited = [user.pk for user in played if user != game.owner and not user.is_suspended]
        text = f"{game.owner} invites you to a rematch of {old}. Sign up if you want a seat."
        hooks.news.send(None, locked=locked, users=invited, kind="seat", text=text)


def _announce(locked: LockedGame) -> None:
    game = locked.game
    lately = Opening.objects.filter(host=game.owner, at__gt=locked.now - timedelta(days=1))
    if not Opening.objects.filter(game=game).exists() and lately.count() < ANNOUNCED_A_DAY:
        Opening.objects.create(game=game, host=game.owner, at=locked.now)
        hooks.signups_opened.send(None, locked=locked)
