"""Making a game, changing it during sign-ups, and starting it."""

import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import capfirst, slugify

from games import markup
from games.core import notices
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.models import Game, Receipt, Setup, Spectator, Spoiled
from games.play.seats.spoilers import count_spectators
from games.play.signups.admission import Entry, follow, require_owner_in_signup
from games.play.start import dealing
from games.play.start.rules_post import change_in_words
from games.play.start.setups import read_setup
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Dealer, UnplayableError
from rules_engine.library.shipped import ruleset
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.setup import Setup as SetupFile
from rules_engine.text.words import counted

# An extra hand checks every deal once for each card, which the setup's own check did not.
EXTRA_HAND_BUDGET = 300_000


@dataclass(frozen=True, slots=True)
class Plan:
    """What a host decides before the game."""

    title: str
    # None keeps the one that the game has.
    setup: Setup | None
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    # Only for a new game.
    entry: Entry = field(default_factory=Entry)


class AlreadyOpenError(RefusedError):
    """This form has made a game already. `receipt` says which, and what the form held."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__(f"That had already gone through: “{receipt.game.title}” is open.")
        self.receipt = receipt


def create_game(user: User, plan: Plan, slug: str = "", receipt: Receipt | None = None) -> Game:
    """`receipt` is the form's, not yet saved. One form makes one game."""
    _require_unused(user, receipt)
    game = Game(owner=user, created_at=timezone.now())
    house = _follow(game, plan, _introduction(plan))
    if Game.objects.filter(owner=user, title=plan.title, status=Game.Status.SIGNUP).exists():
        raise RefusedError("You already have a game with that title in sign-up.")
    wanted = slug or slugify(plan.title)[:60].strip("-_") or "game"
    follow(game, plan.entry)
    with transaction.atomic():
        # There is no game to lock yet, so two tries that arrive together queue on their host.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        _require_unused(user, receipt)
        open_game(game, user, wanted, sees_secrets=not house.leaderless)
        if receipt:
            receipt.game = game
            receipt.save()
    return game


def _require_unused(user: User, receipt: Receipt | None) -> None:
    if receipt and (used := Receipt.objects.filter(game__owner=user, key=receipt.key).first()):
        raise AlreadyOpenError(used)


def open_game(
    game: Game, host: User, slug: str, *, sees_secrets: bool, after: Game | None = None
) -> Game:
    """`after` is the game of which this is a rematch."""
    # An unlisted game never takes the plain address, whose being taken would give it away.
    slugs = [f"{slug[:60]}-{secrets.token_hex(3)}" for _ in range(2)]
    slugs = slugs if game.unlisted else [slug, *slugs]
    for game.slug in slugs:
        try:
            with transaction.atomic():
                game.save(force_insert=True)
                game.hosts.create(user=host, runs_clock=True, sees_secrets=sees_secrets)
                dealing.seal(game, after)
        except IntegrityError:
            continue
        return game
    raise RefusedError("No address was free for that title. Please try again.")


def change_game(move: Move, plan: Plan) -> None:
    introduction = _introduction(plan)
    _change(move, lambda game: _follow(game, plan, introduction))


def change_rules(move: Move, options: dict[str, Any], roles: list[str] | None = None) -> None:
    """`roles` replaces the setup's line-up, and its dice if it has any."""

    def edit(game: Game) -> None:
        setup = SetupFile.model_validate(game.setup)
        if roles is not None:
            name = f"{ruleset(setup.ruleset).name}, own line-up"
            # Its own roles, sides and chats stay, since the line-up may name them.
            fresh = {"description": "", "rolls": (), "fill": {}}
            setup = setup.model_copy(update={**fresh, "name": name, "roles": tuple(roles)})
            game.setup_slug = ""
        _set_rules(game, setup, options)

    _change(move, edit)


def change_setup(move: Move, setup: SetupFile, options: Callable[[Game], dict[str, Any]]) -> None:
    """`options` gives the game's own house rules. It is asked under the lock, and may refuse."""

    def edit(game: Game) -> None:
        _set_rules(game, setup, options(game))
        game.setup_slug = ""

    _change(move, edit)


def _change(move: Move, edit: Callable[[Game], object]) -> None:
    """Tried first on a copy: checking every deal is too slow for the lock, and is cached."""
    if copy := _with_deals_checked(move):
        edit(copy)
        _ = Table(copy).dealer
    with _changing(move) as game:
        edit(game)


def _with_deals_checked(move: Move) -> Game | None:
    own = Game.objects.filter(pk=move.game_id, owner=move.user, status=Game.Status.SIGNUP)
    if game := own.first():
        _ = Table(game).dealer
    return game


@contextmanager
def _changing(move: Move) -> Iterator[Game]:
    """Checks the changed game against those who have already joined it, and tells them."""
    with writing(move) as locked:
        require_owner_in_signup(locked)
        game = locked.game
        before, old_rules = (game.setup, game.options), Table(game).dealer.rules
        title, description = game.title, game.description
        yield game
        joined = game.signups.filter(backup=False).count()
        if joined > game.seats:
            raise RefusedError(
                f"{joined} players have joined, but that makes {game.seats} seats."
                " Make more, or remove players first."
            )
        sees_secrets = not locked.dealer.rules.options.leaderless
        if sees_secrets and game.signups.filter(user=move.user).exists():
            raise RefusedError("You have joined as a player. Leave first, or keep “No leader”.")
        # A co-host gains a right only by accepting it.
        hosts = game.hosts.filter(user=move.user) if sees_secrets else game.hosts.all()
        hosts.update(sees_secrets=sees_secrets)
        if not sees_secrets:
            # Under “No leader” nobody is informed. Those who were approved stay spoiled.
            game.spectators.exclude(standing=Spectator.Standing.UNINFORMED).delete()
            count_spectators(locked)
        game.save()
        said = [f"Title: “{game.title}” (was “{title}”)."] * (title != game.title)
        said += ["A new introduction."] * (description != game.description)
        if before[0] != game.setup:
            said.append(f"Setup: {game.setup['name']} (was {before[0]['name']}).")
        said.append(change_in_words(old_rules, locked.dealer.rules, secret=False))
        changes = " ".join(said).strip()
        logged = f"Changed the settings. {changes}" if changes else "Saved the same settings."
        locked.log_host_act("Change", logged, setup=game.setup, options=game.options)
        if joined and before != (game.setup, game.options):
            words = change_in_words(old_rules, locked.dealer.rules, secret=game.secret_roles)
            text = f"The host has changed the rules. {words}Please read them again."
            notices.announce(locked, "", text)
        locked.changed()


def cancel_game(move: Move) -> None:
    with writing(move) as locked:
        require_owner_in_signup(locked)
        locked.changed()
        Game.objects.filter(pk=locked.game.pk).delete()


def start_game(move: Move, seed: str | None = None, *, bots: Sequence[str] = ()) -> None:
    """`bots` take the empty seats. A real game passes no `seed`, which would leave it no proof."""
    _with_deals_checked(move)
    with writing(move) as locked:
        require_owner_in_signup(locked)
        game = locked.game
        signups = list(game.signups.filter(backup=False).select_related("user"))
        bots = bots[: game.seats - len(signups)]
        if missing := game.seats - len(signups) - len(bots):
            raise RefusedError(
                f"The game needs {counted(missing, 'more player')} before it starts."
            )
        dealing.seat_players(locked, signups, bots, seed or "")
        for host in locked.hosts:
            if host.sees_secrets:
                Spoiled.objects.get_or_create(game=game, user=host.user)
        game.status, game.started_at = Game.Status.RUNNING, locked.now
        dealing.deal(locked, seed or "")


def _introduction(plan: Plan) -> str:
    """As HTML. Call it before taking the game's lock, which dense markup would hold."""
    try:
        return markup.parse(plan.description, commands=False).html
    except markup.MarkupError as error:
        raise RefusedError(str(error)) from None


def setup_in(row: Setup) -> SetupFile:
    try:
        return read_setup(row.source)
    except UnplayableError as error:
        raise RefusedError(str(error)) from None


def dealer_for(setup: SetupFile, options: dict[str, Any]) -> Dealer:
    try:
        return _checked(json.dumps([setup.model_dump(mode="json"), options]))
    except UnplayableError as error:
        raise RefusedError("\n".join(f"{capfirst(fault)}." for fault in error.faults)) from None


@lru_cache(maxsize=8)
def _checked(described: str) -> Dealer:
    setup, options = json.loads(described)
    budget = EXTRA_HAND_BUDGET if options.get("extra_hand") else None
    return Dealer(SetupFile.model_validate(setup), options, budget=budget)


def _follow(game: Game, plan: Plan, introduction: str) -> HouseRules:
    setup = setup_in(plan.setup) if plan.setup else SetupFile.model_validate(game.setup)
    game.title, game.description = plan.title, plan.description
    game.description_html = introduction
    if plan.setup:
        game.setup_slug = plan.setup.slug
    house = _set_rules(game, setup, plan.options)
    # Staff may have stored it before these were faults.
    if plan.setup and (slips := Table(game).dealer.slips):
        raise RefusedError("\n".join(f"{capfirst(slip)}." for slip in slips))
    return house


def _set_rules(game: Game, setup: SetupFile, options: dict[str, Any]) -> HouseRules:
    dealer = dealer_for(setup, options)
    game.setup, game.options, game.seats = setup.model_dump(mode="json"), options, dealer.seats
    game.secret_roles = dealer.rules.options.role_list == "secret"
    return dealer.rules.options
