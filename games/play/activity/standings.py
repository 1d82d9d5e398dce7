"""Where each living player stands against a day's post minimum."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import floor

from django.db.models import Count, Q

from games.access import THREAD
from games.models import Absence, Game, Holder, Player, Post
from games.play.activity.play_time import Day, Span, day_of, length, without
from games.saves import state_in
from games.table import Table, post_minimum

# Nobody is behind before this much of their day has gone: they may simply have been asleep.
PATIENCE = 0.5
# So that the instant between two readings of the clock does not round a post away.
_SLACK = 0.01


@dataclass(frozen=True, slots=True)
class Standing:
    """Of the seat's present holder. All of it but `silenced` follows from public facts."""

    player: Player
    made: int
    counted: int
    # For the whole day, if it runs to its deadline.
    asked: int
    # What an even pace would have reached by now.
    pace: int
    away: bool
    silenced: bool
    # How long it is until they have had their fair part of the day to post in.
    grace: timedelta = timedelta()

    @property
    def owed(self) -> int:
        return 0 if self.silenced else self.asked

    @property
    def short(self) -> bool:
        return self.counted < self.owed

    @property
    def behind(self) -> bool:
        return self.short and not self.away and self.counted < self.pace


def today(table: Table, now: datetime) -> Day | None:
    """None at night, and outside play."""
    phase = table.game.phase
    if not table.game.running or phase is None or phase.kind == "night":
        return None
    return day_of(table, phase, now)


def standings(table: Table, day: Day, now: datetime) -> list[Standing]:
    """One for every seat, in seat order."""
    counts = post_counts(table.game, day.ids)
    absences = list(Absence.objects.filter(player__game=table.game, ends_at__gt=day.began_at))
    arrivals = _arrivals(table, day)
    state = table.state
    if day.phase.ended_at and day.phase.last_state:
        state = state_in(day.phase.last_state)
    discreet = _can_spare_in_secret(table)
    found = []
    for player in table.players:
        holder = (player.pk, player.user_id)
        own = [c for c in counts if c.player_id == player.pk and c.author_id in player.author_ids]
        away = [(a.starts_at, a.ends_at) for a in absences if (a.player_id, a.holder_id) == holder]
        excused: list[Span] = [*away, (day.began_at, arrivals.get(player.seat, day.began_at))]
        owes = player.alive and player.user_id and day.phase.number > 0
        minimum = post_minimum(table) if owes else 0
        had, to_come = without(day.played, excused), without(day.ahead, excused)
        so_far = day.share(had)
        whole = so_far + day.share(to_come)
        found.append(
            Standing(
                player,
                made=sum(count.made for count in own),
                counted=sum(count.counted for count in own),
                asked=floor(minimum * whole + _SLACK),
                pace=floor(minimum * so_far + _SLACK) if so_far >= whole * PATIENCE else 0,
                away=any(start <= now < end for start, end in away),
                silenced=discreet and (player.seat, "strangled") in state.marks,
                grace=max(length([*had, *to_come]) * PATIENCE - length(had), timedelta()),
            )
        )
    return found


def _can_spare_in_secret(table: Table) -> bool:
    """Only if nobody could tell it from an excuse. Otherwise the strangled owe posts, in emoji."""
    hosts_know = bool(table.hosts) and all(host.sees_secrets for host in table.hosts)
    return hosts_know and table.state.house.missed_minimum != "replace"


def _arrivals(table: Table, day: Day) -> dict[int, datetime]:
    """When each seat last changed hands or came back to life, if that was after the day began."""
    holders = Holder.objects.filter(player__game=table.game, since__gt=day.began_at)
    revivals = table.game.log.filter(at__gt=day.began_at, command__type="Revive")
    arrivals = [
        *holders.values_list("player__seat", "since"),
        *((c["seat"], at) for c, at in revivals.values_list("command", "at") if "seat" in c),
    ]
    return dict(sorted(arrivals))


@dataclass(frozen=True, slots=True)
class PostCount:
    player_id: int
    author_id: int | None
    phase_id: int | None
    posts: int
    # Those that use up the cap, and those that count towards the minimum.
    made: int
    counted: int


def post_counts(game: Game, phase_ids: Collection[int] | None = None) -> list[PostCount]:
    posts = Post.objects.filter(room__game=game, room__key=THREAD, player__isnull=False)
    if phase_ids is not None:
        posts = posts.filter(phase__in=phase_ids)
    made = Q(vote_only=False)
    counts = made & Q(filler=False, hidden=False, phase__undone=False)
    rows = posts.order_by().values_list("player", "author", "phase")
    totals = {"a": Count("pk"), "b": Count("pk", filter=made), "c": Count("pk", filter=counts)}
    return [PostCount(*row) for row in rows.annotate(**totals)]
