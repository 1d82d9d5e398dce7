from django import template
from django.utils import timezone

from games.models import Player

register = template.Library()


@register.filter
def absence(player: Player | None) -> str:
    """When the player is away: "now", "later", or empty."""
    now = timezone.now()
    if not (player and player.alive and player.away_from and player.away_until):
        return ""
    if player.away_until <= now:
        return ""
    return "now" if player.away_from <= now else "later"
