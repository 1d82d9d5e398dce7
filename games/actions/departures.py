"""A banned or deleted account leaves its games: its seats open, and its games find a host."""

from contextlib import suppress

from django.db.models import Exists, OuterRef, Q

from games.actions import notices, offers
from games.actions.path import Move, writing
from games.actions.refusals import RefusedError
from games.actions.replacements import open_seat
from games.actions.spoilers import count_spectators, spoil
from games.actions.write import Write
from games.models import Application, Game, Host, HostReport, Player, Signup, Spectator
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import may_still_act

NO_HOST = "Its host's account has been closed, and it has no co-host who could take over."


def leave_every_game(user: User) -> None:
    """Doing it twice changes nothing."""
    theirs = Q(owner=user)
    for model in (Player, Signup, Host, Spectator, Application):
        theirs |= Q(Exists(model.objects.filter(game=OuterRef("pk"), user=user)))
    games = Game.objects.exclude(status=Game.Status.FINISHED).filter(theirs, practice=False)
    # In order, so that two of these at once cannot each hold a lock that the other needs.
    for game_id in list(games.order_by("pk").values_list("pk", flat=True)):
        # Only a game that has just been deleted refuses.
        with suppress(RefusedError), writing(Move(game_id, user)) as write:
            write.user = None
            if not write.game.finished:
                _leave_the_table(write, user)
                _stop_hosting(write, user)


def _leave_the_table(write: Write, user: User) -> None:
    game = write.game
    game.applications.filter(user=user, declined=False).delete()
    if game.spectators.filter(user=user).delete()[0]:
        count_spectators(write)
    if game.in_signup:
        if game.signups.filter(user=user).delete()[0]:
            write.log({"type": "Leave", "user": user.pk})
            write.changed()
        return
    offers.drop_backup(write, user.pk)
    for player in write.players:
        if player.user_id == user.pk and may_still_act(write.state, player.seat):
            open_seat(write, player.seat, "account")


def _stop_hosting(write: Write, user: User) -> None:
    game = write.game
    if game.owner_id == user.pk:
        heir = heir_of(write, user)
        if heir is None:
            _flag(write)
            return
        _hand_on(write, heir)
    if game.hosts.filter(user=user).delete()[0]:
        write.hosts = [host for host in write.hosts if host.user_id != user.pk]
        write.log_host_act("HostGone", "A host's account was closed.")
        write.changed()


def heir_of(table: Table, leaver: User) -> Host | None:
    """The co-host with the most rights. Where the host sees the roles, never one who plays."""
    playing = set(table.game.signups.filter(backup=False).values_list("user_id", flat=True))
    hosts = [
        host
        for host in table.hosts
        if host.user_id != leaver.pk
        and host.user.is_active
        and not (_is_led(table) and host.user_id in playing)
    ]
    return max(hosts, key=lambda h: (h.sees_secrets, h.runs_clock, -h.pk), default=None)


def _hand_on(write: Write, heir: Host) -> None:
    game, name = write.game, str(heir.user)
    game.owner = heir.user
    game.save(update_fields=["owner"])
    heir.runs_clock, heir.sees_secrets = True, _is_led(write)
    heir.save(update_fields=["runs_clock", "sees_secrets"])
    if heir.sees_secrets and game.running:
        game.spectators.filter(user=heir.user).delete()
        spoil(write, heir.user)
    write.log_host_act("HandOver", f"The game passed to {name}.", user=heir.user_id)
    notices.announce(write, "A new host", f"The host has left the site, so {name} takes over.")
    offers.tell_hosts(write, f"The host has left the site, so {name} takes over.")


def _flag(write: Write) -> None:
    """Staff can hand it to someone. Until then its clock runs by itself."""
    game = write.game
    if HostReport.objects.filter(game=game, text=NO_HOST, closed_at=None).exists():
        return
    HostReport.objects.create(game=game, text=NO_HOST, created_at=write.now)
    write.log_host_act("HostGone", "The host's account was closed.")
    notices.announce(write, "No host", "The host has left the site. Its staff have been told.")


def _is_led(table: Table) -> bool:
    house = table.dealer.rules.options if table.game.in_signup else table.state.house
    return not house.leaderless
