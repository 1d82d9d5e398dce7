"""Keeps each seat's count for the day on its row, and holds posts to the cap."""

from collections import defaultdict
from datetime import timedelta

from django.utils import timezone

from games.access import Viewer
from games.core import timers
from games.core.locked_game import LockedGame, render_for_all
from games.core.refusals import RefusedError
from games.models import Player, Post
from games.play.activity.allowance import allowance, is_capped
from games.play.activity.play_time import Day, length
from games.play.activity.standings import standings, today
from games.table import post_minimum
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.text.words import counted, duration

PROD_TIMER = "prod"
# How much of a day is left when those who are short get their prod.
PROD_AT = 0.25

_COUNTS = ("posts_made", "posts_counted", "posts_owed")
# These change nobody's count or debt, and are nearly all that a game logs.
_PLAIN_MOVES = {"Vote", "Unvote", "Act", "Spoke", "SetWindow"}


def require_room_under_cap(viewer: Viewer) -> None:
    """For a post in the thread that is more than a vote."""
    if not is_capped(viewer):
        return
    house = viewer.table.state.house
    lifts = ""
    if house.cap_lifts:
        soon = timezone.now() + timedelta(hours=house.cap_lifts)
        if viewer.game.deadlines.filter(clock=PHASE_CLOCK, due_at__lte=soon).exists():
            return
        lifts = f" The cap lifts {duration(house.cap_lifts)} before the deadline."
    raise RefusedError(
        f"You have made the {counted(house.post_cap, 'post')} that {viewer.game.phase} allows. You"
        f" can still vote, by button or in a post that is only a vote.{lifts}"
    )


def count_post(locked: LockedGame, post: Post) -> None:
    """For a post in the thread. One row changes, however long the day has been."""
    player = post.player
    if (
        player
        and not post.vote_only
        and _counts_posts(locked)
        and locked.state.phase.kind != "night"
    ):
        player.posts_made += 1
        player.posts_counted += 1
        player.save(update_fields=["posts_made", "posts_counted"])
        _push_allowance(locked, player.seat)


def _push_allowance(locked: LockedGame, seat: int) -> None:
    """Ready-made, or their page would ask for all of its view after every post."""
    due_at = None
    if locked.state.house.cap_lifts:
        due = locked.game.deadlines.filter(clock=PHASE_CLOCK)
        due_at = due.values_list("due_at", flat=True).first()
    if theirs := allowance(locked.viewer, due_at):
        shown = {"allowance": theirs, "phase": locked.state.phase}
        html = render_for_all("games/activity/allowance.html", **shown)
        frame = {"type": "allowance", "html": html}
        locked.push_to(locked.players[seat].user_ids, frame)


def keep_up(locked: LockedGame, **_: object) -> None:
    """After any write, so that no act of a host, present or future, can leave a count stale."""
    if locked.logged - _PLAIN_MOVES:
        recount(locked)


def recount(locked: LockedGame) -> None:
    """Tells no page: the only news is `posts_owed`, and whatever moved that has told them."""
    if not _counts_posts(locked):
        return
    day = today(locked, locked.now)
    fresh = [(0, 0, 0)] * len(locked.players)
    if day:
        fresh = [(row.made, row.counted, row.owed) for row in standings(locked, day, locked.now)]
        _set_prod_timer(locked, day)
    alike = defaultdict(list)
    for player, counts in zip(locked.players, fresh, strict=True):
        player.posts_made, player.posts_counted, player.posts_owed = counts
        alike[counts].append(player.pk)
    # Usually one statement. `bulk_update` would take a sixth of a phase change to write its own.
    for counts, players in alike.items():
        Player.objects.filter(pk__in=players).update(**dict(zip(_COUNTS, counts, strict=True)))


def _counts_posts(locked: LockedGame) -> bool:
    game = locked.game
    if not game.running or game.practice:
        return False
    return bool(locked.state.house.post_minimum or locked.state.house.post_cap)


def _set_prod_timer(locked: LockedGame, day: Day) -> None:
    if locked.game.result_held:
        return  # The day has closed, and its deadline is only the limit of the wait.
    if post_minimum(locked) and locked.state.house.prods and day.phase.number > 0:
        notice = day.planned * PROD_AT
        if len(day.ids) > 1:
            # Reopened by an undo: nobody could post meanwhile, so they get half of it first.
            since = [span for span in day.played if span[0] >= day.phase.started_at]
            notice = min(notice, (length(since) + day.left) / 2)
        wait = max(day.left - notice, timedelta())
        timers.start(locked, PROD_TIMER, wait, ends_with_phase=True)
