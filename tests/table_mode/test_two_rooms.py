"""What a room can hear or time depends only on what it knows: the deck, the phase and the flips."""

import random

import pytest

import rules_engine as engine
from games.table_mode import day, dealing, last_shot, line_up, night, wakings
from games.table_mode.models import TableGame
from games.table_mode.ready import ready_line_ups
from games.table_mode.tabletop import Tabletop
from games.table_mode.views.screens import screen
from tests.table_mode.host import NAMES

pytestmark = pytest.mark.thorough

SEATS, WORLDS, NIGHTS = 10, 12, 3
HEIR = {"mafia": 2, "sheriff": 1, "detective": 1}
DECKS = [
    *((id_, ready_line_ups(id_, SEATS)[0].counts, {}) for id_ in engine.rulesets()),
    ("tabletop", HEIR, {}),
    ("tabletop", HEIR, {"flip": "role"}),
    ("tabletop", HEIR, {"flip": "side"}),
    ("classic", {"mafia_don": 1, "mafia_goon": 1, "alien": 1, "lover": 1}, {}),
    ("city", {"mafia": 2, "doctor": 2, "commissar": 1}, {"extra_hand": True}),
    ("city", {"mafia": 1, "doctor": 1}, {"drug_addict": True}),
    ("modern", {"mafia_goon": 2, "watcher": 2}, {"flip": "none"}),
    ("modern", {"mafia_goon": 2, "cop": 2, "universal_backup": 2}, {}),
    ("modern", {"mafia_goon": 2, "inventor": 2}, {"flip": "none"}),
    ("modern", {"mafia_goon": 2, "cop": 1, "insane_cop": 1, "hunter": 1}, {}),
    ("tabletop", {"mafia": 1, "framer": 1, "cop": 1, "cop_enabler": 1, "bus_driver": 1}, {}),
    ("modern", {"mafia_goon": 1, "janitor": 1, "odd_night_doctor": 1, "arsonist": 1}, {}),
    ("modern", {"mafia_goon": 1, "cult_leader": 1, "seer": 1, "activated_bulletproof": 1}, {}),
]


def dealt(ruleset, counts, options, rng):
    game = TableGame(names=NAMES[:SEATS], ruleset=ruleset, counts=counts, options=options)
    table, chosen = Tabletop(game), line_up.check(game)
    assert chosen.faults == []
    while True:
        cards = rng.sample(chosen.deck, len(chosen.deck))
        if not engine.line_up_faults(chosen.rules, cards[:SEATS], *cards[SEATS:]):
            table.place.cards = cards[:SEATS]
            dealing.start_with_cards(table)
            return table


def known(table):
    flips = sorted(str(seat.flip) for seat in table.state.seats if not seat.alive)
    return table.state.phase.title, *flips


def heard_tonight(table, rng):
    """Each screen that the host goes through, with the words to say on it."""
    heard = []
    night.begin(table)
    while table.place.sign or wakings.current(table):
        name, shown = screen(table)
        table.events = []
        if name == "sign":
            heard.append(name)
            day.read_on(table)
            continue
        waking = shown["waking"]
        heard.append((shown["closing"], waking.opening))
        seat, offer = rng.choice(waking.offers) if waking.offers else (None, None)
        able = offer and len(offer.targets) >= offer.picks
        acts = able and (not offer.may_pass or rng.random() < 0.8)
        night.answer_call(table, rng.sample(offer.targets, offer.picks) if acts else (), seat)
    return [*heard, wakings.closing(table)]


def finish_phase(table, rng):
    """Someone with a role is voted out, since theirs are the deaths that could be heard."""
    phase = table.state.phase
    while table.state.phase == phase and not table.state.ending:
        table.events = []
        if table.state.is_waiting:
            last_shot.take(table, [rng.choice(table.state.living)])
        elif phase.kind == "night":
            night.end(table)
        else:
            ballots, state = day.ballots(table), table.state
            standing = [seat for seat in day.candidates(ballots) if seat is not None]
            if standing and not state.tied:
                special = [seat for seat in standing if not state.role(seat).vanilla]
                day.note_hands(table, rng.choice(special or standing), ballots)
            day.close(table)
        if report := table.place.report:
            assert report.eyes != "open" or not report.whisper
        day.read_on(table)


@pytest.mark.parametrize(("ruleset", "counts", "options"), DECKS)
def test_the_room_hears_the_same_night_whoever_holds_or_has_lost_a_role(
    monkeypatch, ruleset, counts, options
):
    nights, compared = {}, 0
    for world in range(WORLDS):
        monkeypatch.setattr(engine, "new_seed", lambda world=world: engine.seed_from(world))
        rng = random.Random(world)
        table = dealt(ruleset, counts, options, rng)
        while not table.state.ending and table.state.phase.number <= NIGHTS:
            if wakings.is_dusk(table):
                public = known(table)
                compared += public in nights and table.state.phase.number > 1
                heard = heard_tonight(table, rng)
                assert nights.setdefault(public, heard) == heard, public
            finish_phase(table, rng)
    assert compared
