"""What is worked out from the rules is kept with them, and never outlives a change."""

import pytest

from rules_engine import UnplayableError, load, save, start, view
from rules_engine.text.cards import role_card
from tests.engine.played_games import as_stored
from tests.engine.random_play import shipped_game


def test_loads_share_equal_rules_and_nothing_else():
    state = shipped_game("cop9").state
    saved = as_stored(save(state))
    one, two = load(saved), load(saved)
    view(one, 0)
    assert one.rules is two.rules
    assert one.seats is not two.seats
    assert one == state
    assert as_stored(save(one)) == saved
    saved["state"]["rules"]["options"]["hammer"] = not state.house.hammer
    assert load(saved).house.hammer != state.house.hammer
    saved["state"]["rules"]["options"]["hammer"] = "maybe"
    with pytest.raises(UnplayableError, match=r"damaged at state\.rules"):
        load(saved)


def test_a_changed_copy_of_the_rules_works_everything_out_afresh():
    state = shipped_game("cop9").state
    card = role_card(state.rules, "mafia_goon")
    house = state.house.model_copy(update={"gang_chat": "never", "even_players": True})
    changed = state.rules.model_copy(update={"options": house})
    assert role_card(changed, "mafia_goon") != card
    with pytest.raises(UnplayableError, match="even number"):
        start(changed, [seat.role for seat in state.seats], state.seed)
