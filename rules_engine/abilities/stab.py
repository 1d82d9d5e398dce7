from rules_engine.abilities.shoot import Shoot


class Stab(Shoot):
    """An attack that a gunsmith cannot find."""

    id = "stab"
    label = "Stab"
    verb = "stabbed at"
    essential = True
    card = "{At_night} you {may} stab one player, who dies unless something saves them."
