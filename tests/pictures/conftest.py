import pytest

from tests.support.pictures import in_this_process


@pytest.fixture(autouse=True)
def _quick_encoder():
    with in_this_process():
        yield
