"""The routes come from the URL conf, so a new one fails here until it has a rule."""

from collections import defaultdict

import pytest
from django.urls import path

from games.pages.dashboard import dashboard
from games.pages.seats import host_seats, own_seat
from mafiasite import urls
from tests.secrecy import routes
from tests.secrecy.actions import TABLE
from tests.secrecy.scenes import EVERYONE, Scene
from tests.secrecy.stage import still_site
from tests.secrecy.worlds import OWN_ID
from tests.support.replay import Watch
from tests.support.row_ids import undone

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]

KNOWN = defaultdict(lambda: 1, report=OWN_ID, unsubscribe="/unsubscribe/token/", circle="circle")
ACTIONS = [each.address.format_map(KNOWN) for scene in TABLE.values() for each in scene]
ADD_A_RULE = (
    "These routes have no secrecy rule: {}. If one can be read, add an address of it to PAGES, MORE"
    " or APART in tests/secrecy/routes.py. If it takes POST, add it to tests/secrecy/actions.py."
)
# Their views do not look at the method, so a POST is only a reading.
ANY_METHOD = [
    *(f"/table/{OWN_ID}/{page}/" for page in ("board", "timeline", "vote", "vote/0", "use/heal")),
    "/accounts/password/reset/key/done/",
    "/accounts/password/reset/done/",
    "/api/v1/nowhere/",
]


def pages():
    listed = [*routes.OFTEN, *routes.PAGES, *routes.WAYS_IN, *routes.MORE, *routes.APART]
    found = [each.format_map(KNOWN) for each in listed if isinstance(each, str)]
    return [*found, *routes.admin_pages(everything=True)]


def without_a_rule():
    return sorted({*routes.routes()} - {*map(routes.route_of, (*pages(), *ACTIONS))})


def test_every_route_has_a_rule():
    assert not (missing := without_a_rule()), ADD_A_RULE.format(missing)


def test_a_new_route_is_noticed(monkeypatch):
    before = without_a_rule()
    with monkeypatch.context() as patch:
        resolver = routes.get_resolver()
        patch.setattr(resolver, "url_patterns", [*urls.urlpatterns, path("~new/", print)])
        assert without_a_rule() == [*before, "~new/"]


def test_every_named_button_is_in_the_table():
    buttons = {f"host/{name}/" for name in (*dashboard._BUTTONS, "remove")}
    buttons |= {f"place/{name}/" for name in own_seat._BUTTONS}
    buttons |= {f"host/seats/{name}/" for name in host_seats._BUTTONS}
    assert not buttons - {*ACTIONS}, "Add these to tests/secrecy/actions.py."


def test_a_route_takes_only_the_methods_for_which_it_has_a_rule():
    read, written = (
        {routes.route_of(each): routes.absolute(each) for each in addresses}
        for addresses in (pages(), ACTIONS)
    )
    with still_site(EVERYONE) as stage, stage.world():
        game = Scene(stage)
        game.start()
        game.furnish()
        missing = [
            route
            for route in written.keys() - read.keys()
            if stage.browser("Gwen").get(written[route]).status_code != 405
        ]
        for route in read.keys() - written.keys():
            url = read[route]
            with undone(), Watch() as watch:
                status = stage.browser("Gwen").post(url).status_code
                changed = watch.changed() - {"django_session"}
            # One gate guards all of the admin, and it turns away even a game's host.
            refusals = (302, 403) if url.startswith("/admin/") else (405,)
            if changed or not (status in refusals or url in ANY_METHOD):
                missing.append(route)
    assert not missing, ADD_A_RULE.format(missing)
