"""A host gives a seat a role that the setup does not have."""

import random

import pytest

from rules_engine import ChangeRole, Onlooker, UnplayableError, load, save, step, view
from rules_engine.library.catalogue import catalogue
from rules_engine.library.recasting import with_role
from tests.engine.random_play import play_out, shipped_game


@pytest.mark.parametrize("setup", ["d6", "classic-10", "city-9", "ghosts-8"])
def test_any_role_can_be_brought_in_unseen_and_played_to_the_end(setup):
    before = shipped_game(setup).state
    seat, other, *_ = (n for n in before.living if before.role(n).vanilla and not before.gang(n))
    for entry in catalogue(before.rules.id).roles:
        if entry.id in before.rules.roles:
            continue
        widened, role = with_role(before, entry.id)
        after = load(save(step(widened, ChangeRole(seat, role)).state))
        assert after.role(seat).name == entry.card.role
        assert after.rules.announced == before.rules
        if not after.role(seat).votes_shown:
            for viewer in (other, Onlooker.SPECTATOR):
                assert view(after, viewer) == view(before, viewer), role
        *_, last = play_out(after, random.Random(role))
        assert last.after.ending


def test_an_unknown_role_is_refused_by_name():
    with pytest.raises(UnplayableError, match='unknown role "wizard"'):
        with_role(shipped_game("d6").state, "wizard")
