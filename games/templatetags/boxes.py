"""The cap on a text box, which keeps a form small enough for the site to hand back.

A browser cuts a paste at `maxlength` and says nothing. So the cap is well past the limit: whatever
it has cut is still too long, and is refused in words. With scripts, nothing is cut at all.
"""

from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from games.markup.source import MAX_LENGTH

register = template.Library()

# A browser counts an emoji as two, and sends up to nine bytes for each that it counts.
LARGEST_CAP = 220_000


@register.simple_tag
def length_limit(limit: int = MAX_LENGTH) -> SafeString:
    return box_attrs({"maxlength": limit})


@register.simple_tag
def box_attrs(attrs: dict[str, Any]) -> SafeString:
    if "maxlength" not in attrs:
        return flatatt(attrs | {"maxlength": LARGEST_CAP, "data-limit": ""})
    limit = int(attrs["maxlength"])
    cap = max(limit + 1, min(limit * 5 // 2, LARGEST_CAP))
    return flatatt(attrs | {"maxlength": cap, "data-limit": limit})
