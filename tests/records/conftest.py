import pytest

from tests.records.games import play_to_the_end


@pytest.fixture
def over(day):
    return play_to_the_end(day)
