"""The opening post and the index, which several pages begin with."""

from typing import Any

from django import template

from games.access.rights import writes_opening
from games.play.thread.index import entries

register = template.Library()


@register.inclusion_tag("games/thread/opening_post.html", takes_context=True)
def opening_post(context: template.Context) -> dict[str, Any]:
    viewer = context["_viewer"]
    return {"game": viewer.game, "index": entries(viewer.game), "writes": writes_opening(viewer)}
