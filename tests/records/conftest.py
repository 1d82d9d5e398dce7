import pytest

from tests.records.games import play_to_the_end
from tests.support.cast import Cast


@pytest.fixture
def day(db):
    """Modern, on Day 1. Ann and Bob are mafia; Cat, Dan and Eve have powers."""
    return Cast()


@pytest.fixture
def over(day):
    return play_to_the_end(day)
