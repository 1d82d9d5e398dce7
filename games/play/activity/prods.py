"""A private nudge. It follows from posts in the thread alone, never from a night's orders."""

from collections.abc import Sequence
from datetime import timedelta

from games.access import line_key
from games.core import hooks, timers
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.notices import notice
from games.core.refusals import RefusedError, require_host
from games.core.telling.crowds import WHOLE_LISTS
from games.models import Player, Prod
from games.play.activity.counting import PROD_TIMER
from games.play.activity.play_time import Day
from games.play.activity.standings import Standing, standings, today
from rules_engine.text.words import counted, duration, listed

# Too little to set the timer again for.
_NO_TIME = timedelta(seconds=1)


def prod(move: Move, seats: Sequence[int]) -> str:
    with writing(move) as locked:
        require_host(locked.viewer.host)
        require_same_phase(locked, move)
        day = today(locked, locked.now)
        if day is None or locked.game.paused_at:
            raise RefusedError("The thread is closed just now, so a prod would ask the impossible.")
        rows = [row for row in standings(locked, day, locked.now) if row.player.seat in seats]
        rows = [row for row in rows if row.player.alive and row.player.user_id]
        if not rows:
            raise RefusedError("Choose a living player to prod.")
        for row in rows:
            _send(locked, day, row, automatic=False)
        names = [row.player.name for row in rows]
        who = listed(names) if len(names) <= WHOLE_LISTS else counted(len(names), "player")
        return f"You prodded {who}, in private."


def prod_the_short(locked: LockedGame, subject: str) -> None:
    """Once a day for each, however often the timer is set again. Latecomers get theirs later."""
    if (day := today(locked, locked.now)) is None or not day.left or locked.game.result_held:
        return
    if locked.state.wait:
        return  # Its deadline is not the day's.
    done = set(Prod.objects.filter(phase__in=day.ids, automatic=True).values_list("holder"))
    graces = []
    for row in standings(locked, day, locked.now):
        if not row.short or row.away or (row.player.user_id,) in done:
            continue
        if row.grace > _NO_TIME:
            graces.append(row.grace)
        else:
            _send(locked, day, row, automatic=True)
    if graces:
        timers.start(locked, PROD_TIMER, min(graces), ends_with_phase=True)


def tell_player(locked: LockedGame, player: Player, heading: str, text: str, news: str) -> None:
    """`text` goes on the seat's line, and `news` to its holder's inbox."""
    post = notice(locked, line_key(player.seat), heading, text)
    hooks.needs_player.send(None, locked=locked, player=player, post=post, text=news)


def _send(locked: LockedGame, day: Day, row: Standing, *, automatic: bool) -> None:
    player = row.player
    Prod(
        player=player,
        holder=player.user,
        phase=day.phase,
        automatic=automatic,
        sent_at=locked.now,
    ).save()
    said = [] if automatic else ["The host would like to hear more from you in the thread."]
    said.append(f"{day.phase} ends in {duration(day.left / timedelta(hours=1))}.")
    if row.short:
        sure = locked.state.house.missed_minimum == "replace"
        said.append(
            f"You have {row.counted} of the {counted(row.owed, 'post')} that you owe. If you end it"
            f" short, you {'will' if sure else 'may'} be replaced."
        )
    tell_player(
        locked, player, "A prod", " ".join(said), f"You are prodded to post in {day.phase}."
    )
    words = f"Prodded {player.name}{', automatically' if automatic else ''}."
    locked.log_host_act("Prod", words, seat=player.seat)
