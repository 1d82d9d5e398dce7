"""Powers, items and goals of one's own, made through the workshop's forms."""

import pytest

from rules_engine import Dealer, card_for
from tests.workshop.bench import Bench, words

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def bench():
    bench = Bench()
    bench.edit("power/", name="Night Vision", time="any", targets=2, choices="Near\r\n\r\nFar")
    assert bench.saved.warnings == ["No role or item has the power Night Vision."]
    bench.edit("item/", name="Goggles", power="night_vision", limits="1-shot")
    role = {"ability_0": "night_vision", "limits_0": "2-shot", "goal": "See all."}
    bench.edit("role/", name="Owl", items="goggles", **role)
    return bench


def test_a_role_gets_a_power_an_item_and_a_goal_of_the_setups_own(bench):
    assert (bench.saved.faults, bench.saved.warnings) == ([], [])
    assert bench.setup.powers["night_vision"].choices == ("Near", "Far")
    card = card_for(bench.setup, "owl")
    assert "use Night Vision on two players. You can do this twice" in card.powers[0]
    assert (card.goal, card.items[0][0]) == ("See all.", "Goggles")
    assert "Held by: Owl and Goggles." in bench.read()


def test_saving_a_form_as_it_opens_changes_nothing(bench):
    before = Dealer(bench.setup).rules
    for part in ("power/?id=night_vision", "item/?id=goggles", "role/?id=owl"):
        bench.edit(part)
    assert Dealer(bench.setup).rules == before


@pytest.mark.parametrize(
    ("part", "sent", "field"),
    [
        ("power/", {"name": "night vision"}, "name"),
        ("power/", {"name": "X", "choices": "A\nA"}, "choices"),
        ("power/", {"name": "X", "targets": 4}, "targets"),
        ("power/", {"name": "X", "asks": "a\x07"}, "asks"),
        ("power/", {"name": "X", "like": "inspect", "text": "Mine"}, "text"),
        ("item/", {"name": "X", "limits": "1-shot"}, "power"),
        ("item/", {"name": "X", "power": "heal", "limits": "often"}, "limits"),
        ("item/", {"name": "X", "power": "heal", "limits": "macho"}, "limits"),
    ],
)
def test_bad_input_is_refused_at_its_field(bench, part, sent, field):
    assert list(bench.open(part)(**sent).context["form"].errors) == [field]


def test_a_power_in_use_is_not_deleted_and_an_item_leaves_its_roles(bench):
    def delete(part):
        return words(bench.post(f"edit/{part}", remove="", confirmed="yes"))

    assert "Owl has that power" in delete("power/?id=night_vision")
    delete("item/?id=goggles")
    assert (bench.setup.items, bench.saved.faults) == ({}, [])
