"""What a person is called in a game."""

from games.models import Holder
from games.table import Table
from mafiasite.accounts.models import User


def shown_name(table: Table, user: User, stranger: str = "Someone") -> str:
    """Their seat's name, else their own. An anonymous game names only its hosts until the end."""
    if player := next((p for p in table.players if p.user_id == user.pk), None):
        return player.name
    if table.game.masked and not any(host.user_id == user.pk for host in table.hosts):
        return stranger
    return str(user)


def unmasked(table: Table) -> dict[int, list[str]]:
    """Once an anonymous game is over: everyone who played under each seat's alias, in order."""
    game = table.game
    if not (game.anonymous and game.finished):
        return {}
    found: dict[int, list[str]] = {}
    holders = Holder.objects.filter(player__game=game).select_related("player", "user")
    rows = [(row.player.seat, row.user) for row in holders]
    rows += [(player.seat, player.user) for player in game.players.select_related("user")]
    for seat, user in rows:
        if user and str(user) not in found.setdefault(seat, []):
            found[seat].append(str(user))
    return found
