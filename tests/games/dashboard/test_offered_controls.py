"""A host is offered no link or button that their rights do not reach."""

import re
from html.parser import HTMLParser

import pytest
from django.contrib.messages import get_messages

from games.play.clock import clock
from games.play.hosts import cohosts
from games.play.seats import seating
from tests.games.entering import FIVE
from tests.support.cast import NAMES, Cast, client_for, plain, user
from tests.support.row_ids import undone

NO_RIGHT = re.compile(r"Only (the|a|its) [\w' ]*host|You are playing, so")
RIGHTS = {"clock": (True, False), "secrets": (False, True), "neither": (False, False)}


class Controls(HTMLParser):
    """A page's links, and what each of its buttons sends once the empty boxes are filled."""

    def __init__(self, url, page):
        super().__init__()
        self.url, self.links, self.presses, self.select = url, [], [], ""
        self.action, self.fields = url, {}
        self.feed(page.partition('class="game-main')[2].partition("<aside")[0])

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        name, kind = has.get("name"), has.get("type")
        if tag == "a":
            self.links.append(has["href"].partition("#")[0])
        elif tag == "form":
            self.action, self.fields = has.get("action", "").partition("#")[0] or self.url, {}
        elif tag in ("input", "textarea") and (
            kind not in ("radio", "checkbox") or "checked" in has
        ):
            self.fields[name] = has.get("value") or ("" if kind == "hidden" else "30 h")
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in has or not self.fields.get(self.select)):
            self.fields[self.select] = has["value"]
        elif tag == "button" and "form" not in has:
            own = {name: has.get("value", "")} if name else {}
            action = has.get("formaction", self.action).partition("#")[0]
            self.presses.append((action, self.fields | own | {"confirmed": "yes"}))


def refusals(cast, name):
    browser, waiting, seen = client_for(name), [f"{cast.url}host/"], set()

    def is_new(*key):
        shape = re.sub(r"\d+", "", str(key))
        return shape not in seen and not seen.add(shape)

    while waiting:
        page = browser.get(url := waiting.pop(), follow=True)
        if page.status_code != 200:
            yield url
            continue
        controls = Controls(url, page.text)
        waiting += [a for a in controls.links if a.startswith(f"{cast.url}host") and is_new(a)]
        for action, fields in controls.presses:
            if is_new(action, [fields.get(key) for key in ("form", "do", "act", "check")]):
                with undone():
                    reply = browser.post(action, fields)
                said = " ".join([plain(reply), *map(str, get_messages(reply.wsgi_request))])
                browser.cookies.pop("messages", None)
                if reply.status_code == 404 or NO_RIGHT.search(said):
                    yield f"{action} {fields}"


def stages(cast):
    cast.fill()
    yield "sign-ups"
    cast.start()
    seating.ask_to_leave(cast.move("Bob"), confirmed=True)
    seating.join_backups(cast.move("Yan"))
    yield "day"
    clock.pause(cast.move("Gwen"))
    yield "paused"


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.parametrize("kind", [*RIGHTS, "playing host"])
def test_every_control_in_the_panel_is_one_that_its_host_may_use(db, settings, kind):
    settings.RATE_LIMITS = dict.fromkeys(settings.RATE_LIMITS, ())
    if kind in RIGHTS:
        cast, name = Cast(FIVE, start=False), user("Zed").username
        runs_clock, sees_secrets = RIGHTS[kind]
        cohosts.invite(cast.move("Gwen"), name, runs_clock=runs_clock, sees_secrets=sees_secrets)
        cohosts.accept(cast.move(name))
    else:
        cast, name = Cast(FIVE, names=["Gwen", *NAMES[1:]], start=False, leaderless=True), "Gwen"
    assert [(stage, found) for stage in stages(cast) for found in refusals(cast, name)] == []


def test_a_cohost_who_runs_the_clock_sets_lengths_before_the_start(db):
    cast = Cast(FIVE, start=False)
    cohosts.invite(cast.move("Gwen"), user("Zed").username, runs_clock=True, sees_secrets=False)
    cohosts.accept(cast.move("Zed"))
    cast.fill()
    cast.send("Zed", "host/clock/", form="length", phase_name="day 2", length="72 h")
    assert cast.game.options == {"extra_hours": {"day 2": 24}}
    assert "Day 2 will last 72 hours." in cast.text(None)
    assert not cast.game.hosts.get(user=user("Zed")).sees_secrets
