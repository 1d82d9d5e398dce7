"""The markup of posts, for words that are stored as typed: role cards and flavour."""

from django import template
from django.utils.safestring import SafeString

from games import markup

register = template.Library()


@register.filter
def prose(source: str) -> SafeString:
    """Whole paragraphs, so it belongs in a <div class="prose">."""
    return SafeString(markup.prose(str(source)))
