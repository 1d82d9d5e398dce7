"""How a game is entered: its invitation link, its questions, its aliases and its flavour."""

import secrets
from dataclasses import asdict, dataclass, field
from typing import Any

from games.access.hosting import NOT_APPROVED, may_host
from games.core import hooks, notices, push
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError, require_host
from games.core.timers import START_TIMER
from games.models import Game, Guest
from games.play.seats import members
from games.play.signups import queue
from games.table import users_of

_TITLES = {
    "unlisted": "Unlisted",
    "needs_approval": "Approval",
    "anonymous": "Anonymous",
    "hydras": "Hydras",
    "confirms_roles": "Role confirmation",
    "assigns_roles": "Roles by hand",
    "questions": "Questions",
    "aliases": "Aliases",
}
ASSIGNING_NEEDS_A_LEADER = "Under “No leader” nobody may know the roles, so nobody can assign them."


@dataclass(frozen=True, slots=True)
class JoiningRules:
    unlisted: bool = False
    needs_approval: bool = False
    anonymous: bool = False
    confirms_roles: bool = False
    assigns_roles: bool = False
    questions: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    hydras: bool = False


def require_owner_in_signup(locked: LockedGame) -> None:
    require_host(locked.viewer.owns)
    if not locked.game.in_signup:
        raise RefusedError("The game has already started.")


def follow(game: Game, entry: JoiningRules) -> None:
    for name, value in asdict(entry).items():
        setattr(game, name, value)
    game.invitation = (game.invitation or _new_invitation()) if game.unlisted else ""


def change_entry(move: Move, entry: JoiningRules) -> None:
    with writing(move) as locked:
        require_owner_in_signup(locked)
        game = locked.game
        joined = game.signups.exists() or game.applications.exists()
        if joined and game.anonymous and not entry.anonymous:
            raise FieldError(
                "anonymous", "People have joined on the promise of an alias, so this must stay on."
            )
        if entry.assigns_roles and locked.dealer.rules.options.leaderless:
            raise FieldError("assigns_roles", ASSIGNING_NEEDS_A_LEADER)
        if game.hydras and not entry.hydras:
            _forbid_hydras(locked)
        if game.needs_approval and not entry.needs_approval:
            _stop_approving(game)
        newly_anonymous = entry.anonymous and not game.anonymous
        newly_unlisted = entry.unlisted and not game.unlisted
        newly_listed = game.unlisted and not entry.unlisted
        if newly_listed and not may_host(move.user):
            raise FieldError("unlisted", NOT_APPROVED)
        timed = game.timers.filter(kind=START_TIMER).exists()
        if entry.assigns_roles and (game.starts_when_full or timed):
            raise FieldError("assigns_roles", "The game starts by itself. Turn that off first.")
        other_deal = entry.assigns_roles != game.assigns_roles
        changes = _changes(game, entry)
        follow(game, entry)
        game.save()
        if newly_unlisted:
            _keep_only_members(locked)
        if newly_listed or newly_unlisted:
            queue.enter(locked)
        if changes:
            locked.log_host_act("ChangeEntry", f"Changed how the game is joined. {changes}")
        if joined and newly_anonymous:
            notices.announce(locked, "", "The game is now anonymous: you will play under an alias.")
        if other_deal:
            how = "assigned by the host, not dealt" if game.assigns_roles else "dealt"
            tell_those_who_joined(locked, "", f"The roles will now be {how} at random.")
        locked.changed()


def _forbid_hydras(locked: LockedGame) -> None:
    if locked.game.members.filter(standing=members.Standing.IN).exists():
        raise FieldError("hydras", "A hydra has joined, so this must stay on.")
    members.lapse(locked, locked.game.members.all())


def _stop_approving(game: Game) -> None:
    partners = game.members.filter(standing=members.Standing.ASKING)
    if game.applications.filter(declined=False).exists() or partners.exists():
        raise FieldError("needs_approval", "First approve or decline those who wait.")
    game.applications.all().delete()


def tell_those_who_joined(locked: LockedGame, heading: str, text: str) -> None:
    """For a change to what they agreed to: they may not look at the thread before the start."""
    game = locked.game
    waiting = game.applications.filter(declined=False)
    lists = (game.signups, waiting, game.members.filter(standing__in=members.JOINED))
    users = [pk for rows in lists for pk in rows.values_list("user", flat=True)]
    if users:
        notices.announce(locked, heading, text)
        hooks.news.send(None, locked=locked, users=users, kind="seat", text=text)


def _changes(game: Game, entry: JoiningRules) -> str:
    said = []
    for name, value in asdict(entry).items():
        if value != getattr(game, name):
            setting = ("off", "on")[value] if isinstance(value, bool) else "rewritten"
            said.append(f"{_TITLES[name]}: {setting}.")
    return " ".join(said)


def change_flavour(move: Move, flavour: dict[str, Any]) -> None:
    with writing(move) as locked:
        require_owner_in_signup(locked)
        locked.game.flavour = flavour
        locked.game.save(update_fields=["flavour"])
        locked.log_host_act("ChangeFlavour", "Wrote the flavour.")


def accept_invitation(move: Move, invitation: str) -> None:
    with writing(move) as locked:
        if not (
            locked.game.unlisted and secrets.compare_digest(locked.game.invitation, invitation)
        ):
            raise RefusedError("That invitation has been withdrawn.")
        Guest.objects.get_or_create(game=locked.game, user=move.user)


def renew_invitation(move: Move) -> None:
    with writing(move) as locked:
        if not (locked.viewer.owns and locked.game.unlisted):
            raise RefusedError("Only the host of an unlisted game can do that.")
        locked.game.invitation = _new_invitation()
        locked.game.save(update_fields=["invitation"])
        _keep_only_members(locked)
        locked.log_host_act("RenewInvitation", "Replaced the invitation link.")


def _new_invitation() -> str:
    return secrets.token_hex(12)


def _keep_only_members(locked: LockedGame) -> None:
    game = locked.game
    kept = {*users_of(locked.players)} | {h.user_id for h in locked.hosts}
    waiting = game.applications.filter(declined=False)
    others = (game.host_offers, game.spectators, game.reviewers, game.members)
    for rows in (game.signups, waiting, *others):
        kept |= set(rows.values_list("user_id", flat=True))
    game.guests.exclude(user__in=kept).delete()
    Guest.objects.bulk_create([Guest(game=game, user_id=pk) for pk in kept], ignore_conflicts=True)
    # Every open page must show its right again.
    push.send_after_commit([(push.public_group(game.pk), {"type": "hang_up"})])
