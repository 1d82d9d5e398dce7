"""What a host may do. A page offers a button and its action allows it by asking the same here.

The plain rights are on `Viewer`: `host`, `owns`, `runs_clock`, `sees_secrets` and `moderates`.
"""

from games.access.rooms import SIGNUP, THREAD
from games.access.viewer import Viewer
from games.models import Host, Player, Post
from games.table import Table, post_minimum
from rules_engine import Onlooker


def has_moderator(table: Table) -> bool:
    return any(host.sees_secrets for host in table.hosts)


def may_play(table: Table, host: Host) -> bool:
    """Of the hosts, only the owner of a game with no leader may hold a seat in it."""
    return not host.sees_secrets and host.user_id == table.game.owner_id


def may_cut_short(viewer: Viewer) -> bool:
    """To end a phase or the game early, which a host who plays could time to suit their side."""
    return viewer.runs_clock and viewer.player is None


def decides_seats(viewer: Viewer) -> bool:
    """A host who plays has this right too, as nobody else could use it."""
    return viewer.moderates or viewer.owns


def reads_answers(viewer: Viewer) -> bool:
    return decides_seats(viewer)


def sets_webhook(viewer: Viewer) -> bool:
    """Bots would flood a channel."""
    return decides_seats(viewer) and not viewer.game.practice


def manages_seats(viewer: Viewer) -> bool:
    return viewer.game.running and not viewer.game.practice and decides_seats(viewer)


def has_activity_page(viewer: Viewer) -> bool:
    return viewer.host is not None and viewer.game.running and not viewer.game.practice


def may_strike(viewer: Viewer) -> bool:
    """A host who plays could otherwise strike a rival out of the game."""
    return has_activity_page(viewer) and not viewer.player and post_minimum(viewer.table) > 0


def may_settle(viewer: Viewer) -> bool:
    """A missed minimum decides a seat, so it takes the right that opening one does."""
    return decides_seats(viewer)


def may_excuse(viewer: Viewer, player: Player) -> bool:
    return may_settle(viewer) and player != viewer.player


def keeps_order(viewer: Viewer) -> bool:
    """A host with no seat. Judging a post needs no secrets, but it does need a neutral."""
    return viewer.host is not None and viewer.player is None


def may_edit(viewer: Viewer, post: Post) -> bool:
    """Only what they wrote as a host: it holds no vote, and is no evidence about a seat."""
    return keeps_order(viewer) and post.kind == Post.Kind.HOST and post.author == viewer.user


def writes_opening(viewer: Viewer) -> bool:
    """A host who plays could otherwise speak through it at night, or when dead."""
    return viewer.host is not None and not (viewer.game.running and viewer.player)


def marks_index(viewer: Viewer) -> bool:
    return writes_opening(viewer)


def has_composer(viewer: Viewer, key: str) -> bool:
    """Whether a room shows them a box to write in, though it may be locked just now."""
    in_gallery = (viewer.spectates or viewer.informed) and viewer.why_cannot_post(key) is None
    return bool(viewer.user and (viewer.player or viewer.host or in_gallery or key == SIGNUP))


def has_reactions(viewer: Viewer, key: str) -> bool:
    """House rules hold from the deal on."""
    return key != SIGNUP and not viewer.game.in_signup and viewer.table.house.reactions


def post_tools(viewer: Viewer, key: str) -> frozenset[str]:
    """What they can do with the posts of a room."""
    writes, judges = has_composer(viewer, key), keeps_order(viewer)
    rights = {
        "mark": viewer.user is not None,
        "quote": writes,
        "react": writes and has_reactions(viewer, key),
        "report": writes and not judges,
        "hide": judges,
        "edit": judges,
        "index": key == THREAD and marks_index(viewer),
        "strike": may_strike(viewer),
    }
    return frozenset(tool for tool, allowed in rights.items() if allowed)


def someone_keeps_order(table: Table, key: str) -> bool:
    viewers = (Viewer(table, host.user) for host in table.hosts)
    return any(keeps_order(viewer) and key in viewer.rooms for viewer in viewers)


def may_view_as(viewer: Viewer) -> bool:
    return viewer.moderates and viewer.game.running


def makes_rooms(viewer: Viewer) -> bool:
    return viewer.moderates and viewer.game.running


def may_read_log(viewer: Viewer) -> bool:
    return viewer.game.finished or viewer.moderates


def may_read_story(viewer: Viewer) -> bool:
    return viewer.game.finished or (viewer.game.running and viewer.eyes is Onlooker.HOST)
