from django import template

from games.models import Game
from mafiasite.accounts.models import User

register = template.Library()


@register.simple_tag
def own_setup_key(user: User, game: Game) -> str | None:
    """Of the user's setup that they made this practice game from, if they still have it."""
    keys = user.practices.filter(game=game).values("setup_key")
    return user.setups.filter(key__in=keys).values_list("key", flat=True).first()
