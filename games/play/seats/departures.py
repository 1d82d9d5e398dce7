"""A banned or deleted account leaves its games: its seats open, and its games find a host."""

from collections.abc import Callable
from contextlib import suppress

from django.db.models import Exists, OuterRef, Q

from games.core import notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Application, Game, Host, HostReport, Member, Player, Signup, Spectator
from games.play.seats import members, offers
from games.play.seats.replacements import open_seat
from games.play.seats.spoilers import count_spectators, spoil
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import may_still_act

NO_HOST = "Its host's account has been closed, and it has no co-host who could take over."


def leave_every_game(user: User) -> None:
    """Doing it twice changes nothing."""
    _in_each_game(user, _leave_the_queue, _leave_the_table, _stop_hosting)


def leave_every_queue(user: User, **_: object) -> None:
    """After a suspension: wherever they wait for a seat, but not where they have one."""
    _in_each_game(user, _leave_the_queue)


def _in_each_game(user: User, *steps: Callable[[LockedGame, User], None]) -> None:
    theirs = Q(owner=user)
    for model in (Player, Signup, Host, Spectator, Application, Member):
        theirs |= Q(Exists(model.objects.filter(game=OuterRef("pk"), user=user)))
    games = Game.objects.exclude(status=Game.Status.FINISHED).filter(theirs, practice=False)
    # In order, so that two of these at once cannot each hold a lock that the other needs.
    for game_id in list(games.order_by("pk").values_list("pk", flat=True)):
        # Only a game that has just been deleted refuses.
        with suppress(RefusedError), writing(Move(game_id, user)) as locked:
            locked.user = None
            if not locked.game.finished:
                for step in steps:
                    step(locked, user)


def _leave_the_queue(locked: LockedGame, user: User) -> None:
    game = locked.game
    game.applications.filter(user=user, declined=False).delete()
    game.members.filter(user=user, standing=Member.Standing.INVITED).delete()
    if not game.in_signup:
        offers.drop_backup(locked, user.pk)
    elif not members.leave_signup(locked, user) and game.signups.filter(user=user).delete()[0]:
        locked.log({"type": "Leave", "user": user.pk})
        locked.changed()


def _leave_the_table(locked: LockedGame, user: User) -> None:
    if locked.game.spectators.filter(user=user).delete()[0]:
        count_spectators(locked)
    player = locked.player_of(user.pk)
    if player and len(player.user_ids) > 1:
        members.leave_seat(locked, player, user)
    elif player and may_still_act(locked.state, player.seat):
        open_seat(locked, player.seat, "account")


def _stop_hosting(locked: LockedGame, user: User) -> None:
    game = locked.game
    if game.owner_id == user.pk:
        heir = heir_of(locked, user)
        if heir is None:
            _flag(locked)
            return
        _hand_on(locked, heir)
    if game.hosts.filter(user=user).delete()[0]:
        locked.hosts = [host for host in locked.hosts if host.user_id != user.pk]
        locked.log_host_act("HostGone", "A host's account was closed.")
        locked.changed()


def heir_of(table: Table, leaver: User) -> Host | None:
    """The co-host with the most rights. Where the host sees the roles, never one who plays."""
    playing = set(table.game.signups.filter(backup=False).values_list("user_id", flat=True))
    playing |= set(table.game.members.filter(standing="in").values_list("user_id", flat=True))
    hosts = [
        host
        for host in table.hosts
        if host.user_id != leaver.pk
        and host.user.is_active
        and not (_is_led(table) and host.user_id in playing)
    ]
    return max(hosts, key=lambda h: (h.sees_secrets, h.runs_clock, -h.pk), default=None)


def _hand_on(locked: LockedGame, heir: Host) -> None:
    game, name = locked.game, str(heir.user)
    game.owner = heir.user
    game.save(update_fields=["owner"])
    heir.runs_clock, heir.sees_secrets = True, _is_led(locked)
    heir.save(update_fields=["runs_clock", "sees_secrets"])
    if heir.sees_secrets and game.running:
        game.spectators.filter(user=heir.user).delete()
        spoil(locked, heir.user)
    locked.log_host_act("HandOver", f"The game passed to {name}.", user=heir.user_id)
    notices.announce(locked, "A new host", f"The host has left the site, so {name} takes over.")
    offers.tell_hosts(locked, f"The host has left the site, so {name} takes over.")


def _flag(locked: LockedGame) -> None:
    """Staff can hand it to someone. Until then its clock runs by itself."""
    game = locked.game
    if HostReport.objects.filter(game=game, text=NO_HOST, closed_at=None).exists():
        return
    HostReport.objects.create(game=game, text=NO_HOST, created_at=locked.now)
    locked.log_host_act("HostGone", "The host's account was closed.")
    notices.announce(locked, "No host", "The host has left the site. Its staff have been told.")


def _is_led(table: Table) -> bool:
    house = table.dealer.rules.options if table.game.in_signup else table.state.house
    return not house.leaderless
