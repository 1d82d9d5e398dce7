"""Sealing a game, seating its players and dealing its roles."""

import json
from collections.abc import Mapping, Sequence

from django.utils.text import capfirst

import rules_engine
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import store_step
from games.core.telling.fair_deal import seal_of, secret_of
from games.models import Game, Player, Seal, Signup
from games.play.seats import members
from games.play.signups.aliases import aliases_for
from rules_engine import Deal, Outcome, UnplayableError
from rules_engine.library.assigning import assigned_deal
from rules_engine.proof import scheme

# How many rematches can follow a game on secrets that were fixed along with its own.
REMATCHES = 200


def seal(game: Game, after: Game | None = None) -> None:
    """A rematch may start at once, so it needs a secret that is older than its players' luck."""
    if (earlier := seal_of(after) if after else None) and earlier.depth > 1:
        Seal.objects.create(game=game, root=earlier.root, depth=earlier.depth - 1)
        # Were this rematch deleted, another must not get the same secret.
        earlier.root, earlier.depth = secret_of(earlier), 0
        earlier.save()
    else:
        Seal.objects.create(game=game, root=rules_engine.new_seed(), depth=REMATCHES + 1)


def luck_to_carry(game: Game) -> dict[int, str]:
    """By user. None where the rematch's secret is new, since the server would know it first."""
    sealed = seal_of(game)
    return luck_dealt(game, sealed) if sealed and sealed.depth > 1 else {}


def luck_dealt(game: Game, sealed: Seal) -> dict[int, str]:
    """By user. Each member of a hydra has their own part of its luck."""
    found = {pk: luck for pk, _, luck in sealed.entrants if pk}
    if game.hydras and found:
        found |= dict(game.members.exclude(luck=None).values_list("user", "luck"))
    return found


def seat_players(
    locked: LockedGame, signups: Sequence[Signup], bots: Sequence[str], seed: str
) -> None:
    """A `seed` of the caller's own leaves the game with no proof."""
    game = locked.game
    if seed:
        Seal.objects.filter(game=game).delete()
    users = [*(signup.user for signup in signups), *(None for _ in bots)]
    called, lucks = members.entrant_names(locked, signups), members.entrant_luck(game, signups)
    entrants = [scheme.Entrant(*each) for each in zip(called, lucks, strict=True)]
    entrants += [scheme.Entrant(name, "") for name in bots]
    secret = seed or rules_engine.new_seed()
    if sealed := seal_of(game):
        secret = secret_of(sealed)
        sealed.entrants = [[u.pk if u else None, *e] for u, e in zip(users, entrants, strict=True)]
        sealed.setup_text = _setup_text(game)
        sealed.save()
    order = scheme.seat_order(secret, entrants, shuffled=game.anonymous)
    names = aliases_for(locked) if game.anonymous else [entrants[place].name for place in order]
    if game.anonymous:
        names = [n if users[place] else f"{n} (bot)" for n, place in zip(names, order, strict=True)]
    locked.players = Player.objects.bulk_create(
        Player(game=game, seat=seat, name=names[seat], user=users[place], bot=not users[place])
        for seat, place in enumerate(order)
    )
    members.seat_hydras(locked, signups)


def deal(locked: LockedGame, seed: str = "", picks: Mapping[str, str | None] | None = None) -> None:
    """`picks` are the host's: for each seat's name a role's id, or None to leave it to chance."""
    game = locked.game
    seed = seed or _seed(game)
    dealt = locked.dealer.deal(seed) if picks is None else _assigned(locked, seed, picks)
    places, draws = scheme.deal_flavour(seed, game.seats, len(game.flavour.get("seats", ())))
    for player, place in zip(locked.players, places, strict=True):
        player.flavour, player.confirmed_by = place, None
    if draws or game.redealt:
        Player.objects.bulk_update(locked.players, ["flavour", "confirmed_by"])
    if game.confirms_roles and not any(player.bot for player in locked.players):
        game.confirming, game.paused_at = True, game.paused_at or locked.now
    state, happened = rules_engine.start(locked.dealer.rules, dealt.line_up, seed, dealt.unseen)
    store_step(locked, {"type": "Start"}, Outcome(state, [*dealt.draws, *draws, *happened]))


def _assigned(locked: LockedGame, seed: str, picks: Mapping[str, str | None]) -> Deal:
    """By the seats' names, so in an anonymous game the host learns nothing of who holds them."""
    if not locked.game.assigns_roles:
        raise RefusedError("The rules of this game promise a random deal.")
    names = [player.name for player in locked.players]
    if picks.keys() != set(names):
        raise RefusedError("The list of players has changed. Look it over, and try again.")
    try:
        dealt = assigned_deal(locked.dealer, [picks[name] for name in names], seed)
    except UnplayableError as error:
        raise RefusedError("\n".join(f"{capfirst(fault)}." for fault in error.faults)) from None
    chosen = sum(map(bool, picks.values()))
    locked.log_host_act("AssignRoles", f"Assigned {chosen} of the {len(names)} roles by hand.")
    return dealt


def seating(game: Game, sealed: Seal) -> tuple[list[scheme.Entrant], list[int]]:
    """Those who were dealt in, in sign-up order, and each seat's place in that list."""
    entrants = [scheme.Entrant(name, luck) for _, name, luck in sealed.entrants]
    return entrants, scheme.seat_order(secret_of(sealed), entrants, shuffled=game.anonymous)


def _seed(game: Game) -> str:
    if (sealed := seal_of(game)) is None:
        return rules_engine.new_seed()
    entrants, order = seating(game, sealed)
    return scheme.deal_seed(secret_of(sealed), [entrants[place] for place in order], game.redealt)


def _setup_text(game: Game) -> str:
    """Kept as the very text that is hashed, so that no reader has to write JSON just as we do."""
    return json.dumps(
        {
            "setup": game.setup,
            "options": game.options,
            "shuffled_seats": game.anonymous,
            "seat_flavour": [name for name, _ in game.flavour.get("seats", ())],
            **({"assigned_by_host": True} if game.assigns_roles else {}),
        }
    )
