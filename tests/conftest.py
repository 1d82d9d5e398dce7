import gc

import environ
import pytest
from django.core.cache import cache
from django.db import connections

from mafiasite.branding import current
from tests.support.post_office import PostOffice
from tests.support.services import postgres_server, redis_server

pytest.register_assert_rewrite("tests.support.site", "tests.support.cast")
pytest_plugins = ["tests.support.activity", "tests.support.games"]


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        action="store_true",
        help="Run only the database tests, on a throwaway PostgreSQL instead of SQLite.",
    )
    parser.addoption("--thorough", action="store_true", help="Also run the long tests, as CI does.")


def pytest_configure():
    gc.set_threshold(20_000)


# After pytest-django, which puts every test that needs no database of its own last.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    def wanted(item):
        if item.get_closest_marker("thorough") and not config.getoption("--thorough"):
            return False
        if config.getoption("--postgres"):
            return _uses_database(item) and not item.get_closest_marker("sqlite")
        return not item.get_closest_marker("postgres")

    config.hook.pytest_deselected(items=[item for item in items if not wanted(item)])
    # The long ones go first, or they would leave a core idle at the end.
    items[:] = sorted(filter(wanted, items), key=lambda it: not it.get_closest_marker("thorough"))


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("thorough")


def pytest_collection_finish():
    # Thousands of collected tests would otherwise be searched for garbage again and again.
    gc.freeze()


def _uses_database(item):
    fixtures = getattr(item, "fixturenames", ())
    return (
        item.get_closest_marker("django_db") or "db" in fixtures or "transactional_db" in fixtures
    )


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="module")
def redis_url():
    with redis_server() as url:
        yield url


@pytest.fixture
def smtp():
    server = PostOffice()
    server.open()
    yield server
    server.shut()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """pytest-django's hook. Each xdist worker has a data folder and a server of its own."""
    if request.config.getoption("--postgres"):
        url = request.getfixturevalue("postgres").new_database()
        database = connections.settings["default"]
        database.update(environ.Env.db_url_config(url), OPTIONS={})
        database["TEST"]["NAME"] = None
        # Loading the models has already made a connection object for SQLite.
        connections["default"] = connections.create_connection("default")


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _standard_brand():
    """As a web process has it from its start, whatever the last test set."""
    current._held, current._expired = current.Brand(), False
