"""News of each new game, for those who follow sign-ups."""

from typing import Any

from django.db import transaction

from games.core import hooks
from games.core.locked_game import LockedGame
from games.inbox.leaving import News
from games.inbox.models import Kind, Letter, Note, Preferences
from games.inbox.telling import tell
from mafiasite.accounts.models import User


def connect() -> None:
    hooks.signups_opened.connect(_tell_followers)
    hooks.moved.connect(_take_back)


def follows(user: User) -> bool:
    return Preferences.objects.filter(user=user, follows_signups=True).exists()


@transaction.atomic
def follow(user: User, *, on: bool) -> None:
    """By the inbox, and by each other way that brings them any news at all."""
    chosen, _ = Preferences.objects.select_for_update().get_or_create(user=user)
    if on and not chosen.follows_signups:
        for off in (chosen.inbox_off, chosen.mail_off, chosen.push_off):
            in_use = off is chosen.inbox_off or set(Kind.values) - {*off, Kind.STAFF}
            if in_use and Kind.SIGNUPS in off:
                off.remove(Kind.SIGNUPS)
    chosen.follows_signups = on
    chosen.save()


def _tell_followers(locked: LockedGame, **_: Any) -> None:
    game = locked.game
    followers = Preferences.objects.filter(follows_signups=True)
    # These know of it already, or could not join. A note here is an invitation to a rematch.
    for rows in (game.hosts, game.signups, game.spoiled, Note.objects.filter(game=game)):
        followers = followers.exclude(user__in=rows.values_list("user_id", flat=True))
    text = f"Sign-ups are open, for {game.size_text} players. {game.owner} hosts."
    tell(locked, followers.values_list("user", flat=True), News(Kind.SIGNUPS, text))


def _take_back(locked: LockedGame, **_: Any) -> None:
    """A note shows its game's title, which strangers may not know once it is unlisted."""
    if locked.game.unlisted and "ChangeEntry" in locked.logged:
        for model in (Note, Letter):
            model.objects.filter(game=locked.game, kind=Kind.SIGNUPS).delete()
