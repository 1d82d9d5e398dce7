"""Co-hosts, and handing a game over. Nobody gains a right without accepting it in public."""

from games.access.staff import PLAYS_IN_IT, has_played_in, staff_controls
from games.actions import hooks, notices
from games.actions.path import Move, writing
from games.actions.refusals import FieldError, RefusedError, require_host
from games.actions.spoilers import count_spectators, spoil
from games.actions.write import Write
from games.models import Guest, Host, HostOffer, Spoiled
from games.queries.handover import ABSENCE, NOTICE, host_is_about
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike
from rules_engine.text.words import counted

MAX_HOSTS = 6


def invite(move: Move, name: str, *, runs_clock: bool, sees_secrets: bool) -> None:
    """For a co-host, this offers other rights in place of those they have."""
    with writing(move) as write:
        _require_owner(write)
        if sees_secrets and _leaderless(write):
            raise FieldError("sees_secrets", "Under “No leader”, nobody sees the secrets.")
        user = _candidate(write, name)
        others = {host.user_id for host in write.hosts}
        others |= set(write.game.host_offers.values_list("user_id", flat=True))
        if len(others - {user.pk}) >= MAX_HOSTS:
            raise FieldError("name", f"A game has at most {MAX_HOSTS} hosts, the invited included.")
        offer = HostOffer(user=user, runs_clock=runs_clock, sees_secrets=sees_secrets)
        _offer(write, offer, f"{move.user} invites you to co-host.")
        write.log_host_act("InviteHost", f"Invited {user} to co-host.")


def offer_game(move: Move, name: str, *, stay: bool) -> None:
    with writing(move) as write:
        _require_owner(write)
        if stay and _takes_part(write, move.user):
            raise FieldError("stay", "You are playing, so you cannot stay on as a co-host.")
        user = _candidate(write, name)
        _offer_handover(write, HostOffer(user=user, old_host_stays=stay), str(move.user))
        write.log_host_act("OfferGame", f"Offered the game to {user}.")


def offer_game_as_staff(move: Move, name: str, reason: str) -> None:
    """For a game whose host has vanished. Everyone in it is told before anything is shown."""
    with writing(move) as write:
        if not move.user.is_staff:
            raise RefusedError("Only the site's staff can do that.")
        if write.game.finished:
            raise RefusedError("The game is over.")
        if not staff_controls(move.user, write.game.pk):
            raise RefusedError(PLAYS_IN_IT)
        if host_is_about(write, write.now):
            raise RefusedError(
                f"{write.game.owner} has been about in the last {counted(ABSENCE.days, 'day')}."
                " Ask them to hand the game over themselves."
            )
        user, staff = _candidate(write, name), f"{move.user}, of the site's staff,"
        offer = HostOffer(user=user, staff_name=str(move.user), opens_at=write.now + NOTICE)
        _offer_handover(write, offer, staff)
        text = f"{staff} has asked {user} to take over as host: “{reason}”"
        write.log_host_act("OfferGame", text)
        text += f" It waits {counted(NOTICE.days, 'day')}, and any of the hosts can stop it."
        notices.announce(write, "A new host is asked for", text)
        _tell_players(write, text)
        hooks.needs_host.send(None, write=write, text=text)


def withdraw(move: Move, name: str) -> None:
    """The host's own invitation, or the staff's, which a co-host can stop too."""
    with writing(move) as write:
        offer = write.game.host_offers.filter(user__username=name).first()
        if not (write.viewer.host and offer and offer.staff_name):
            _require_owner(write)
        if offer is None:
            raise RefusedError("That invitation has already been answered or withdrawn.")
        _drop(write, offer)
        write.log_host_act("WithdrawHostOffer", f"Withdrew the invitation to {offer.user}.")
        if offer.staff_name:
            text = f"{move.user} has stopped the handover to {offer.user}."
            notices.announce(write, "", text)
            hooks.news.send(None, write=write, users=[offer.user_id], kind="seat", text=text)


def decline(move: Move) -> None:
    with writing(move) as write:
        offer = _own_offer(write, move.user)
        _drop(write, offer)
        text = f"{move.user} declined to {'take over' if offer.handover else 'co-host'}."
        hooks.needs_host.send(None, write=write, text=text)
        if offer.staff_name:
            notices.announce(write, "", text)


def accept(move: Move) -> None:
    with writing(move) as write:
        game, user = write.game, move.user
        offer = _own_offer(write, user)
        if _takes_part(write, user):
            raise RefusedError("You have joined this game, and a player cannot host it.")
        if game.masked and has_played_in(user, game.pk):
            raise RefusedError("You have played under an alias here, and hosting would show which.")
        if game.masked and (alias := _alias_like(write, user)):
            raise RefusedError(f"You could be taken for {alias}, an alias in this game.")
        if offer.waiting:
            raise RefusedError("The hosts still have time to stop this. Come back once it is up.")
        if offer.staff_name and host_is_about(write, write.now):
            raise RefusedError(f"{game.owner} is back, so the game stays theirs.")
        sees = (offer.sees_secrets or offer.handover) and not _leaderless(write)
        knows = not write.viewer.host and game.spoiled.filter(user=user).exists()
        # The table would be told that this host sees no secrets.
        if knows and not sees and not _leaderless(write):
            raise RefusedError(
                "You have seen secrets of this game, so you can co-host only as one who sees them."
                " Ask the host for that invitation."
            )
        _drop(write, offer)
        rights = {"runs_clock": offer.runs_clock, "sees_secrets": sees}
        host, _ = Host.objects.update_or_create(game=game, user=user, defaults=rights)
        game.spectators.filter(user=user).delete()
        count_spectators(write)
        if sees:
            spoil(write, user)
        if offer.handover:
            text = _hand_over(write, offer)
        else:
            text = f"{user} is now a co-host, who {rights_in_words(host)}."
        write.hosts = list(game.hosts.select_related("user"))
        write.log_host_act("AcceptHosting", text)
        notices.announce(write, "A new host" if offer.handover else "", text)
        if offer.handover:
            _tell_players(write, text)
        hooks.needs_host.send(None, write=write, text=text)


def remove(move: Move, name: str) -> None:
    """By the game's host, or by the co-host themselves."""
    with writing(move) as write:
        host = next((host for host in write.hosts if host.user.username == name), None)
        require_host(write.viewer.owns or (host and host.user == move.user))
        if host is None:
            raise RefusedError("They are no longer a co-host.")
        if host.user_id == write.game.owner_id:
            raise RefusedError("A game needs its host. Hand it over to someone else instead.")
        _unseat(write, host)
        write.hosts.remove(host)
        text = f"{host.user} is no longer a co-host."
        write.log_host_act("RemoveHost", text)
        notices.announce(write, "", text)


def rights_in_words(rights: Host | HostOffer) -> str:
    clock = "runs the clock" if rights.runs_clock else "has no hand on the clock"
    return f"{clock} and sees {'every role' if rights.sees_secrets else 'no secrets'}"


def _hand_over(write: Write, offer: HostOffer) -> str:
    game = write.game
    for old in game.hosts.filter(user=game.owner_id):
        if not offer.old_host_stays or _takes_part(write, old.user):
            _unseat(write, old)
        elif old.sees_secrets:
            Spoiled.objects.get_or_create(game=game, user=old.user)
    # The old host's invitations were theirs to make.
    game.host_offers.all().delete()
    game.owner, game.has_host_offers = offer.user, False
    game.save(update_fields=["owner", "has_host_offers"])
    asked = f", as {offer.staff_name} of the site's staff asked" if offer.staff_name else ""
    sees = "" if _leaderless(write) else " They see every role."
    return f"{offer.user} takes over as host{asked}.{sees}"


def _unseat(write: Write, host: Host) -> None:
    if host.sees_secrets:
        Spoiled.objects.get_or_create(game=write.game, user=host.user)
    if write.game.unlisted:
        Guest.objects.get_or_create(game=write.game, user=host.user)
    Host.objects.filter(pk=host.pk).delete()


def _require_owner(write: Write) -> None:
    require_host(write.viewer.owns)
    if write.game.finished:
        raise RefusedError("The game is over.")


def _leaderless(write: Write) -> bool:
    rules = write.dealer.rules if write.game.in_signup else write.state.rules
    return rules.options.leaderless


def _takes_part(write: Write, user: User) -> bool:
    """Holds a seat, alive or dead, or is in line for one."""
    game = write.game
    if any(player.user_id == user.pk for player in write.players):
        return True
    waiting = game.signups if game.in_signup else game.signups.filter(backup=True)
    asking = game.applications.filter(user=user, declined=False)
    return waiting.filter(user=user).exists() or asking.exists()


def _candidate(write: Write, name: str) -> User:
    user = User.objects.named(name).filter(is_active=True).first()
    if user is None:
        raise FieldError("name", f"Nobody on this site is called “{name}”.")
    if user.pk == write.game.owner_id:
        raise FieldError("name", f"{user} is the host already.")
    if write.game.masked and (alias := _alias_like(write, user)):
        raise FieldError("name", f"{user} could be taken for {alias}, an alias in this game.")
    # With aliases, a refusal would say who is playing. They are refused when they accept.
    if not write.game.masked and _takes_part(write, user):
        raise FieldError("name", f"{user} has joined this game, and a player cannot host it.")
    return user


def _alias_like(write: Write, user: User) -> str | None:
    return next((name for name in write.names if look_alike(name, user.username)), None)


def _offer_handover(write: Write, offer: HostOffer, who: str) -> None:
    write.game.host_offers.filter(handover=True).delete()
    offer.handover, offer.runs_clock, offer.sees_secrets = True, True, not _leaderless(write)
    _offer(write, offer, f"{who} asks you to take over as host.")


def _offer(write: Write, offer: HostOffer, text: str) -> None:
    game = offer.game = write.game
    game.host_offers.filter(user=offer.user).delete()
    offer.save()
    game.has_host_offers = True
    game.save(update_fields=["has_host_offers"])
    if game.unlisted:
        Guest.objects.get_or_create(game=game, user=offer.user)
    hooks.news.send(None, write=write, users=[offer.user_id], kind="seat", text=text)


def _own_offer(write: Write, user: User) -> HostOffer:
    offer = write.game.host_offers.filter(user=user).first()
    if offer is None or write.game.finished:
        raise RefusedError("That invitation is no longer open.")
    return offer


def _drop(write: Write, offer: HostOffer) -> None:
    offer.delete()
    write.game.has_host_offers = write.game.host_offers.exists()
    write.game.save(update_fields=["has_host_offers"])


def _tell_players(write: Write, text: str) -> None:
    users = {player.user_id for player in write.players}
    if write.game.in_signup:
        users.update(write.game.signups.values_list("user_id", flat=True))
    users -= {host.user_id for host in write.hosts}
    hooks.news.send(None, write=write, users=users, kind="phase", text=text)
