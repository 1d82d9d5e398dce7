import secrets
import zlib
from datetime import UTC, datetime, tzinfo
from typing import Any

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()

HUES = 8


@register.simple_tag(takes_context=True)
def move_token(context: Any, key: str = "") -> SafeString:
    """What every move carries: the phase that it is meant for, and a key against double sends."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}"><input type="hidden" name="phase" value="{}">',
        context["csrf_token"],
        form_key(key),
        context["game"].turn,
    )


@register.simple_tag
def form_key(key: str = "") -> str:
    """A form that is handed back may keep the key that it came with."""
    return key or secrets.token_hex(12)


@register.filter
def when(moment: datetime, zone: tzinfo | None = None) -> SafeString:
    """In the reader's zone where the server knows it. The browser rewrites the others."""
    local = moment.astimezone(zone or timezone.get_current_timezone())
    words = local.strftime(f"%a {local.day} %b, %H:%M %Z")
    return SafeString(f'<time datetime="{_stamp(moment)}" data-local>{words}</time>')


@register.filter
def countdown(moment: datetime) -> SafeString:
    minutes = max(0, int((moment - timezone.now()).total_seconds())) // 60
    left = f"{minutes // 60} h {minutes % 60} min" if minutes >= 60 else f"{minutes} min"
    return format_html('<time datetime="{}" data-countdown>{} left</time>', _stamp(moment), left)


@register.filter
def hue(name: str) -> str:
    """A steady colour for a name, so that a reader can follow one voice down a page."""
    return f"hue-{zlib.crc32(name.encode()) % HUES}"


def _stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds")
