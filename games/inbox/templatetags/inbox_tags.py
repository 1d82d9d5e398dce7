from django import template

from games.inbox.entries import readable
from mafiasite.accounts.models import User

register = template.Library()


@register.simple_tag
def unread_notes(user: User) -> int:
    return readable(user, unread_only=True).count()
