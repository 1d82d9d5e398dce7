from typing import Any

from django import template
from django.conf import settings

from mafiasite.accounts.models import UnprovedAddress, User

register = template.Library()


@register.simple_tag
def registration_closed() -> bool:
    """By invitation is not closed: its page says how to get one."""
    return bool(settings.REGISTRATION == "closed")


@register.inclusion_tag("account/waiting_address.html", takes_context=True)
def waiting_address(context: template.Context, user: User) -> dict[str, Any]:
    return {
        "waiting": UnprovedAddress.objects.filter(user=user).first(),
        "confirmed": user.email,
        "mail_enabled": settings.MAIL_ENABLED,
        "csrf_token": context.get("csrf_token"),
    }
