from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.step import Step


class Foretell(Ability):
    id = "foretell"
    label = "Foretell"
    verb = "prepared a prophecy about"
    kind = "investigative"
    card = (
        "{At_night} you {may} choose one player. When you die, everyone is told the role of the"
        " last player you reached."
    )

    def on_death(self, step: Step, seat: int) -> None:
        uses = [use for use in step.state.seats[seat].uses if use.ability == self.id and use.made]
        if uses:
            target = uses[-1].visited[0]
            role = step.state.seats[target].role
            step.change(target, shown_role=role)
            step.emit(events.RoleShown(PUBLIC, target, role))
