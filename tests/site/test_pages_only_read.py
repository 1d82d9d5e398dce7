"""No page needs the write lock, which on SQLite any write or ordinary transaction takes."""

import pytest
from django.db import connection
from django.test import TestCase
from django.test.utils import CaptureQueriesContext

from tests.secrecy import routes
from tests.secrecy.stage import still_site
from tests.secrecy.worlds import FIRST, PEOPLE, STORIES, Play

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite, pytest.mark.thorough]


def test_no_page_writes_or_opens_a_transaction():
    """`test_no_route_is_left_out` holds these lists to every route that answers a GET."""
    listed = [*routes.OFTEN, *routes.PAGES, *routes.MORE, *routes.APART]
    pages = [address for address in listed if isinstance(address, str)]
    writes = {}
    with still_site(PEOPLE) as stage, stage.world():
        with TestCase.captureOnCommitCallbacks(execute=True):
            list(Play(stage, STORIES["modern"], FIRST).moments())
        visits = [(name, address) for name in ("Gwen", "Ann", None) for address in pages]
        visits += [("Staff", address) for address in routes.admin_pages(everything=True)]
        for name, address in visits:
            url, browser = routes.filled(address, stage, name), stage.browser(name)
            with CaptureQueriesContext(connection) as queries:
                browser.get(url).getvalue()
            # Inside the test's transaction, another shows as a savepoint. A snapshot makes none.
            if found := [q["sql"][:60] for q in queries if not q["sql"].startswith("SELECT")]:
                writes[name, url] = found
    assert not writes
