"""Whoever has reviewed a secret setup is spoiled for each game in which that host uses it.

Other hosts' games are never compared. Anyone could otherwise test a guess at a game's roles, by
having a friend review the guess and then try to join.
"""

import hashlib
import json
from typing import Any

from games.core import hooks
from games.core.locked_game import LockedGame
from games.models import Game, SeenSetup
from games.play.seats import members
from games.play.seats.spoilers import spoil
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.rules.setup import Setup

# The end of the name that any line-up gets when it is edited in the host's panel.
OWN_LINE_UP = ", own line-up"
BARRED = "You have reviewed this game's setup, so you cannot play in it, and are off its list."


def version_of(game: Game) -> str:
    """The same for the same roles, under any name, order or house rules."""
    setup = Setup.model_validate(game.setup)
    rolls = [roll.model_dump(mode="json") for roll in setup.rolls]
    return _digest([setup.ruleset, sorted(setup.roles), rolls, setup.fill])


def marks_of(game: Game) -> list[str]:
    """Its roles, and its name, by which it is still known after its roles have been changed."""
    if not game.secret_roles or game.awaits_setup or game.practice:
        return []
    name = str(game.setup["name"]).removesuffix(" (copy)")
    return [version_of(game), *([] if name.endswith(OWN_LINE_UP) else [_digest(name.casefold())])]


def knowing_hosts(table: Table) -> set[int]:
    """Under “No leader” the owner sees no deal, but has still chosen the setup."""
    return {h.user_id for h in table.hosts if h.sees_secrets or h.user_id == table.game.owner_id}


def have_seen(table: Table) -> list[User]:
    seen = SeenSetup.objects.filter(host__in=knowing_hosts(table), mark__in=marks_of(table.game))
    return list(User.objects.filter(pk__in=seen.values("user")).order_by("pk"))


def bar_reviewers(locked: LockedGame) -> None:
    game = locked.game
    for user in have_seen(locked) if game.secret_roles else ():
        if game.spoiled.filter(user=user).exists():
            continue
        left_a_hydra = game.in_signup and members.leave_signup(locked, user)
        signed_up = left_a_hydra or game.signups.filter(user=user).exists()
        asked, _ = game.applications.filter(user=user, declined=False).delete()
        spoil(locked, user)
        game.signups.filter(user=user).delete()
        if signed_up or asked:
            locked.log({"type": "Leave", "user": user.pk})
            hooks.news.send(None, locked=locked, users=[user.pk], kind="seat", text=BARRED)
            if game.in_signup:
                text = "Someone who has reviewed the setup has been taken off the list."
                hooks.needs_host.send(None, locked=locked, text=text)
            locked.changed()


def follow_move(locked: LockedGame, **_: Any) -> None:
    """Another setup, or another host, can make a game one that somebody has reviewed."""
    if locked.game.in_signup and locked.logged & {"Change", "AcceptHosting"}:
        bar_reviewers(locked)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
