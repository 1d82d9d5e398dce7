"""The role form's modifiers and false cards, and roles whose names join several."""

import pytest

from rules_engine import Dealer
from rules_engine.library.modifiers import MODIFIERS
from tests.workshop.bench import Bench, fields, words

pytestmark = pytest.mark.django_db

HEAD = 'name = "Moor"\nruleset = "modern"\nfill = { vanilla_town = 6, mafia_goon = 2 }\n'


def own_role(bench):
    (id_,) = bench.setup.custom_roles
    return Dealer(bench.setup).rules.roles[id_]


def test_the_form_offers_every_modifier():
    bench = Bench()
    page = bench.read("edit/role/")
    assert [id_ for id_ in MODIFIERS if f'name="mod_{id_}"' not in page] == []


def test_a_day_power_with_provisos_is_built_from_boxes():
    bench = Bench()
    bench.edit("role/", based_on="cop", mod_days="1, 3", mod_loud="on", mod_roaming="on")
    role = own_role(bench)
    (power,) = role.powers
    assert role.name == "Day 1 Day 3 Roaming Loud Cop"
    assert (power.by_day, power.nights, power.loud, power.roaming) == (True, (1, 3), True, True)


def test_a_false_card_is_previewed_as_its_player_will_see_it():
    bench = Bench()
    path = f"{bench.url}edit/role/"
    sent = fields(bench.client.get(path)) | {"based_on": "miller", "shown_as": "1-shot doc"}
    preview = words(bench.client.post(path, sent | {"preview": ""})).partition('id="preview"')[2]
    assert "1-Shot Doctor" in preview
    assert "Miller" not in preview
    bench.edit("role/", based_on="miller", shown_as="1-shot doc", flips_as="Goon")
    role = own_role(bench)
    assert (role.shown_as, role.flips_as) == ("1_shot_doctor", "mafia_goon")
    assert role.name == "Miller (shown as 1-Shot Doctor) (flips as Mafia Goon)"


def test_an_unknown_false_card_is_a_fault_at_its_field():
    response = Bench().open("role/")(based_on="miller", shown_as="Docter")
    assert 'did you mean "doctor"' in response.context["form"].errors["shown_as"][0]


@pytest.mark.parametrize(
    "typed",
    [
        "Odd-Night Cop Doctor",
        "Mafia Odd-Night Ninja/Roleblocker",
        "Night 2 JOAT (Cop/Tracker)",
        "1-Shot Insane Cop",
        "Macho Miller shown as VT",
        "Activated 1-Shot Bulletproof",
    ],
)
def test_saving_a_role_untouched_changes_nothing_in_play(typed):
    bench = Bench(source=f'{HEAD}roles = ["{typed}"]')
    before = Dealer(bench.setup).role(typed)
    (id_,) = (id_ for id_, role in Dealer(bench.setup).rules.roles.items() if role == before)
    bench.edit(f"role/?id={id_}", name="Ours")
    words_only = {"name", "known_as"}
    assert own_role(bench).model_dump(exclude=words_only) == before.model_dump(exclude=words_only)
