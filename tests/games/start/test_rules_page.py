"""The rules page leads with a few rules, and its search loses nothing."""

import re
from collections import Counter

from games.pages.start.rules_form import RulesForm
from games.pages.start.rules_layout import USUAL
from tests.games.entering import FIVE, as_host
from tests.support.cast import Cast, plain
from tests.workshop.bench import fields


def controls(html):
    found = re.findall(r'<(?:input|select)[^>]*\sname="([^"]+)"', html)
    return Counter(
        name for name in found if name not in ("csrfmiddlewaretoken", "key", "phase", "q")
    )


def test_a_dozen_rules_and_the_line_up_lead_and_every_control_is_there_once(db):
    cast = Cast(FIVE, start=False, mayor=True)
    page = cast.get("Gwen", "host/rules/").text
    form = page[page.index("rules-form") : page.index("Save rules and roles")]
    every = RulesForm(None, cast.game).fields
    assert {name: n for name, n in controls(form).items() if name != "next"} == dict.fromkeys(
        every, 1
    )
    leading = controls(form[: form.index("<details")]).keys() - {"next"}
    assert leading == {*USUAL, "mayor", *(f"role_{role}" for role in FIVE)}


def test_searches_keep_every_change_until_it_is_saved(db):
    cast = Cast(FIVE, start=False)
    sent = fields(cast.get("Gwen", "host/rules/")) | {"post_cap": "90", "role_cop": "1"}
    del sent["hammer"]
    page = as_host(cast, "host/rules/", **sent | {"q": "Self-votes", "search": "yes"})
    assert "self_votes" in [field.name for field, _ in page.context["layout"].found.rules]
    assert "3 changes on this page are not saved yet" in plain(page)
    sent = fields(page) | {"q": "trackers", "search": "yes", "tally_every": "often"}
    page = as_host(cast, "host/rules/", **sent)
    assert "role_tracker" in [field.name for field in page.context["layout"].found.counts]
    assert "Enter a whole number" in plain(page)
    page = as_host(cast, "host/rules/", **fields(page) | {"q": "zebra", "search": "yes"})
    assert "No rule or role has the words “zebra”" in plain(page)
    assert (cast.game.options, fields(page)["tally_every"]) == ({}, ["often"])
    as_host(cast, "host/rules/", **fields(page) | {"tally_every": "7"})
    assert cast.game.options == {"hammer": False, "post_cap": 90, "tally_every": 7}
    assert cast.game.seats == 6
