"""Who is in a hydra, from its sign-up to the end of its time in a seat."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q, QuerySet

from games.core import hooks, notices
from games.core.locked_game import LockedGame
from games.models import Absence, Game, Member, Player, Prod, Reprimand, Shortfall, Signup
from games.play.seats import offers
from games.play.seats.spoilers import spoil
from games.table import Table
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike
from rules_engine import may_still_act
from rules_engine.text.words import listed

Standing = Member.Standing
PENDING = (Standing.INVITED, Standing.ASKING)
JOINED = (Standing.ASKING, Standing.IN)


def as_partner(game: Game, user: User | int | None) -> Member | None:
    """In sign-up: their place in someone else's hydra, though the host may have yet to approve."""
    if not (user and game.hydras and game.in_signup):
        return None
    return game.members.filter(user=user, standing__in=JOINED).select_related("signup").first()


def partners_by_signup(game: Game) -> dict[int | None, list[User]]:
    found = defaultdict(list)
    rows = game.members.filter(standing=Standing.IN).select_related("user") if game.hydras else []
    for row in rows:
        found[row.signup_id].append(row.user)
    return dict(found)


def entrant_names(table: Table, signups: Sequence[Signup]) -> list[str]:
    """A hydra goes by its name, which is marked if someone has since come to look like it."""
    partners = partners_by_signup(table.game)
    if not partners:
        return [str(signup.user) for signup in signups]
    people = [str(signup.user) for signup in signups] + [str(host.user) for host in table.hosts]
    people += [str(user) for users in partners.values() for user in users]

    def name(signup: Signup) -> str:
        wanted = signup.hydra_name
        if not (wanted and signup.pk in partners):
            return str(signup.user)
        return f"{wanted} (hydra)" if any(look_alike(wanted, each) for each in people) else wanted

    return [name(signup) for signup in signups]


def entrant_luck(game: Game, signups: Sequence[Signup]) -> list[str]:
    """A hydra's is that of all its members, in the order in which they joined."""
    found = {signup.pk: [signup.luck] for signup in signups}
    rows = game.members.filter(standing=Standing.IN, signup__in=signups) if game.hydras else []
    for row in rows:
        found[row.signup_id or 0].append(row.luck or "")
    return [" ".join(filter(None, each)) for each in found.values()]


def seat_hydras(locked: LockedGame, signups: Sequence[Signup]) -> None:
    """At the deal. An invitation that is still open lapses, and one person is no hydra."""
    game = locked.game
    if not game.hydras:
        return
    lapse(locked, game.members.all())
    partners = partners_by_signup(game)
    for signup in signups:
        if signup.pk in partners and (player := locked.player_of(signup.user_id)):
            signup.members.create(
                game=game,
                user=signup.user,
                standing=Standing.IN,
                since=signup.created_at,
                luck=signup.luck,
            )
            signup.members.update(player=player, signup=None)
            _copy_to_seat(locked, player)


def lapse(locked: LockedGame, rows: QuerySet[Member]) -> None:
    pending = rows.filter(standing__in=PENDING)
    if users := list(pending.values_list("user", flat=True)):
        pending.delete()
        tell(locked, users, "Your invitation to a hydra is no longer open.")


def tell(locked: LockedGame, user_ids: Sequence[int], text: str) -> None:
    """Their pages alone are told, since in an anonymous game the host must not notice."""
    offers.tell(locked, user_ids, text)
    for user_id in user_ids:
        locked.changed_for(user_id)


def signed_up_with(signup: Signup) -> list[int]:
    partners = signup.members.filter(standing=Standing.IN)
    return [signup.user_id, *partners.values_list("user", flat=True)]


def leave_signup(locked: LockedGame, user: User) -> bool:
    """Before the deal. Whether they were in a hydra, which then keeps its place without them."""
    game = locked.game
    if row := as_partner(game, user):
        signup = row.signup
    else:
        theirs = game.members.filter(signup__user=user)
        lapse(locked, theirs)
        row = theirs.select_related("signup").first()
        signup = row.signup if row else None
        if row and signup:
            signup.user_id, signup.answers = row.user_id, row.answers
            signup.luck = row.luck or ""
            signup.save(update_fields=["user", "answers", "luck"])
    if not (row and signup):
        return False
    row.delete()
    locked.log({"type": "LeaveHydra"})
    tell(locked, signed_up_with(signup), f"{user} has left your hydra.")
    if row.standing == Standing.IN and not game.masked:
        notices.announce(locked, "", f"{user} leaves the hydra {signup.hydra_name}.")
    locked.changed()
    return True


def disband(locked: LockedGame, signup: Signup) -> None:
    """Call it before the sign-up is deleted."""
    if locked.game.hydras:
        lapse(locked, signup.members.all())
        tell(locked, signed_up_with(signup)[1:], "Your hydra has been taken off the list.")


def join_seat(locked: LockedGame, player: Player, row: Member) -> None:
    """A partner whom the host has added in play. The caller has asked `why_cannot_sit`."""
    game = locked.game
    if not player.members.filter(standing=Standing.IN).exists():
        spell = player.holders.filter(until=None).first()
        player.members.create(
            game=game,
            user_id=player.user_ids[0],
            standing=Standing.IN,
            since=spell.since if spell else game.started_at or locked.now,
            came_in=spell.came_in if spell else "",
        )
    row.standing, row.since, row.came_in = Standing.IN, locked.now, str(game.phase)
    row.save()
    _copy_to_seat(locked, player)


def leave_seat(locked: LockedGame, player: Player, user: User) -> None:
    """One of several members goes. In an anonymous game only the others can tell."""
    _end(locked, player, Q(user=user), Standing.LEFT)
    if player.user_id == user.pk:
        _pass_to(player, player.user_ids[0])
    let_go(locked, player, user)
    locked.log({"type": "LeaveHydra"})
    locked.changed_for(user.pk)
    tell(locked, player.user_ids, f"{user} has left your hydra.")
    # Whether one of the dead can still act may be a secret.
    if not locked.game.anonymous and player.alive and may_still_act(locked.state, player.seat):
        text = f"{user} no longer plays as {player.name}."
        if str(user) == player.name:
            text = f"{user} has left. The seat keeps that name, for {listed(player.member_names)}."
        notices.announce(locked, "", text)


def unseat_all(locked: LockedGame, player: Player) -> list[User]:
    """Everyone who held the seat, which the caller now empties."""
    leavers = list(User.objects.filter(pk__in=player.user_ids).order_by("pk"))
    if locked.game.hydras:
        lapse(locked, player.members.all())
    if player.heads:
        _end(locked, player, Q(), Standing.REPLACED)
    return leavers


def let_go(locked: LockedGame, player: Player, leaver: User) -> None:
    """All that follows for one person when they no longer hold a seat."""
    game = locked.game
    game.signups.filter(user=leaver).delete()
    if game.unlisted:
        # Or they would lose the thread, and their own notes with it.
        game.guests.get_or_create(user=leaver)
    if game.masked:
        # Among the informed they would be listed, and would post, under their own name.
        game.spectators.filter(user=leaver).delete()
    spoil(locked, leaver)
    hooks.reseated.send(None, locked=locked, player=player, leaver=leaver.pk, newcomer=None)
    offers.tell(locked, [leaver.pk], "You no longer hold a seat. Keep what you know to yourself.")


def _end(locked: LockedGame, player: Player, who: Q, standing: str) -> None:
    rows = player.members.filter(who, standing=Standing.IN)
    rows.update(standing=standing, until=locked.now, left_in=str(locked.game.phase))
    _copy_to_seat(locked, player)


def _pass_to(player: Player, user_id: int) -> None:
    """A hydra's absences, prods and warnings stand in the name of its first member."""
    was = player.user_id
    for model in (Absence, Prod, Shortfall, Reprimand):
        model.objects.filter(player=player, holder=was).update(holder=user_id)
    Signup.objects.filter(game=player.game_id, user=was).update(user=user_id, answers=[])
    if player.confirmed_by_id == was:
        player.confirmed_by_id = user_id
    player.user_id = user_id
    player.save(update_fields=["user", "confirmed_by"])


def _copy_to_seat(locked: LockedGame, player: Player) -> None:
    rows = list(player.members.exclude(standing__in=PENDING).select_related("user"))
    rows.sort(key=lambda row: row.user_id != player.user_id)
    ends = [row.until for row in rows if row.standing == Standing.REPLACED and row.until]
    player.heads = [
        [
            row.user_id,
            "" if locked.game.anonymous else str(row.user),
            # Whoever had left a hydra that has since been replaced is no part of a later one.
            Standing.REPLACED if ends and row.until and row.until <= max(ends) else row.standing,
        ]
        for row in rows
    ]
    player.save(update_fields=["heads"])
