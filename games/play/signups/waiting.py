"""Who waits to get into a game, or to begin it."""

from django.db.models import QuerySet
from django.urls import reverse

from games.access import Viewer
from games.access.rights import reads_answers
from games.core.host_tasks import HostTask
from games.models import Application, Game, HostOffer, Player, Signup
from games.prepared import Prepared
from games.table import Table
from rules_engine.proof.export import MAX_REDEALS
from rules_engine.text.words import counted, listed


def unconfirmed(table: Table) -> list[Player]:
    return [
        player
        for player in table.players
        if player.alive and (player.user_id is None or player.confirmed_by_id != player.user_id)
    ]


def named_signups(game: Game) -> QuerySet[Signup]:
    """Those whom a host may be shown. An anonymous game's backup is the next holder of an alias."""
    signups = game.signups.select_related("user").order_by("backup", "created_at", "pk")
    if not game.masked:
        return signups
    return signups.filter(backup=False) if game.in_signup else signups.none()


def join_path(game: Game) -> str:
    """The address to share."""
    return (
        reverse("invitation", args=[game.invitation]) if game.unlisted else game.get_absolute_url()
    )


def own_application(viewer: Viewer) -> Application | None:
    if viewer.user is None or not viewer.game.needs_approval:
        return None
    return viewer.game.applications.filter(user=viewer.user).first()


def host_offer(viewer: Viewer) -> HostOffer | None:
    if viewer.user is None or viewer.game.finished or HostOffer in viewer.table.lacks:
        return None
    return _host_offers.first(viewer.game.pk, viewer.user.pk)


@Prepared
def _host_offers(game_id: int, user_id: int) -> QuerySet[HostOffer]:
    return HostOffer.objects.filter(game=game_id, user=user_id)


def why_no_redeal(viewer: Viewer) -> str | None:
    game = viewer.game
    if not viewer.owns:
        return "Only the game's host can do that."
    if viewer.player:
        return "You are playing, so you cannot throw in your own card."
    if not game.running:
        return "The game is over." if game.finished else "Nothing has been dealt yet."
    state = viewer.table.state
    if state.phases_begun > 1 or state.deaths or game.phases.count() > 1:
        return "It is too late for a redeal: someone has died, or the first phase is over."
    if game.redealt >= MAX_REDEALS:
        return f"A game can be dealt again at most {MAX_REDEALS} times."
    return None


def host_tasks(viewer: Viewer) -> list[HostTask]:
    game, found = viewer.game, []
    asks = game.needs_approval and game.in_signup and reads_answers(viewer)
    if asks and (count := game.applications.filter(declined=False).count()):
        text = f"{counted(count, 'sign-up')} to approve or decline."
        found.append(HostTask(text, reverse("host_signups", args=[game.slug]), "Look", urgent=True))
    if game.confirming and viewer.moderates and (waiting := unconfirmed(viewer.table)):
        text = f"Yet to confirm their role: {listed(player.name for player in waiting)}."
        link = "Start anyway" if viewer.runs_clock else "Look"
        found.append(HostTask(text, f"{reverse('host', args=[game.slug])}#clock", link))
    return found
