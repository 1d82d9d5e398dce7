"""What a person is called in a game."""

from games.table import Table
from mafiasite.accounts.models import User


def shown_name(table: Table, user: User, stranger: str = "Someone") -> str:
    """Their seat's name, else their own. An anonymous game names only its hosts until the end."""
    if player := next((p for p in table.players if p.user_id == user.pk), None):
        return player.name
    if table.game.masked and not any(host.user_id == user.pk for host in table.hosts):
        return stranger
    return user.username
