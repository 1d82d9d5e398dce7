"""What waits on a host, gathered from every subject."""

from collections.abc import Callable

from games.access import Viewer
from games.core.host_tasks import HostTask
from games.pages.dashboard import game_tasks
from games.pages.seats import seat_pages
from games.play.activity import behind
from games.play.attacks import standing
from games.play.conduct import reports
from games.play.hosts import handover
from games.play.orders import ruled_orders
from games.play.rulings import goals, news
from games.play.signups import hydras, waiting

# Each is asked for any host at any stage of a game, and says only what that host may know.
_SUBJECTS: list[Callable[[Viewer], list[HostTask]]] = [
    handover.host_tasks,
    seat_pages.host_tasks,
    news.host_tasks,
    ruled_orders.host_tasks,
    goals.host_tasks,
    game_tasks.host_tasks,
    standing.host_tasks,
    waiting.host_tasks,
    hydras.host_tasks,
    behind.host_tasks,
    reports.host_tasks,
]


def all_host_tasks(viewer: Viewer) -> list[HostTask]:
    """The urgent ones first."""
    if viewer.host is None:
        return []
    found = [task for subject in _SUBJECTS for task in subject(viewer)]
    return sorted(found, key=lambda task: not task.urgent)
