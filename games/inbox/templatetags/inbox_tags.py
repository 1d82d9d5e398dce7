from django import template

from games.inbox.entries import count_unread
from games.inbox.following import follows
from mafiasite.accounts.models import User

register = template.Library()
register.filter("follows_signups", follows)


@register.simple_tag(takes_context=True)
def unread_notes(context: template.Context, user: User) -> int:
    return count_unread(user, context.get("_viewer"))
