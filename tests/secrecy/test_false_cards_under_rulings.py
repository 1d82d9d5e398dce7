"""Random games with a host who rules: a false card shows its holder just what a true one would.

Nobody in them can tell a miller from a townie, so any difference between the worlds is a leak.
"""

import random

import pytest

from rules_engine import Narrator, Refusal, step, view
from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.library.new_items import with_item
from rules_engine.rules.additions import Additions, OwnItem
from tests.engine.random_play import random_command
from tests.engine.steps import game
from tests.engine.test_random_rulings import random_ruling

CARDS = ["vanilla_town", "1_shot_doctor", "mason", "hunter", "vengeful", "odd_night_tracker"]
OTHERS = "mafia_goon mafia_roleblocker mason pickpocket doctor_enabler backup_doctor vanilla_town"
# A host may hand these out, and they would find the truth.
LOOKING = {id_ for id_, ability in ABILITIES.items() if isinstance(ability, Investigation)}
LOOKING |= {"clean", "foretell"}


def begun(role, number):
    state = game("modern", f"{role} {OTHERS}", number, flip="side", endings="host").state
    return with_item(state, OwnItem(name="Vial", power="1-shot heal"), Additions())[0]


def shown(outcome):
    if isinstance(outcome, Refusal):
        return outcome
    narrator = Narrator(outcome.state.rules, [f"P{n}" for n in range(len(outcome.state.seats))])
    heard = [narrator.tell(event) for event in outcome.events if event.audience.includes(0)]
    return heard, view(outcome.state, 0)


@pytest.mark.parametrize("card", CARDS)
def test_no_ruling_or_item_gives_a_false_card_away(card):
    compared = 0
    for number in range(6):
        rng = random.Random(number)
        true, false = begun(card, number), begun(f"miller_{card}_shown_as_{card}", number)
        for _ in range(50):
            if true.ending or len(true.living) < 2:
                break
            command = (random_ruling if rng.random() < 0.4 else random_command)(true, rng)
            if getattr(command, "flip", "") or getattr(command, "ability", "") in LOOKING:
                continue
            one, two = step(true, command), step(false, command)
            assert shown(one) == shown(two), (number, command)
            if not isinstance(one, Refusal):
                true, false, compared = one.state, two.state, compared + 1
    assert compared > 100
