"""Making a game, changing it during sign-ups, and starting it."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

import rules_engine
from games import markup
from games.actions.path import Move, writing
from games.actions.record import record
from games.actions.refusals import RefusedError
from games.actions.setups import read_setup
from games.actions.write import Write
from games.models import Game, Host, Player, Setup, Spoiled
from mafiasite.accounts.models import User
from rules_engine import Dealer, Outcome, UnplayableError
from rules_engine.text.words import counted


@dataclass(frozen=True, slots=True)
class Plan:
    """What a host decides before the game."""

    title: str
    setup: Setup
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)


def create_game(user: User, plan: Plan, slug: str = "") -> Game:
    game = Game(owner=user, created_at=timezone.now())
    _follow(game, plan)
    if Game.objects.filter(owner=user, title=plan.title, status=Game.Status.SIGNUP).exists():
        raise RefusedError("You already have a game with that title in sign-up.")
    wanted = slug or slugify(plan.title)[:60].strip("-_") or "game"
    for game.slug in (wanted, f"{wanted}-{secrets.token_hex(3)}"):
        try:
            with transaction.atomic():
                game.save(force_insert=True)
                Host.objects.create(game=game, user=user, runs_clock=True, sees_secrets=True)
        except IntegrityError:
            continue
        return game
    raise RefusedError("No address was free for that title. Please try again.")


def change_game(move: Move, plan: Plan) -> None:
    with writing(move) as write:
        require_owner_in_signup(write)
        _follow(write.game, plan)
        joined = write.game.signups.filter(backup=False).count()
        if joined > write.game.seats:
            raise RefusedError(
                f"{joined} players have joined, but that setup has {write.game.seats} seats."
                " Choose a larger one, or remove players first."
            )
        write.game.save()
        write.log({"type": "Change", "setup": plan.setup.slug, "options": plan.options})
        write.changed()


def cancel_game(move: Move) -> None:
    with writing(move) as write:
        require_owner_in_signup(write)
        write.changed()
        Game.objects.filter(pk=write.game.pk).delete()


def start_game(move: Move, seed: str | None = None) -> None:
    """Seats go in order of sign-up, and the roles are shuffled. A real game passes no `seed`."""
    with writing(move) as write:
        require_owner_in_signup(write)
        game = write.game
        signups = list(game.signups.filter(backup=False).select_related("user"))
        if missing := game.seats - len(signups):
            raise RefusedError(
                f"The game needs {counted(missing, 'more player')} before it starts."
            )
        write.players = Player.objects.bulk_create(
            Player(game=game, seat=seat, name=signup.user.username, user=signup.user)
            for seat, signup in enumerate(signups)
        )
        for host in write.hosts:
            if host.sees_secrets:
                Spoiled.objects.get_or_create(game=game, user=host.user)
        game.status, game.started_at = Game.Status.RUNNING, write.now
        seed = seed or rules_engine.new_seed()
        deal = write.dealer.deal(seed)
        state, happened = rules_engine.start(write.dealer.rules, deal.line_up, seed)
        record(write, {"type": "Start"}, Outcome(state, [*deal.draws, *happened]))


def require_owner_in_signup(write: Write) -> None:
    if not write.viewer.owns:
        raise RefusedError("Only the game's host can do that.")
    if not write.game.in_signup:
        raise RefusedError("The game has already started.")


def _follow(game: Game, plan: Plan) -> None:
    try:
        dealer = Dealer(read_setup(plan.setup.source), plan.options)
        game.description_html = markup.parse(plan.description, commands=False).html
    except (UnplayableError, markup.MarkupError) as error:
        raise RefusedError(str(error)) from None
    game.title, game.description = plan.title, plan.description
    game.setup_slug, game.setup = plan.setup.slug, dealer.setup.model_dump(mode="json")
    game.seats, game.options = dealer.seats, plan.options
