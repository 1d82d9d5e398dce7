"""The menu of the host's panel."""

from collections.abc import Callable
from dataclasses import dataclass

from django.urls import reverse

from games.access import Viewer
from games.access.pictures import sets_art
from games.access.rights import has_activity_page, makes_rooms, manages_seats
from games.play.attacks.windows import sets_windows


@dataclass(frozen=True, slots=True)
class DeskPage:
    route: str
    title: str
    url: str


# Each page's route and title, and when a host is offered it.
_PAGES: list[tuple[str, str, Callable[[Viewer], bool]]] = [
    ("host", "Dashboard", lambda viewer: True),
    ("host_settings", "Settings", lambda viewer: True),
    ("host_art", "Pictures", sets_art),
    ("host_clock", "Clock", lambda viewer: viewer.runs_clock and not viewer.game.finished),
    ("host_rulings", "Rulings", lambda viewer: viewer.moderates and not viewer.game.finished),
    ("host_attacks", "Attacks", sets_windows),
    ("host_players", "Players", lambda viewer: viewer.game.running),
    ("host_rooms", "Rooms", makes_rooms),
    ("host_seats", "Seats", manages_seats),
    ("host_activity", "Activity", has_activity_page),
    ("host_repair", "Repair", lambda viewer: not (viewer.game.in_signup or viewer.player)),
]


def desk_pages(viewer: Viewer) -> list[DeskPage]:
    return [
        DeskPage(route, title, reverse(route, args=[viewer.game.slug]))
        for route, title, offered in _PAGES
        if offered(viewer)
    ]
