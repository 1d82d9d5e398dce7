"""What a turn of play changes on the thread page of those with no part in it.

It is the same for all of them, so it is drawn once and pushed. Asking for it, they would queue
ahead of the players at every deadline.
"""

from typing import Any

from games.access import THREAD, Viewer
from games.core.locked_game import LockedGame, render_for_all
from games.pages.frame.context import page_context
from games.play.thread.rooms import open_rooms

REGIONS = ("status", "tally", "players")


def looks_on(viewer: Viewer, key: str) -> bool:
    return key == THREAD and not (viewer.player or viewer.host or viewer.informed)


def draw_for_onlookers(locked: LockedGame, **_: Any) -> dict[str, Any]:
    visitor = Viewer(locked, None)
    page = page_context(visitor, open_rooms(visitor))
    regions = {name: render_for_all(f"games/regions/{name}.html", **page) for name in REGIONS}
    return {"number": page["thread_number"], "mood": page["mood"], "regions": regions}
