"""Who may see a game's pictures. Knowing an address gives no right to it."""

from django.db.models import Q, QuerySet

from games.access.rights import keeps_order
from games.access.viewer import Viewer
from games.models import Picture

Use = Picture.Use


def visible_pictures(viewer: Viewer) -> QuerySet[Picture]:
    """A player's own card art is not among them: it has no id to compare with a later flip."""
    in_rooms = Q(post__isnull=False) if keeps_order(viewer) else Q(post__hidden=False)
    if viewer.user:
        in_rooms |= Q(post=None, owner=viewer.user)
    allowed = Q(use__in=[Use.OPENING, Use.BANNER, Use.ALIAS]) | Q(flipped=True)
    allowed |= Q(use=Use.POST, room__in=list(viewer.rooms)) & in_rooms
    if sets_role_art(viewer) or viewer.sees_secrets or viewer.informed or viewer.game.finished:
        allowed |= Q(use=Use.ROLE)
    return Picture.objects.filter(allowed, game=viewer.game)


def sets_art(viewer: Viewer) -> bool:
    """Once play begins a host who plays may not, or a new banner could be their message."""
    return viewer.moderates or (viewer.owns and not (viewer.game.running and viewer.player))


def sets_role_art(viewer: Viewer) -> bool:
    """The list of roles may be a secret."""
    return not viewer.game.finished and (
        viewer.moderates or (viewer.owns and viewer.game.in_signup)
    )
