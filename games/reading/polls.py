"""The polls of a game: one for each day, or more if a day votes again."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Min, QuerySet
from django.utils.functional import cached_property

from games.access import Viewer
from games.models import Phase
from games.reading.models import Snapshot
from games.reading.phases import PhaseName


@dataclass
class Poll:
    # What addresses call it, such as "day-2", or "day-2-2" for that day's second.
    key: str
    title: str
    opening: Snapshot

    @property
    def snapshots(self) -> QuerySet[Snapshot]:
        return Snapshot.objects.filter(phase=self.opening.phase_id, poll=self.opening.poll)

    @cached_property
    def changes(self) -> list[int]:
        """The posts at which its tally changed. There may be thousands, so nothing else is read."""
        return sorted(set(self.snapshots.order_by().values_list("post_number", flat=True)))


def polls_of(viewer: Viewer) -> list[Poll]:
    phases = {phase.pk: phase for phase in viewer.game.phases.defer("last_state")}
    each = Snapshot.objects.filter(phase__in=list(phases)).values("phase", "poll")
    openings = Snapshot.objects.filter(pk__in=each.annotate(first=Min("pk")).values("first"))
    polls, seen = [], Counter[str]()
    for opening in openings.defer("wagons", "not_voting", "died", "peaks"):
        phase = phases[opening.phase_id]
        day = PhaseName(phase.kind, phase.number).key
        seen[day] += 1
        key = f"{day}-{seen[day]}" if seen[day] > 1 else day
        polls.append(Poll(key, title_of(phase, opening), opening))
    return polls


def title_of(phase: Phase, snapshot: Snapshot) -> str:
    vote = snapshot.title.lower() or (f"vote {snapshot.poll}" if snapshot.poll > 1 else "")
    mark = " (undone)" if phase.undone else " (reopened)" if phase.reopens_id else ""
    return f"{PhaseName(phase.kind, phase.number).title}{vote and ', '}{vote}{mark}"
