"""Making a game, changing it during sign-ups, and starting it."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import capfirst, slugify

from games import markup
from games.access.hosting import NOT_APPROVED, may_host
from games.core import notices, timers
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import Game, Receipt, Setup, Spectator, Spoiled
from games.play.seats import members
from games.play.seats.spoilers import count_spectators
from games.play.signups import queue
from games.play.signups.admission import (
    ASSIGNING_NEEDS_A_LEADER,
    JoiningRules,
    follow,
    require_owner_in_signup,
)
from games.play.start import dealing
from games.play.start.changes import Before
from games.play.start.players_first import PlayersFirst, fitting_setup, why_not_start
from games.play.start.reviewed import bar_reviewers
from games.play.start.setups import read_setup
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Dealer, UnplayableError
from rules_engine.dealing import EmptyDealer
from rules_engine.library.formats import brought_up
from rules_engine.library.shipped import ruleset
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.setup import Setup as SetupFile

# An extra hand checks every deal once for each card, which the setup's own check did not.
EXTRA_HAND_BUDGET = 300_000


@dataclass(frozen=True, slots=True)
class Plan:
    """What a host decides before the game."""

    title: str
    # None keeps the one that the game has.
    setup: Setup | PlayersFirst | None
    # The opening post of a new game. `conduct.editing` changes it, and keeps its history.
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    # Only for a new game.
    entry: JoiningRules = field(default_factory=JoiningRules)


class AlreadyOpenError(RefusedError):
    """This form has made a game already. `receipt` says which, and what the form held."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__(f"That had already gone through: “{receipt.game.title}” is open.")
        self.receipt = receipt


def create_game(user: User, plan: Plan, slug: str = "", receipt: Receipt | None = None) -> Game:
    """`receipt` is the form's, not yet saved. One form makes one game."""
    _require_unused(user, receipt)
    game = Game(owner=user, created_at=timezone.now())
    game.description, game.description_html = plan.description, _opening_post(plan)
    house = _follow(game, plan)
    if Game.objects.filter(owner=user, title=plan.title, status=Game.Status.SIGNUP).exists():
        raise RefusedError("You already have a game with that title in sign-up.")
    wanted = slug or slugify(plan.title)[:60].strip("-_") or "game"
    follow(game, plan.entry)
    if game.assigns_roles and house.leaderless:
        raise FieldError("assigns_roles", ASSIGNING_NEEDS_A_LEADER)
    with transaction.atomic():
        # There is no game to lock yet, so two tries that arrive together queue on their host.
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        _require_unused(user, receipt)
        open_game(game, user, wanted, sees_secrets=not house.leaderless)
        locked = LockedGame(game, user)
        queue.enter(locked)
        locked.send_pushes()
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
    if not may_host(host):
        raise RefusedError(NOT_APPROVED)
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
        bar_reviewers(LockedGame(game))
        return game
    raise RefusedError("No address was free for that title. Please try again.")


def change_game(move: Move, plan: Plan) -> None:
    _change(move, lambda game: _follow(game, plan))


def change_rules(move: Move, options: dict[str, Any], roles: list[str] | None = None) -> None:
    """`roles` replaces the setup's line-up, and its dice if it has any."""

    def edit(game: Game) -> None:
        setup = SetupFile.model_validate(game.setup)
        if roles is not None:
            name = f"{ruleset(setup.ruleset).name}, own line-up"
            # Its own roles, sides and chats stay, since the line-up may name them.
            fresh = {"description": "", "rolls": (), "fill": {}}
            own = {**fresh, "name": name, "roles": tuple(roles)}
            _settle(game, brought_up(setup).model_copy(update=own))
        _set_rules(game, options)

    _change(move, edit)


def change_setup(move: Move, setup: SetupFile, options: Callable[[Game], dict[str, Any]]) -> None:
    """`options` gives the game's own house rules. It is asked under the lock, and may refuse."""

    def edit(game: Game) -> None:
        own = options(game)
        _settle(game, setup)
        _set_rules(game, own)

    _change(move, edit)


def _change(move: Move, edit: Callable[[Game], object]) -> None:
    """Tried first on a copy: checking every deal is too slow for the lock, and is cached."""
    if copy := _with_deals_checked(move):
        edit(copy)
        _ = Table(copy).dealers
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
        before = Before(game)
        yield game
        joined = game.signups.filter(backup=False).count()
        if joined > game.seats:
            raise RefusedError(
                f"{joined} players have joined, but that makes {game.seats} seats."
                " Make more, or remove players first."
            )
        sees_secrets = not locked.dealer.rules.options.leaderless
        plays = game.signups.filter(user=move.user).exists() or members.as_partner(game, move.user)
        if sees_secrets and plays:
            raise RefusedError("You have joined as a player. Leave first, or keep “No leader”.")
        if game.assigns_roles and not sees_secrets:
            raise RefusedError(ASSIGNING_NEEDS_A_LEADER)
        # A co-host gains a right only by accepting it.
        hosts = game.hosts.filter(user=move.user) if sees_secrets else game.hosts.all()
        hosts.update(sees_secrets=sees_secrets)
        if not sees_secrets:
            # Under “No leader” nobody is informed. Those who were approved stay spoiled.
            game.spectators.exclude(standing=Spectator.Standing.UNINFORMED).delete()
            count_spectators(locked)
        game.save()
        before.log(locked)
        before.announce(locked)
        locked.changed()


def cancel_game(move: Move) -> None:
    with writing(move) as locked:
        require_owner_in_signup(locked)
        locked.changed()
        locked.send_pushes()  # Deleting it takes away the id by which its pages are found.
        locked.game.delete()


def start_game(
    move: Move,
    seed: str | None = None,
    *,
    bots: Sequence[str] = (),
    picks: Mapping[str, str | None] | None = None,
) -> None:
    """`bots` take the empty seats. A real game passes no `seed`, which would leave it no proof.

    `picks` are for a host who assigns the roles, as in `dealing.deal`.
    """
    _with_deals_checked(move)
    with writing(move) as locked:
        require_owner_in_signup(locked)
        begin_game(locked, seed, bots=bots, picks=picks)


def begin_game(
    locked: LockedGame,
    seed: str | None = None,
    *,
    bots: Sequence[str] = (),
    picks: Mapping[str, str | None] | None = None,
) -> None:
    """Of a game in sign-up, whoever or whatever asks for it."""
    game = locked.game
    signups = list(game.signups.filter(backup=False).select_related("user"))
    bots = bots[: game.seats - len(signups)]
    if why := why_not_start(game, len(signups) + len(bots)):
        raise RefusedError(why)
    if game.assigns_roles and picks is None and not bots:
        raise RefusedError("The rules say that you assign the roles, so do that to start.")
    if game.series:
        _fit_series(locked, len(signups) + len(bots))
    dealing.seat_players(locked, signups, bots, seed or "")
    for host in locked.hosts:
        if host.sees_secrets:
            Spoiled.objects.get_or_create(game=game, user=host.user)
    game.status, game.started_at = Game.Status.RUNNING, locked.now
    game.queued_at = None
    timers.cancel(locked, timers.START_TIMER)
    dealing.deal(locked, seed or "", picks)


def _fit_series(locked: LockedGame, players: int) -> None:
    game = locked.game
    _settle(game, fitting_setup(game, players))
    _set_rules(game, game.options)
    game.save()
    vars(locked).pop("dealer", None)
    if not game.secret_roles:
        notices.announce(locked, "", f"With {players} players, the setup is {game.setup_name}.")


def _opening_post(plan: Plan) -> str:
    try:
        return markup.parse(plan.description, commands=False).html
    except markup.MarkupError as error:
        raise RefusedError(str(error)) from None


def setup_in(row: Setup) -> SetupFile:
    try:
        return read_setup(row.source)
    except UnplayableError as error:
        raise RefusedError(str(error)) from None


def dealer_for(setup: SetupFile, options: dict[str, Any], *, empty: bool = False) -> Dealer:
    """`empty` is for a game that awaits its setup."""
    try:
        return _checked(json.dumps([setup.model_dump(mode="json"), options]), empty=empty)
    except UnplayableError as error:
        raise RefusedError("\n".join(f"{capfirst(fault)}." for fault in error.faults)) from None


# A whole series fits.
@lru_cache(maxsize=40)
def _checked(described: str, *, empty: bool) -> Dealer:
    setup, options = json.loads(described)
    budget = EXTRA_HAND_BUDGET if options.get("extra_hand") else None
    return (EmptyDealer if empty else Dealer)(
        SetupFile.model_validate(setup), options, budget=budget
    )


def _follow(game: Game, plan: Plan) -> HouseRules:
    game.title = plan.title
    if isinstance(chosen := plan.setup, PlayersFirst):
        _settle(game, chosen.setup, chosen.key)
        game.fewest_seats, game.seats = chosen.fewest, chosen.most
        game.series = [[0, setup.model_dump(mode="json")] for setup in chosen.series]
    elif chosen:
        _settle(game, setup_in(chosen), chosen.slug)
    house = _set_rules(game, plan.options)
    # Staff may have stored it before these were faults.
    if chosen and (slips := Table(game).dealer.slips):
        raise RefusedError("\n".join(f"{capfirst(slip)}." for slip in slips))
    return house


def _settle(game: Game, setup: SetupFile, slug: str = "") -> None:
    game.setup, game.setup_slug = setup.model_dump(mode="json"), slug
    game.fewest_seats, game.series = None, []


def _set_rules(game: Game, options: dict[str, Any]) -> HouseRules:
    """Checks them against every setup that the game may be played with, and counts its seats."""
    if game.series:
        game.series = [[_seats_of(setup, options), setup] for _, setup in game.series]
        game.fewest_seats = game.series[0][0]
    dealer = dealer_for(SetupFile.model_validate(game.setup), options, empty=game.awaits_setup)
    if not game.awaits_setup:
        game.seats = dealer.seats
    game.options, game.secret_roles = options, dealer.rules.options.role_list == "secret"
    return dealer.rules.options


def _seats_of(setup: dict[str, Any], options: dict[str, Any]) -> int:
    try:
        return dealer_for(SetupFile.model_validate(setup), options).seats
    except RefusedError as refusal:
        raise RefusedError(f"{setup['name']} cannot be played by those rules. {refusal}") from None
