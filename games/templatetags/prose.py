"""The markup of posts, for words that are stored as typed: role cards and flavour."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games import markup

register = template.Library()


@register.filter
def prose(source: str, name: str = "") -> SafeString:
    """Whole paragraphs, so it belongs in a <div>. A character's `name` comes first."""
    if not name:
        return SafeString(markup.prose(source))
    return _led_by(format_html("<strong>{}</strong>{}", name, ":" if source else ""), source)


@register.filter
def item(source: str, name: str) -> SafeString:
    return _led_by(format_html("<strong>{}.</strong>", name), source)


def _led_by(lead: SafeString, source: str) -> SafeString:
    html = markup.prose(source)
    if html.startswith("<p>"):
        return SafeString(f"<p>{lead} {html.removeprefix('<p>')}")
    return SafeString(f"<p>{lead}</p>{html}")
