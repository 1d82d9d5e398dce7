from dataclasses import fields

import pytest

from rules_engine import State
from tests.engine.random_play import shipped_game


def test_a_misspelt_change_to_a_seat_is_refused():
    seat = shipped_game("classic-7").state.seats[0]
    assert not seat.changed(alive=False).alive
    with pytest.raises(TypeError, match="alvie"):
        seat.changed(alvie=False)


def test_a_copy_of_a_state_shares_nothing_that_can_be_changed():
    state = shipped_game("classic-7").state
    other = state.copy()
    assert other == state
    for field in fields(State):
        if isinstance(held := getattr(state, field.name), list | dict):
            assert getattr(other, field.name) is not held
