"""The records tell nothing of a game that is running or unlisted, not even through its odds."""

import pytest

from rules_engine import Modkill
from tests.records.endings import SMALL, small, step, won_by
from tests.secrecy.stage import differences, report, still_site, whole
from tests.support.cast import NAMES

pytestmark = pytest.mark.django_db

PAGES = [
    *("/standings/", "/standings/?side=mafia", "/members/", "/people/Ann/", "/people/Bob/"),
    *("/finished/", "/finished/?q=hush", "/finished/?member=Ann&won=mafia"),
]


def seen(stage, *, hidden_winner, running_roles, listed_winner="town"):
    with stage.world():
        if hidden_winner:
            won_by(hidden_winner, small(unlisted=True, title="Hush", slug="hush"))
        step(small(running_roles, slug="running"), Modkill(4))
        won_by(listed_winner)
        return {
            (name, page): whole(stage.browser(name).get(page))
            for name in (None, "Staff")
            for page in PAGES
        }


def test_only_finished_listed_games_show_in_the_records():
    with still_site([*NAMES, "Gwen", "Staff"]) as stage:
        first = seen(stage, hidden_winner=None, running_roles=SMALL)
        second = seen(stage, hidden_winner="mafia", running_roles=[SMALL[1], SMALL[0], *SMALL[2:]])
        control = seen(stage, hidden_winner=None, running_roles=SMALL, listed_winner="mafia")
    assert not (found := differences(first, second)), report(found)
    assert (None, "/standings/") in differences(first, control)
