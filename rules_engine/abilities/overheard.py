"""What the target of a Loud or an Announcing power is told. Nobody holds these."""

from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.state import Finding

HEARD_VISITOR, HEARD_ACTION = "heard_visitor", "heard_action"


class HeardVisitor(Ability):
    id = HEARD_VISITOR
    label = "Hear a visitor"
    verb = "heard"
    card = "You are told the name of a loud visitor."
    lent = True

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{names[int(finding[0])]} visited you."


class HeardAction(HeardVisitor):
    id = HEARD_ACTION
    label = "Hear an action"
    card = "You are told the kind of action that an announcing visitor uses."

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"Someone visited you. Their kind of action: {finding}."
