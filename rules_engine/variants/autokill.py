"""The silent are removed. It keeps each seat with the last day on which it posted."""

from collections.abc import Sequence

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.effects import (
    Kill,
)
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.moments import Variant
from rules_engine.resolver import apply


class Autokill(Variant):
    id = "autokill_days"

    def on_post(self, step: Step, seat: int) -> None:
        state = step.state
        if state.seats[seat].alive and self._last_posts(state).get(seat, 0) < state.phase.number:
            self._heard(step, seat)
            step.emit(events.Heard(only(seat), seat))

    def on_repair(self, step: Step, seat: int) -> None:
        if step.state.seats[seat].alive:
            self._heard(step, seat)

    def on_dusk(self, step: Step) -> None:
        state, last_posts = step.state, self._last_posts(step.state)
        since = state.phase.number - state.house.autokill_days
        # Nobody could post on a day that was skipped.
        for skipped in reversed(state.skipped):
            since -= skipped.has_votes and skipped.number > since
        silent = [seat for seat in state.living if last_posts.get(seat, 0) <= since]
        for seat in silent:
            step.emit(events.Autokilled(PUBLIC, seat))
        apply(step, [Kill(seat, "silence") for seat in silent])

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        if isinstance(event, events.Autokilled):
            return f"{names[event.seat]} has been silent for too long, and is removed."
        return ""

    def _last_posts(self, state: State) -> dict[int, int]:
        return dict(state.kept.get(self.id, ()))

    def _heard(self, step: Step, seat: int) -> None:
        last_posts = self._last_posts(step.state) | {seat: step.state.phase.number}
        step.keep(self.id, tuple(sorted(last_posts.items())))
