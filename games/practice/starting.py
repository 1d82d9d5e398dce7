"""Seating bots: in a new game, or in the empty seats of one in sign-up."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.core import notices
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.models import Game, Post, Signup
from games.play.signups import admission
from games.play.signups.admission import JoiningRules, follow
from games.play.start import dealing, hosting
from games.play.start.setups import BUDGET
from games.practice import bot_play
from games.practice.models import Practice
from games.practice.quotas import JUST_NOW, take_turn, wait_for
from mafiasite.accounts.models import User
from rules_engine import Dealer
from rules_engine.library.checked import read_dealer

GAMES_AT_ONCE = 3
GAMES_A_DAY = 20
GAMES_KEPT = 50

# No two begin alike, so that a few letters are enough for a vote.
_NAMES = (
    "Ada Bruno Cleo Dario Edith Felix Greta Hugo Iris Jonas Kira Leo Mabel Nico Olga Pablo Quinn"
    " Rosa Silas Thea Umar Vera Wanda Xavi Yara Zeno Alma Boris Cyrus Dora"
)
BOT_NAMES = [f"{name} (bot)" for name in _NAMES.split()]


def start_practice(
    user: User, source: str, *, watching: bool = False, unlisted: bool = False
) -> Game:
    """A running game of this setup, with the user in one seat or, if `watching`, as its host.

    Raises `UnplayableError` for a bad setup, and `RefusedError` at a limit.
    """
    return start_with(
        user, read_dealer(source.encode(), budget=BUDGET), {}, watching=watching, unlisted=unlisted
    )


def start_with(
    user: User, dealer: Dealer, options: dict[str, Any], *, watching: bool, unlisted: bool = False
) -> Game:
    """`options` are the changes to the setup's house rules that `dealer` was made with."""
    house, name = dealer.rules.options, dealer.setup.name
    secret = house.role_list == "secret"
    # Blind mafia need a leader on paper, though the site counts their hands.
    alone = not (watching or house.blind_mafia)
    if house.endings == "host":
        # Nobody would be there to name the winners.
        options = options | {"endings": "automatic"}
    game = Game(
        # Anyone with the address can read along, so it must not be guessed.
        slug=f"practice-{secrets.token_hex(10)}",
        title="Practice game" if secret else f"Practice: {name}"[:80],
        owner=user,
        created_at=timezone.now(),
        setup=dealer.setup.model_dump(mode="json"),
        options=options | ({"leaderless": True} if alone else {}),
        seats=dealer.seats,
        secret_roles=secret,
    )
    # Its end reveals the setup, which may be waiting for a real game.
    follow(game, JoiningRules(unlisted=unlisted or secret))
    with transaction.atomic():
        take_turn(user)
        if again := _just_started(user, game, watching=watching):
            return again
        _require_room(user)
        game.save()
        dealing.seal(game)
        if watching:
            game.hosts.create(user=user, runs_clock=True, sees_secrets=not house.leaderless)
        else:
            Signup.objects.create(game=game, user=user, created_at=game.created_at)
        _seat_bots(Move(game.pk, user))
    bot_play.open_turn(Move(game.pk, user))
    game.refresh_from_db()
    return game


def _just_started(user: User, wanted: Game, *, watching: bool) -> Game | None:
    """The same game, if the user has only just started it and has done nothing in it."""
    recent = user.practices.filter(created_at__gt=timezone.now() - JUST_NOW).values("game")
    alike = Game.objects.filter(
        pk__in=recent, status=Game.Status.RUNNING, title=wanted.title, unlisted=wanted.unlisted
    )
    for game in alike:
        people = list(game.players.filter(bot=False).values_list("user", flat=True))
        if (
            (game.setup, game.options) == (wanted.setup, wanted.options)
            and people == ([] if watching else [user.pk])
            and game.phases.count() == 1
            and not game.log.filter(user=user, command__type__in=["Vote", "Act"]).exists()
            and not Post.objects.filter(room__game=game, player__user=user).exists()
        ):
            return game
    return None


def note_setup(game: Game, setup_key: str) -> None:
    """Remembers which of the workshop's setups it came from, for the way back to the editor."""
    Practice.objects.filter(game=game).update(setup_key=setup_key)


def fill_with_bots(move: Move) -> None:
    """Starts the game, as a practice game."""
    with transaction.atomic():
        _seat_bots(move)
    bot_play.open_turn(move)


def _seat_bots(move: Move) -> None:
    take_turn(move.user)
    with writing(move) as locked:
        admission.require_owner_in_signup(locked)
        _require_room(move.user)
        game = locked.game
        joined = list(game.signups.filter(backup=False).values_list("user__username", flat=True))
        taken = {name.casefold() for name in (*joined, move.user.username)}
        names = [name for name in BOT_NAMES if name.casefold() not in taken]
        empty = game.seats - len(joined)
        if not empty:
            raise RefusedError("Every seat is taken, so there is no room for a bot.")
        if empty > len(names):
            raise RefusedError(
                f"A practice game can have {len(names)} bots, and this one would need {empty}."
            )
        game.practice = True
        game.save(update_fields=["practice"])
        Practice.objects.create(game=game, user=move.user, created_at=locked.now)
        locked.log({"type": "SeatBots", "bots": empty})
        if joined:
            notices.announce(locked, "", "Bots take the empty seats. This is now a practice game.")
    hosting.start_game(Move(move.game_id, move.user), bots=names[:empty])
    _forget_old_games(move.user)


def _require_room(user: User) -> None:
    if user.practices.exclude(game__status=Game.Status.FINISHED).count() >= GAMES_AT_ONCE:
        raise RefusedError(
            f"You have {GAMES_AT_ONCE} practice games going, which is the limit."
            " Finish or end one, then try again."
        )
    if wait := wait_for(user.practices.all(), GAMES_A_DAY, timedelta(days=1)):
        raise RefusedError(
            f"You can start {GAMES_A_DAY} practice games a day. Try again in {wait}."
        )


def _forget_old_games(user: User) -> None:
    """Never one in which another person had a seat."""
    finished = user.practices.filter(game__status=Game.Status.FINISHED).order_by("-created_at")
    for game in Game.objects.filter(
        pk__in=list(finished.values_list("pk", flat=True)[GAMES_KEPT:])
    ):
        if not game.players.filter(bot=False).exclude(user=user).exists():
            game.delete()
