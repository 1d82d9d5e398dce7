"""The same table again, with new roles."""

import re
from dataclasses import fields

from django.utils.html import format_html

from games.access import THREAD
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game, Guest, Post
from games.pictures import art
from games.play.clock.schedule import copy_schedule
from games.play.signups import queue
from games.play.signups.admission import JoiningRules, follow
from games.play.start.dealing import luck_to_carry
from games.play.start.hosting import open_game, start_game
from games.table import users_of
from mafiasite.accounts.models import User

_COPIED = ("description", "description_html", "setup_slug", "setup", "secret_roles", "seats")


def rematch(move: Move) -> Game:
    """Opens sign-ups and invites the old players. A game of rounds seats them and starts."""
    with writing(move) as locked:
        old = locked.game
        if not (locked.viewer.owns and old.finished):
            raise RefusedError("Only its host can start a rematch, once the game is over.")
        if old.practice:
            raise RefusedError("A practice game has no rematch: use Play again.")
        if old.rematch:
            return old.rematch
        found = re.fullmatch(r"(.*), game (\d{1,4})", old.title)
        series, number = (found[1], int(found[2]) + 1) if found else (old.title[:68], 2)
        game = Game(title=f"{series}, game {number}", owner=move.user, created_at=locked.now)
        for name in (*_COPIED, "options", "flavour", "attack_windows"):
            setattr(game, name, getattr(old, name))
        follow(
            game,
            JoiningRules(
                **{entry.name: getattr(old, entry.name) for entry in fields(JoiningRules)}
            ),
        )
        slug = f"{old.slug.removesuffix(f'-{number - 1}')[:60]}-{number}"
        sees, luck = locked.viewer.sees_secrets, luck_to_carry(old)
        old.rematch = open_game(game, move.user, slug, sees_secrets=sees, after=old)
        old.save(update_fields=["rematch"])
        copy_schedule(old, game)
        art.carry_over(old, game, move.user)
        teams = _teams(locked, game)
        users = [user for team in teams.values() for user in team]
        # Rounds are over in an evening. Nobody is dealt into weeks of play unasked.
        seated = teams if locked.state.house.rounds else {}
        for name, (first, *partners) in seated.items():
            signup = game.signups.create(
                user=first,
                luck=luck.get(first.pk, ""),
                hydra_name=name if partners and not game.anonymous else "",
                created_at=locked.now,
            )
            for user in partners:
                signup.members.create(
                    game=game,
                    user=user,
                    standing="in",
                    since=locked.now,
                    luck=luck.get(user.pk, ""),
                )
        if game.unlisted:
            Guest.objects.bulk_create(Guest(game=game, user=user) for user in users)

        again = LockedGame(game)
        if len(seated) < game.seats:
            queue.enter(again, invites=not seated)
        again.send_pushes()

        locked.log({"type": "Rematch", "game": game.pk})
        lead = "Same table, new roles" if seated else "Sign-ups are open"
        lead = "It waits in the queue" if game.queued_at else lead
        html = format_html('<p>{}: <a href="{}">{}</a></p>', lead, game.get_absolute_url(), game)
        locked.post(THREAD, kind=Post.Kind.NOTICE, name="A rematch", source=game.title, html=html)
        locked.changed()
    if len(seated) == game.seats and not game.assigns_roles:
        start_game(Move(game.pk, move.user))
    return game


def _teams(locked: LockedGame, game: Game) -> dict[str, list[User]]:
    """By the seat's name, those who held it and are free to play again."""
    unspoiled = User.objects.filter(is_active=True).exclude(pk__in=game.spoiled.values("user"))
    users = unspoiled.in_bulk(users_of(locked.players))
    free = {pk: user for pk, user in users.items() if not user.is_suspended}
    teams = {p.name: [free[pk] for pk in p.user_ids if pk in free] for p in locked.players}
    return {name: team for name, team in teams.items() if team}
