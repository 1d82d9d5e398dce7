from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from games.models import Game
from games.turbo import lists, panel
from mafiasite.accounts.models import User

register = template.Library()


@register.simple_tag
def turbo_panel(user: User | AnonymousUser, game: Game | None = None) -> dict[str, Any]:
    return panel.panel(user, game)


@register.simple_tag
def turbo_line(user: User | AnonymousUser, game: Game) -> dict[str, Any]:
    return panel.line(game, user)


@register.simple_tag
def turbo_place(user: User | AnonymousUser) -> dict[str, Any]:
    """Empty unless they are on the list."""
    game = lists.with_user(user.pk) if user.pk else None
    return panel.line(game, user) if game else {}
