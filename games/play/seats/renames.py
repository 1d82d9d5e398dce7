"""Staff have renamed an account. Its seats keep their names, and answer to the new one too."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q

from games.core import notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game, Member, Player, Signup
from mafiasite.accounts.models import User
from mafiasite.accounts.names import name_key


def follow_account(user: User, **_: object) -> None:
    """Doing it twice changes nothing. An anonymous game is not even locked: a push would tell."""
    theirs = Q()
    # Those in sign-up too, since one may be starting with the old name at this moment.
    for model in (Player, Signup, Member):
        theirs |= Q(Exists(model.objects.filter(game=OuterRef("pk"), user=user)))
    games = Game.objects.exclude(status=Game.Status.FINISHED).filter(theirs, anonymous=False)
    for game_id in list(games.order_by("pk").values_list("pk", flat=True)):
        # Only a game that has just been deleted refuses.
        with suppress(RefusedError), writing(Move(game_id, user)) as locked:
            locked.user = None
            if locked.game.running and not locked.game.anonymous:
                _follow(locked, user)


def _follow(locked: LockedGame, user: User) -> None:
    if (player := locked.player_of(user.pk)) is None:
        return
    known = {pk: name for pk, name, _ in player.heads or ()}
    known |= {pk: now for pk, _, now in player.renames or ()}
    was, now = known.get(user.pk, player.name), str(user)
    if name_key(was) == name_key(now):
        return
    player.renames = [*(player.renames or ()), [user.pk, was, now]]
    player.save(update_fields=["renames"])
    text = f"{was} is now called {now} on this site. A vote for either name means {player.name}."
    notices.announce(locked, "A new name", text)
