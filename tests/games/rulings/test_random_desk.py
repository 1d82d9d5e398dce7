"""A host fills in the desk's forms at random while a game is played, and the rows keep up."""

import random
import re
from contextlib import suppress

import pytest
from django import forms

from games.core.refusals import RefusedError
from games.pages.rulings.acts import ACTS
from games.play.clock import night
from games.play.rulings.answers import answer_order, queue
from games.play.rulings.undo import undo
from games.table import Table
from rules_engine.game.state import Deed
from tests.games.random_play import seated, take_a_turn
from tests.games.ruling import DESK, hold_dusk
from tests.support.cast import client_for
from tests.support.theme import Themed

pytestmark = pytest.mark.thorough

GAMES = {
    "classic-8": {"endings": "host"},
    "city-7": {"mayor": True, "tie": "runoff", "endings": "host"},
    "ghosts-6": {"endings": "host"},
    "cop9": {"last_words": True},
}
WILD = ["mafia_roleblocker", "mafia_goon", "witch", "witch", "fool", *["hunter"] * 3, "pickpocket"]
THEMED = [{"opening": "night"}, {"rounds": True, "opening": "day"}]
TURNS = 6


def fill(field, rng):
    if isinstance(field, forms.ChoiceField):
        listed = (each[1] if isinstance(each[1], list) else [each] for each in field.choices)
        return rng.choice([value for group in listed for value, _ in group if value] or [""])
    if isinstance(field, forms.BooleanField):
        return rng.choice(["on", ""])
    if isinstance(field, forms.IntegerField):
        return rng.randint(-1, 3)
    return "2 h" if field.required else ""


def try_act(host, cast, name, rng):
    url = f"{cast.url}{DESK}{name}/"
    if (page := host.get(url)).status_code == 302:
        return
    fields = {name: fill(field, rng) for name, field in page.context["form"].fields.items()}
    fields["phase"] = cast.game.turn
    reply = host.post(url, fields)
    if token := re.search(r'name="agreed" value="(\w+)"', reply.content.decode()):
        assert host.post(url, fields | {"agreed": token[1]}).status_code == 302
    assert b"a fault in the site" not in reply.content


def require_rows_to_match(cast):
    game, state = cast.game, cast.state
    assert not game.paused_at
    assert [p.alive for p in game.players.all()] == [seat.alive for seat in state.seats]
    if game.running:
        assert str(game.phase) == state.phase.title
        assert game.deadlines.filter(clock="phase").count() == 1
        assert game.result_held or state.dusk is None or state.wait
        assert not game.result_held or state.dusk is not None or state.phase.has_orders


@pytest.mark.parametrize("slug", GAMES)
def test_whatever_the_host_rules_the_game_goes_on_and_can_be_told(db, slug):
    cast = seated(slug, GAMES[slug])
    hold_dusk(cast)
    night.plan_hold(cast.move("Gwen"), "every", 2)
    rule_at_random(cast, random.Random(slug))


@pytest.mark.parametrize("house", THEMED, ids=lambda house: next(iter(house)))
def test_so_does_a_game_of_hunters_items_and_ruled_powers(db, house):
    rule_at_random(Themed(WILD, endings="host", **house), random.Random(str(house)))


def answer_orders(cast, rng):
    for queued in queue(Table(cast.game)):
        deeds = [Deed(kind, rng.choice(cast.state.living)) for kind in queued.deeds]
        with suppress(RefusedError):
            some = tuple(rng.sample(deeds, min(1, len(deeds))))
            answer_order(cast.move("Gwen"), queued.name, queued.seen, "So be it", some)


def rule_at_random(cast, rng):
    host = client_for("Gwen")
    acts = [name for name in ACTS if name not in ("declare", "endings", "dusk")] + ["effect"] * 3
    for _ in range(TURNS):
        for name in cast.names:
            with suppress(RefusedError):
                take_a_turn(cast, name, rng)
        for name in rng.sample(acts, 4):
            try_act(host, cast, name, rng)
            require_rows_to_match(cast)
        answer_orders(cast, rng)
        for path in (DESK, "host/", "host/orders/"):
            assert host.get(cast.url + path, follow=True).status_code == 200
        if cast.game.finished:
            break
        with suppress(RefusedError):
            undo(cast.move("Gwen"), 2) if rng.random() < 0.2 else cast.reach_deadline()
        require_rows_to_match(cast)
    try_act(host, cast, "declare", rng)
    assert cast.game.log.filter(command__type="Ruling").exists()
    for path in ("", "story/", "votes/", "host-log/", "export.json", "export.html", "fair/"):
        page = cast.get(None, path)
        assert (page.status_code, bool(page.getvalue())) == (200, True)
