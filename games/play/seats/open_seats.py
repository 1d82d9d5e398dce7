"""Open seats, the backup queue, and who has held what."""

from django.db.models import Count, QuerySet
from django.utils.crypto import salted_hmac

from games.access.rights import may_play
from games.models import Game, Holder, Member, Player, Signup, Spectator
from games.table import Table, users_of
from mafiasite.accounts.models import User
from rules_engine import may_still_act

OFFER_TIMER = "offer"


def seats_in_play(table: Table) -> list[Player]:
    return [player for player in table.players if may_still_act(table.state, player.seat)]


def open_seats(table: Table) -> list[Player]:
    """The longest open first. One whose play is over waits, in case a repair brings it back."""
    if not table.game.running or table.game.practice:
        return []
    found = [p for p in table.players if p.open_since and may_still_act(table.state, p.seat)]
    return sorted(found, key=lambda player: (player.open_since, player.seat))


def backup_queue(table: Table) -> list[Signup]:
    game = table.game
    backups = game.signups.filter(backup=True, user__is_active=True).select_related("user")
    backups = backups.exclude(user__in=game.spoiled.values("user"))
    inside = _barred_hosts(table) | {*users_of(table.players)}
    if game.masked:
        inside |= set(asking_by_name(game))
    queue = [signup for signup in backups if signup.user_id not in inside]
    # A host who knew the order would know who has just taken an alias.
    return sorted(queue, key=secret_place) if game.masked else queue


def secret_place(signup: Signup) -> bytes:
    return salted_hmac("backup queue", f"{signup.game_id} {signup.user_id}").digest()


def asking_by_name(game: Game) -> list[int]:
    """Those who wait for the secrets. If one took a seat, the host would see their request go."""
    asking = game.spectators.filter(standing=Spectator.Standing.ASKING)
    return list(asking.values_list("user_id", flat=True))


def has_held_a_seat(game: Game, user: User) -> bool:
    held = Holder.objects.filter(player__game=game, user=user)
    return held.exists() or (game.hydras and _past_members(game).filter(user=user).exists())


def _past_members(game: Game) -> QuerySet[Member]:
    return game.members.exclude(until=None)


def named_spectators(table: Table) -> QuerySet[Spectator]:
    """Those whom a host may be shown. With aliases, nobody who had a seat or may yet take one."""
    game = table.game
    rows = game.spectators.exclude(user__in=users_of(table.players)).select_related("user")
    if not game.masked:
        return rows
    held = Holder.objects.filter(player__game=game).exclude(user=None).values("user")
    rows = rows.exclude(user__in=held).exclude(user__in=_past_members(game).values("user"))
    return rows.exclude(standing=Spectator.Standing.UNINFORMED)


def why_cannot_sit(table: Table, user: User) -> str | None:
    """Said of them, for whoever wants to seat them; None if they can take a seat."""
    for_now = "cannot join games at present" if user.is_suspended else None
    return why_shut_out(table, user) or for_now


def why_shut_out(table: Table, user: User) -> str | None:
    """The reasons that waiting does not end."""
    if not user.is_active:
        return "is banned from this site"
    if table.player_of(user.pk):
        return "already holds a seat in this game"
    if user.pk in _barred_hosts(table):
        return "is a host of this game"
    if table.game.spoiled.filter(user=user).exists():
        return "has seen secrets of this game"
    if table.game.turbo and is_in_another_turbo(table.game, user):
        return "is in another turbo, or on its list"
    return None


def seats_in_turbos() -> QuerySet[Player]:
    """Those that keep their holders from another turbo. A paused one is not being played."""
    playing = Game.objects.filter(status=Game.Status.RUNNING, turbo=True, paused_at=None)
    # Not by a join, for which SQLite reads every game that the member ever played.
    return Player.objects.filter(alive=True, game__in=playing)


def is_in_another_turbo(game: Game, user: User) -> bool:
    listed = user.signups.filter(game__turbo=True, game__status=Game.Status.SIGNUP)
    return listed.exists() or seats_in_turbos().filter(user=user).exclude(game=game).exists()


def _barred_hosts(table: Table) -> set[int]:
    return {host.user_id for host in table.hosts if not may_play(table, host)}


def advertised_games() -> QuerySet[Game]:
    games = Game.objects.filter(
        players__advertised=True, status=Game.Status.RUNNING, unlisted=False
    )
    games = games.select_related("phase").defer("state", "phase__last_state")
    return games.annotate(open_seats=Count("players")).order_by("-created_at")
