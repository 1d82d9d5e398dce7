from rules_engine.abilities.base import Ability


class Cure(Ability):
    """`Poison` looks for it."""

    id = "cure"
    label = "Cure"
    verb = "brought an antidote to"
    good_for = "protect"
    stage = "protect"
    kind = "protective"
    card = (
        "{At_night} you {may} cure one player of poison, given that {night} or the {night} before."
        " It does nothing against an attack."
    )
