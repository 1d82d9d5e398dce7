"""What any game can need of its host: a start, a restart, a ruling, an answer or a story."""

from django.db.models import F
from django.urls import reverse

from games.access import Viewer
from games.core.host_tasks import HostTask
from games.models import Game, Post
from games.play.clock.round_story import untold_round
from games.play.orders import waiting_orders
from games.play.thread.rooms import open_rooms


def host_tasks(viewer: Viewer) -> list[HostTask]:
    found = [*_clock(viewer), *waiting_orders.host_tasks(viewer), *_messages(viewer)]
    if not viewer.game.in_signup and (untold := untold_round(viewer)):
        url = reverse("host_story", args=[viewer.game.slug])
        found.append(HostTask(f"{untold} has no story yet.", url, "Write it"))
    return found


def is_halted(game: Game) -> bool:
    if game.paused_at is None:
        return False
    stops = game.log.filter(command__type__in=["Halt", "Pause", "Resume"])
    last = stops.values_list("command", flat=True).last()
    return last is not None and last["type"] == "Halt"


def _clock(viewer: Viewer) -> list[HostTask]:
    game = viewer.game
    url = f"{reverse('host', args=[game.slug])}#clock"
    if game.in_signup:
        return _start(game, url) if viewer.owns else []
    if is_halted(game):
        text = (
            f"A fault in the site has halted {game.phase}. Nothing is lost. Tell the site's"
            " operator, and resume once it is mended."
        )
        return [HostTask(text, url, "Go to Resume" if viewer.runs_clock else "Look", urgent=True)]
    if game.paused_at and not game.confirming and viewer.runs_clock:
        return [HostTask("The game is paused until you resume it.", url, "Go to Resume")]
    return []


def _start(game: Game, url: str) -> list[HostTask]:
    joined = game.signups.filter(backup=False).count()
    if game.players_short(joined):
        return []
    if game.awaits_setup:
        return [HostTask(f"{joined} players have joined, and wait for a setup.", url, "Look")]
    text = "Every seat is taken." if joined >= game.seats else "Enough players have joined."
    return [HostTask(text, url, "Go to the start")]


def _messages(viewer: Viewer) -> list[HostTask]:
    """Lines on which a player had the last word. One that a co-host has answered can wait."""
    if not viewer.moderates:
        return []
    rooms = open_rooms(viewer)
    unread = [key for key, room in rooms.items() if room.rule.kind == "line" and room.unread]
    last = Post.objects.filter(
        room__game=viewer.game, room__key__in=unread, number=F("room__last_said")
    )
    writers = dict(last.filter(kind=Post.Kind.PLAYER).values_list("room__key", "name"))
    return [
        HostTask(f"{writers[key]} wrote to you.", rooms[key].url, "Read")
        for key in unread
        if key in writers
    ]
