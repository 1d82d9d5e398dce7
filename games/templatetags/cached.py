"""`{% cached tally mine=me.seat %}…{% endcached %}` draws its body once for each set of values.

The body sees those values and nothing else, so what one reader drew can only ever reach another who
was given equal ones. Nothing needs to expire. The body must not read the clock or the database.
Django's own `{% cache %}` shows its body everything, so a value left out of its key could leak.
"""

from collections.abc import Hashable
from typing import Any

from django import template
from django.db.models import Model
from django.template.base import FilterExpression, Parser, Token
from django.utils import timezone
from django.utils.safestring import SafeString

register = template.Library()

# For each tag. About what fifty full tables have open at once.
MOST = 1_000


@register.tag
def cached(parser: Parser, token: Token) -> template.Node:
    named = [word.partition("=") for word in token.split_contents()[1:]]
    values = {name: parser.compile_filter(value or name) for name, _, value in named}
    body = parser.parse(["endcached"])
    parser.delete_first_token()
    return _Cached(values, body)


class _Cached(template.Node):
    def __init__(self, values: dict[str, FilterExpression], body: template.NodeList) -> None:
        self.values, self.nodelist = values, body
        self._drawn: dict[Hashable, SafeString] = {}

    def render(self, context: template.Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        key = (timezone.get_current_timezone(), *map(_frozen, values.values()))
        html = self._drawn.get(key)
        if html is None:
            if len(self._drawn) >= MOST:
                self._drawn.clear()
            html = self._drawn[key] = self.nodelist.render(context.new(values))
        return html


def _frozen(value: Any) -> tuple[Any, ...]:
    if isinstance(value, list | tuple):
        return tuple(map(_frozen, value))
    if isinstance(value, Model):
        raise TypeError("A row equals its own older self, so it cannot be cached. Name its fields.")
    # Or True would equal 1, and text that is marked safe would equal text that is not.
    return type(value), value
