"""What waits on a host, gathered from every subject."""

from collections.abc import Callable

from games.access import Viewer
from games.queries import activity, conduct, entry, game_needs, handover, night, seat_pages
from games.queries.needs import Need

# Each is asked for any host at any stage of a game, and says only what that host may know.
_SUBJECTS: list[Callable[[Viewer], list[Need]]] = [
    handover.needs,
    seat_pages.needs,
    night.needs,
    game_needs.needs,
    entry.needs,
    activity.needs,
    conduct.needs,
]


def all_needs(viewer: Viewer) -> list[Need]:
    """The urgent ones first."""
    if viewer.host is None:
        return []
    found = [need for needs in _SUBJECTS for need in needs(viewer)]
    return sorted(found, key=lambda need: not need.urgent)
