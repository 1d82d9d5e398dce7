"""The same table again, with new roles."""

import re
from dataclasses import fields

from django.utils.html import format_html

from games.access import THREAD
from games.actions import hooks
from games.actions.dealing import luck_to_carry
from games.actions.entry import Entry, follow
from games.actions.hosting import open_game, start_game
from games.actions.path import Move, writing
from games.actions.refusals import RefusedError
from games.actions.schedule import copy_schedule
from games.actions.write import Write
from games.models import Game, Guest, Post, Signup

_COPIED = ("description", "description_html", "setup_slug", "setup", "secret_roles", "seats")


def rematch(move: Move) -> Game:
    """Opens sign-ups and invites the old players. A game of rounds seats them and starts."""
    with writing(move) as write:
        old = write.game
        if not (write.viewer.owns and old.finished):
            raise RefusedError("Only its host can start a rematch, once the game is over.")
        if old.practice:
            raise RefusedError("A practice game has no rematch: use Play again.")
        if old.rematch:
            return old.rematch
        found = re.fullmatch(r"(.*), game (\d{1,4})", old.title)
        series, number = (found[1], int(found[2]) + 1) if found else (old.title[:68], 2)
        game = Game(title=f"{series}, game {number}", owner=move.user, created_at=write.now)
        for name in (*_COPIED, "options", "flavour"):
            setattr(game, name, getattr(old, name))
        follow(game, Entry(**{entry.name: getattr(old, entry.name) for entry in fields(Entry)}))
        slug = f"{old.slug.removesuffix(f'-{number - 1}')[:60]}-{number}"
        sees, luck = write.viewer.sees_secrets, luck_to_carry(old)
        old.rematch = open_game(game, move.user, slug, sees_secrets=sees, after=old)
        old.save(update_fields=["rematch"])
        copy_schedule(old, game)
        users = [p.user for p in write.players if p.user and p.user.is_active]
        # Rounds are over in an evening. Nobody is dealt into weeks of play unasked.
        seated = users if write.state.house.rounds else []
        Signup.objects.bulk_create(
            Signup(game=game, user=u, luck=luck.get(u.pk, ""), created_at=write.now) for u in seated
        )
        if game.unlisted:
            Guest.objects.bulk_create(Guest(game=game, user=user) for user in users)

        if not seated:
            invited = [user.pk for user in users if user != move.user]
            text = f"{move.user} invites you to a rematch of {old}. Sign up if you want a seat."
            hooks.news.send(None, write=Write(game), users=invited, kind="seat", text=text)

        write.log({"type": "Rematch", "game": game.pk})
        lead = "Same table, new roles" if seated else "Sign-ups are open"
        html = format_html('<p>{}: <a href="{}">{}</a></p>', lead, game.get_absolute_url(), game)
        write.post(THREAD, kind=Post.Kind.NOTICE, name="A rematch", source=game.title, html=html)
        write.changed()
    if len(seated) == game.seats:
        start_game(Move(game.pk, move.user))
    return game
