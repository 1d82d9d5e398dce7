"""Co-hosts, and handing a game over. Nobody gains a right without accepting it in public."""

from games.access.hosting import NOT_APPROVED, may_host
from games.access.staff import PLAYS_IN_IT, has_played_in, staff_controls
from games.core import hooks, notices
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError, require_host
from games.models import Guest, Host, HostOffer, Spoiled
from games.play.hosts.handover import ABSENCE, NOTICE, host_is_about
from games.play.seats import members
from games.play.seats.spoilers import count_spectators, spoil
from games.table import users_of
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike
from rules_engine.text.words import counted

MAX_HOSTS = 6


def invite(move: Move, name: str, *, runs_clock: bool, sees_secrets: bool) -> None:
    """For a co-host, this offers other rights in place of those they have."""
    with writing(move) as locked:
        _require_owner(locked)
        if sees_secrets and _leaderless(locked):
            raise FieldError("sees_secrets", "Under “No leader”, nobody sees the secrets.")
        user = _candidate(locked, name)
        others = {host.user_id for host in locked.hosts}
        others |= set(locked.game.host_offers.values_list("user_id", flat=True))
        if len(others - {user.pk}) >= MAX_HOSTS:
            raise FieldError("name", f"A game has at most {MAX_HOSTS} hosts, the invited included.")
        offer = HostOffer(user=user, runs_clock=runs_clock, sees_secrets=sees_secrets)
        _offer(locked, offer, f"{move.user} invites you to co-host.")
        locked.log_host_act("InviteHost", f"Invited {user} to co-host.")


def offer_game(move: Move, name: str, *, stay: bool) -> None:
    with writing(move) as locked:
        _require_owner(locked)
        if stay and _takes_part(locked, move.user):
            raise FieldError("stay", "You are playing, so you cannot stay on as a co-host.")
        user = _candidate(locked, name)
        _offer_handover(locked, HostOffer(user=user, old_host_stays=stay), str(move.user))
        locked.log_host_act("OfferGame", f"Offered the game to {user}.")


def offer_game_as_staff(move: Move, name: str, reason: str) -> None:
    """For a game whose host has vanished. Everyone in it is told before anything is shown."""
    with writing(move) as locked:
        if not move.user.is_staff:
            raise RefusedError("Only the site's staff can do that.")
        if locked.game.finished:
            raise RefusedError("The game is over.")
        if locked.game.turbo:
            raise RefusedError("A turbo runs by itself, and cannot be given a host.")
        if not staff_controls(move.user, locked.game.pk):
            raise RefusedError(PLAYS_IN_IT)
        if host_is_about(locked, locked.now):
            host, lately = locked.game.owner, counted(ABSENCE.days, "day")
            advice = "A ban does not shorten that wait."
            if host and host.is_active:
                advice = "Ask them to hand the game over themselves."
            raise RefusedError(f"{host} has been about in the last {lately}. {advice}")
        user, staff = _candidate(locked, name), f"{move.user}, of the site's staff,"
        offer = HostOffer(user=user, staff_name=str(move.user), opens_at=locked.now + NOTICE)
        _offer_handover(locked, offer, staff)
        text = f"{staff} has asked {user} to take over as host: “{reason}”"
        locked.log_host_act("OfferGame", text)
        text += f" It waits {counted(NOTICE.days, 'day')}, and any of the hosts can stop it."
        notices.announce(locked, "A new host is asked for", text)
        _tell_players(locked, text)
        hooks.needs_host.send(None, locked=locked, text=text)


def withdraw(move: Move, name: str) -> None:
    """The host's own invitation, or the staff's, which a co-host can stop too."""
    with writing(move) as locked:
        offer = locked.game.host_offers.filter(user__username=name).first()
        if not (locked.viewer.host and offer and offer.staff_name):
            _require_owner(locked)
        if offer is None:
            raise RefusedError("That invitation has already been answered or withdrawn.")
        offer.delete()
        locked.log_host_act("WithdrawHostOffer", f"Withdrew the invitation to {offer.user}.")
        if offer.staff_name:
            text = f"{move.user} has stopped the handover to {offer.user}."
            notices.announce(locked, "", text)
            hooks.news.send(None, locked=locked, users=[offer.user_id], kind="seat", text=text)


def decline(move: Move) -> None:
    with writing(move) as locked:
        offer = _own_offer(locked, move.user)
        offer.delete()
        text = f"{move.user} declined to {'take over' if offer.handover else 'co-host'}."
        hooks.needs_host.send(None, locked=locked, text=text)
        if offer.staff_name:
            notices.announce(locked, "", text)


def accept(move: Move) -> None:
    with writing(move) as locked:
        game, user = locked.game, move.user
        offer = _own_offer(locked, user)
        if _takes_part(locked, user):
            raise RefusedError("You have joined this game, and a player cannot host it.")
        if game.masked and has_played_in(user, game.pk):
            raise RefusedError("You have played under an alias here, and hosting would show which.")
        if game.masked and (alias := _alias_like(locked, user)):
            raise RefusedError(f"You could be taken for {alias}, an alias in this game.")
        if offer.handover and not offer.staff_name and not may_host(user):
            raise RefusedError(NOT_APPROVED)
        if offer.waiting:
            raise RefusedError("The hosts still have time to stop this. Come back once it is up.")
        if offer.staff_name and host_is_about(locked, locked.now):
            raise RefusedError(f"{game.owner} is back, so the game stays theirs.")
        sees = (offer.sees_secrets or offer.handover) and not _leaderless(locked)
        knows = not locked.viewer.host and game.spoiled.filter(user=user).exists()
        # The table would be told that this host sees no secrets.
        if knows and not sees and not _leaderless(locked):
            raise RefusedError(
                "You have seen secrets of this game, so you can co-host only as one who sees them."
                " Ask the host for that invitation."
            )
        offer.delete()
        rights = {"runs_clock": offer.runs_clock, "sees_secrets": sees}
        host, _ = Host.objects.update_or_create(game=game, user=user, defaults=rights)
        game.spectators.filter(user=user).delete()
        count_spectators(locked)
        if sees:
            spoil(locked, user)
        if offer.handover:
            text = _hand_over(locked, offer)
        else:
            text = f"{user} is now a co-host, who {rights_in_words(host)}."
        locked.hosts = list(game.hosts.select_related("user"))
        locked.log_host_act("AcceptHosting", text)
        notices.announce(locked, "A new host" if offer.handover else "", text)
        if offer.handover:
            _tell_players(locked, text)
        hooks.needs_host.send(None, locked=locked, text=text)


def remove(move: Move, name: str) -> None:
    """By the game's host, or by the co-host themselves."""
    with writing(move) as locked:
        host = next((host for host in locked.hosts if host.user.username == name), None)
        require_host(locked.viewer.owns or (host and host.user == move.user))
        if host is None:
            raise RefusedError("They are no longer a co-host.")
        if host.user_id == locked.game.owner_id:
            raise RefusedError("A game needs its host. Hand it over to someone else instead.")
        _unseat(locked, host)
        locked.hosts.remove(host)
        text = f"{host.user} is no longer a co-host."
        locked.log_host_act("RemoveHost", text)
        notices.announce(locked, "", text)


def rights_in_words(rights: Host | HostOffer) -> str:
    clock = "runs the clock" if rights.runs_clock else "has no hand on the clock"
    return f"{clock} and sees {'every role' if rights.sees_secrets else 'no secrets'}"


def _hand_over(locked: LockedGame, offer: HostOffer) -> str:
    game = locked.game
    for old in game.hosts.filter(user=game.owner_id):
        if not offer.old_host_stays or _takes_part(locked, old.user):
            _unseat(locked, old)
        elif old.sees_secrets:
            Spoiled.objects.get_or_create(game=game, user=old.user)
    # The old host's invitations were theirs to make.
    game.host_offers.all().delete()
    game.owner = offer.user
    game.save(update_fields=["owner"])
    asked = f", as {offer.staff_name} of the site's staff asked" if offer.staff_name else ""
    sees = "" if _leaderless(locked) else " They see every role."
    return f"{offer.user} takes over as host{asked}.{sees}"


def _unseat(locked: LockedGame, host: Host) -> None:
    if host.sees_secrets:
        Spoiled.objects.get_or_create(game=locked.game, user=host.user)
    if locked.game.unlisted:
        Guest.objects.get_or_create(game=locked.game, user=host.user)
    Host.objects.filter(pk=host.pk).delete()


def _require_owner(locked: LockedGame) -> None:
    require_host(locked.viewer.owns)
    if locked.game.finished:
        raise RefusedError("The game is over.")


def _leaderless(locked: LockedGame) -> bool:
    rules = locked.dealer.rules if locked.game.in_signup else locked.state.rules
    return rules.options.leaderless


def _takes_part(locked: LockedGame, user: User) -> bool:
    """Holds a seat, alive or dead, or is in line for one."""
    game = locked.game
    if locked.player_of(user.pk) or members.as_partner(game, user):
        return True
    waiting = game.signups if game.in_signup else game.signups.filter(backup=True)
    asking = game.applications.filter(user=user, declined=False)
    return waiting.filter(user=user).exists() or asking.exists()


def _candidate(locked: LockedGame, name: str) -> User:
    user = User.objects.named(name).filter(is_active=True).first()
    if user is None:
        raise FieldError("name", f"Nobody on this site is called “{name}”.")
    if user.pk == locked.game.owner_id:
        raise FieldError("name", f"{user} is the host already.")
    if locked.game.masked and (alias := _alias_like(locked, user)):
        raise FieldError("name", f"{user} could be taken for {alias}, an alias in this game.")
    # With aliases, a refusal would say who is playing. They are refused when they accept.
    if not locked.game.masked and _takes_part(locked, user):
        raise FieldError("name", f"{user} has joined this game, and a player cannot host it.")
    return user


def _alias_like(locked: LockedGame, user: User) -> str | None:
    return next((name for name in locked.names if look_alike(name, user.username)), None)


def _offer_handover(locked: LockedGame, offer: HostOffer, who: str) -> None:
    locked.game.host_offers.filter(handover=True).delete()
    offer.handover, offer.runs_clock, offer.sees_secrets = True, True, not _leaderless(locked)
    _offer(locked, offer, f"{who} asks you to take over as host.")


def _offer(locked: LockedGame, offer: HostOffer, text: str) -> None:
    game = offer.game = locked.game
    game.host_offers.filter(user=offer.user).delete()
    offer.save()
    if game.unlisted:
        Guest.objects.get_or_create(game=game, user=offer.user)
    hooks.news.send(None, locked=locked, users=[offer.user_id], kind="seat", text=text)


def _own_offer(locked: LockedGame, user: User) -> HostOffer:
    offer = locked.game.host_offers.filter(user=user).first()
    if offer is None or locked.game.finished:
        raise RefusedError("That invitation is no longer open.")
    return offer


def _tell_players(locked: LockedGame, text: str) -> None:
    users = {*users_of(locked.players)}
    if locked.game.in_signup:
        users.update(locked.game.signups.values_list("user_id", flat=True))
        users.update(locked.game.members.filter(standing="in").values_list("user_id", flat=True))
    users -= {host.user_id for host in locked.hosts}
    hooks.news.send(None, locked=locked, users=users, kind="phase", text=text)
