from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def registration_closed() -> bool:
    """By invitation is not closed: its page says how to get one."""
    return bool(settings.REGISTRATION == "closed")
