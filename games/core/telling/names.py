"""What a person is called in a game."""

from games.models import Holder
from games.table import Table
from mafiasite.accounts.models import User


def shown_name(table: Table, user: User, stranger: str = "Someone") -> str:
    """Their seat's name, else their own. An anonymous game names only its hosts until the end."""
    if player := table.player_of(user.pk):
        return player.name
    if table.game.masked and not any(host.user_id == user.pk for host in table.hosts):
        return stranger
    return str(user)


def unmasked(table: Table) -> dict[int, list[list[str]]]:
    """Once an anonymous game is over: who played under each alias, in order, a hydra together."""
    game = table.game
    if not (game.anonymous and game.finished):
        return {}
    found: dict[int, list[list[str]]] = {}
    # With aliases a hydra forms only before the deal, so it comes first.
    for member in game.members.select_related("player", "user") if game.hydras else ():
        if member.player:
            found.setdefault(member.player.seat, [[]])[0].append(str(member.user))
    holders = Holder.objects.filter(player__game=game).select_related("player", "user")
    rows = [(row.player.seat, row.user) for row in holders]
    rows += [(player.seat, player.user) for player in game.players.select_related("user")]
    for seat, user in rows:
        if user and not any(str(user) in names for names in found.setdefault(seat, [])):
            found[seat].append([str(user)])
    return found
