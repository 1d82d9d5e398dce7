"""A private nudge. It follows from posts in the thread alone, never from a night's orders."""

from collections.abc import Sequence
from datetime import timedelta

from games.access import line_key
from games.actions import hooks, timers
from games.actions.counting import PROD_TIMER
from games.actions.notices import notice
from games.actions.path import Move, require_same_phase, writing
from games.actions.refusals import RefusedError, require_host
from games.actions.write import Write
from games.models import Player, Prod
from games.queries.play_time import Day
from games.queries.standings import Standing, standings, today
from rules_engine.text.words import counted, duration, listed

# Too little to set the timer again for.
_NO_TIME = timedelta(seconds=1)


def prod(move: Move, seats: Sequence[int]) -> str:
    with writing(move) as write:
        require_host(write.viewer.host)
        require_same_phase(write, move)
        day = today(write, write.now)
        if day is None or write.game.paused_at:
            raise RefusedError("The thread is closed just now, so a prod would ask the impossible.")
        rows = [row for row in standings(write, day, write.now) if row.player.seat in seats]
        rows = [row for row in rows if row.player.alive and row.player.user_id]
        if not rows:
            raise RefusedError("Choose a living player to prod.")
        for row in rows:
            _send(write, day, row, automatic=False)
        return f"You prodded {listed([row.player.name for row in rows])}, in private."


@timers.handler(PROD_TIMER)
def _prod_the_short(write: Write, subject: str) -> None:
    """Once a day for each, however often the timer is set again. Latecomers get theirs later."""
    if (day := today(write, write.now)) is None or not day.left or write.game.dawn_held:
        return
    done = set(Prod.objects.filter(phase__in=day.ids, automatic=True).values_list("holder"))
    graces = []
    for row in standings(write, day, write.now):
        if not row.short or row.away or (row.player.user_id,) in done:
            continue
        if row.grace > _NO_TIME:
            graces.append(row.grace)
        else:
            _send(write, day, row, automatic=True)
    if graces:
        timers.start(write, PROD_TIMER, min(graces), ends_with_phase=True)


def tell_player(write: Write, player: Player, heading: str, text: str, news: str) -> None:
    """`text` goes on the seat's line, and `news` to its holder's inbox."""
    post = notice(write, line_key(player.seat), heading, text)
    hooks.needs_player.send(None, write=write, player=player, post=post, text=news)


def _send(write: Write, day: Day, row: Standing, *, automatic: bool) -> None:
    player = row.player
    Prod(
        player=player,
        holder=player.user,
        phase=day.phase,
        automatic=automatic,
        sent_at=write.now,
    ).save()
    said = [] if automatic else ["The host would like to hear more from you in the thread."]
    said.append(f"{day.phase} ends in {duration(day.left / timedelta(hours=1))}.")
    if row.short:
        sure = write.state.house.missed_minimum == "replace"
        said.append(
            f"You have {row.counted} of the {counted(row.owed, 'post')} that you owe. If you end it"
            f" short, you {'will' if sure else 'may'} be replaced."
        )
    tell_player(write, player, "A prod", " ".join(said), f"You are prodded to post in {day.phase}.")
    words = f"Prodded {player.name}{', automatically' if automatic else ''}."
    write.log_host_act("Prod", words, seat=player.seat)
