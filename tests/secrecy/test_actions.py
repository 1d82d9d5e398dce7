"""Every action against every kind of user."""

import pytest

from tests.secrecy.actions import IN_GAME, TABLE
from tests.secrecy.scenes import EVERYONE, USERS, Scene
from tests.secrecy.stage import differences, report, still_site
from tests.secrecy.worlds import OTHER_MAFIA, OTHER_TOWN

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.thorough]

LED = [kind for kind in USERS if kind != "no leader"]
# Where there are secrets for a refusal to tell.
IN_PLAY = ("day", "night")


def triers(kinds, scene, action, only_refused):
    if scene in ("signup", "over"):
        # Viewing as a player lasts only while the game runs, so this would simply be the host.
        kinds = [kind for kind in kinds if kind != "viewing as"]
    if only_refused:
        return [kind for kind in kinds if kind not in action.allowed]
    if action.allowed >= IN_GAME and scene in ("site", "over"):
        # No place in a game bears on it, so one person stands for all who are logged in.
        return [kind for kind in kinds if kind == "town" or kind not in action.allowed]
    return kinds


def attempts(stage, kinds, scenes, only_refused=False, **scene):
    """By scene, action and kind of user."""
    found = {}
    with stage.world():
        game = Scene(stage, **scene)
        for name in game.scenes():
            for number, action in enumerate(TABLE[name] if name in scenes else ()):
                who = triers(kinds, name, action, only_refused)
                for kind, outcome in game.attempts(action, who).items() if who else ():
                    found[name, number, action.address, kind] = outcome
            if name == scenes[-1]:
                break
    return found


def everyones(stage, scenes, **scene):
    led = attempts(stage, LED, scenes, **scene)
    return led | attempts(stage, ["no leader"], scenes, leaderless=True, **scene)


@pytest.fixture(scope="module")
def stage(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), still_site(EVERYONE) as stage:
        yield stage


@pytest.fixture(scope="module")
def in_play(stage):
    return everyones(stage, IN_PLAY)


def wrong(outcomes, allowed):
    found = {}
    for (scene, number, address, kind), (worked, _) in outcomes.items():
        if (kind in TABLE[scene][number].allowed) == allowed and worked != allowed:
            found.setdefault(f"{scene} {number}, {address}", []).append(kind)
    return "\n".join(f"{place}: {', '.join(kinds)}" for place, kinds in found.items())


def require_the_table(outcomes):
    through, refused = wrong(outcomes, allowed=False), wrong(outcomes, allowed=True)
    assert outcomes
    assert through == refused == "", f"These got through:\n{through}\nThese did not:\n{refused}"


def test_in_play_the_allowed_succeed_and_the_refused_change_nothing(in_play):
    require_the_table(in_play)


def test_around_play_the_allowed_succeed_and_the_refused_change_nothing(stage):
    around = [scene for scene in TABLE if scene not in (*IN_PLAY, "round")]
    outcomes = everyones(stage, around) | everyones(stage, ["round"], story="ghosts")
    assert {scene for scene, *_ in outcomes} == {*TABLE} - {*IN_PLAY}
    require_the_table(outcomes)


def test_a_refusal_tells_nothing(stage, in_play):
    twin = {"scenes": IN_PLAY, "only_refused": True}
    second = attempts(stage, [*OTHER_MAFIA.blind, "clock co-host"], world=OTHER_MAFIA, **twin)
    second |= attempts(stage, OTHER_TOWN.blind, world=OTHER_TOWN, **twin)
    second |= attempts(stage, ["no leader"], world=OTHER_MAFIA, leaderless=True, **twin)
    one, two = ({key: replies[key][1] for key in second} for replies in (in_play, second))
    assert not (found := differences(one, two)), report(found)
    require_the_table(second)
