from django import template

from mafiasite.accounts import first_admin

register = template.Library()


@register.simple_tag
def awaits_first_admin() -> bool:
    return first_admin.open_key() is not None
