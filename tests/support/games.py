"""Games in progress, as fixtures for any test."""

import pytest

from tests.support.cast import CLASSIC, Cast
from tests.support.replay import played_once

_modern = played_once(Cast)
_classic = played_once(lambda: Cast(CLASSIC, "classic"))


@pytest.fixture
def day(db):
    """Modern, on Day 1. Ann and Bob are mafia; Cat, Dan and Eve have powers."""
    return _modern()


@pytest.fixture
def night(day):
    day.reach_deadline()
    return day


@pytest.fixture
def classic(db):
    """Classic, on Night 1: don Ann, goon Bob, lover Cat, inspector Dan, terrorist Eve."""
    return _classic()


@pytest.fixture
def classic_day(classic):
    """Cat loves Fay, and Gus has died in the night."""
    classic.act("Cat", "love", "Fay")
    classic.act("Ann", "gang_kill", "Gus")
    classic.act("Dan", "inspect", "Ann")
    classic.reach_deadline()
    return classic
