"""One table game, loaded: its row, the engine's state and the host's place."""

from django.utils.functional import cached_property

import rules_engine as engine
from games.core.refusals import RefusedError
from games.table_mode.bookmark import Bookmark
from games.table_mode.models import Step, TableGame


class Tabletop:
    def __init__(self, game: TableGame) -> None:
        self.game = game
        self.names: list[str] = game.names
        self.place = Bookmark.model_validate(game.place)
        self.events: list[engine.events.Event] = []
        # Set by a move that belongs in the list of steps, and so can be undone.
        self.label = ""
        self.undoes: Step | None = None

    @cached_property
    def state(self) -> engine.State:
        return engine.load(self.game.state)

    @property
    def narrator(self) -> engine.Narrator:
        return engine.Narrator(self.state.rules, self.names)

    @property
    def in_play(self) -> bool:
        """Whether the game waits for a move, and not for a reading, a deal or a last shot."""
        place = self.place
        if place.stage != "play" or place.report or place.sign:
            return False
        return not (self.state.ending or self.state.is_waiting)

    def send(self, command: engine.Command) -> None:
        outcome = engine.step(self.state, command)
        if isinstance(outcome, engine.Refusal):
            raise RefusedError(outcome.message)
        if outcome.state.phase != self.state.phase:
            self.place.woken, self.place.hands = [], {}
        self.take(outcome)

    def take(self, outcome: engine.Outcome) -> None:
        self.state = outcome.state
        self.game.state = engine.save(outcome.state)
        self.events += outcome.events

    def go_back(self, step: Step) -> None:
        self.label, self.undoes = "Undo", step
        self.place = Bookmark.model_validate(step.place_before)
        self.game.state = step.state_before
        if step.state_before:
            self.state = engine.load(step.state_before)


def require(possible: object) -> None:
    if not possible:
        raise RefusedError("That cannot be done at this point in the game.")
