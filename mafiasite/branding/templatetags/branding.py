from django import template

from mafiasite.branding.current import Brand, brand, last_known

register = template.Library()


@register.simple_tag(takes_context=True)
def site_brand(context: template.Context) -> Brand:
    """The error pages that have no request are drawn without the database."""
    return brand() if "request" in context else last_known()
