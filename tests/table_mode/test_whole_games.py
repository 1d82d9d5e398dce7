import random

import pytest

import rules_engine as engine
from games.table_mode import line_up
from games.table_mode.models import TableGame
from games.table_mode.ready import ready_line_ups
from tests.table_mode.host import NAMES, Host

pytestmark = [pytest.mark.django_db, pytest.mark.thorough, pytest.mark.before_release]

NEXT = ("card", "pass_phone", "dusk", "read_on", "dawn", "close", "pass")
GAMES = [*((ruleset, 8, {}) for ruleset in engine.rulesets())]
ODD_GAMES = [
    ("tabletop", 17, {}),
    ("classic", 12, {"count-lover": 1, "count-terrorist": 1, "count-fishing_brother": 2}),
    ("city", 9, {"mayor": "on", "tie": "runoff", "last_words": "on", "name_in_blood": "on"}),
    ("city", 8, {"commissar": "shoots", "extra_hand": "on", "blind_mafia": "on"}),
    ("city", 6, {"drug_addict": "on", "count-mafia": 1}),
    ("modern", 10, {"count-mafia_watcher": 1, "count-innocent_child": 1, "count-voyeur": 1}),
    ("ghosts", 8, {"count-tabletop.detective": 1, "count-classic.lover": 1}),
]


def take_a_turn(host, rng):
    def pick(button):
        choices = host.form(button).choices
        host.press(button, **{name: rng.choice(values) for name, values in choices.items()})

    if button := next(filter(host.form, ("choose", "break_tie", "use")), None):
        pick(button)
    elif (abilities := host.links("/use/")) and (host.screen != "day" or rng.random() < 0.2):
        host.open(rng.choice(abilities))
    elif host.screen == "day" and host.links("/vote/"):
        host.open("vote/")
        for _ in range(2):
            host.open(rng.choice(host.links("/vote/")))
            voters = host.form("hands_done").choices["voter"]
            host.press("hands_done", voter=[seat for seat in voters if rng.random() < 0.6])
        host.press("close")
    else:
        host.press(next(filter(host.form, NEXT)))


@pytest.mark.parametrize(
    ("ruleset", "seats", "changes"),
    GAMES + ODD_GAMES,
)
def test_every_ruleset_is_played_to_its_end_by_its_forms(monkeypatch, ruleset, seats, changes):
    monkeypatch.setattr(engine, "new_seed", lambda: engine.seed_from(f"{ruleset} {seats}"))
    rng, host = random.Random(seats), Host(ruleset, seats)
    host.press("deal", **changes)
    assert host.screen == "deal", host.response.context["line_up"].faults
    for _ in range(600):
        if host.screen == "end":
            break
        take_a_turn(host, rng)
    table = host.table
    verdict = table.narrator.verdict(table.state.ending)
    assert verdict in host.text
    for path in ("timeline/", "/table/"):
        host.open(path)
        assert verdict in host.text


@pytest.mark.parametrize("ruleset", engine.rulesets())
def test_every_table_size_has_a_ready_line_up_that_is_legal(ruleset):
    for seats in range(5, 31):
        if engine.rulesets()[ruleset].options.even_players and seats % 2:
            continue
        for ready in ready_line_ups(ruleset, seats):
            game = TableGame(
                names=NAMES[:seats], ruleset=ruleset, counts=ready.counts, options=ready.options
            )
            assert line_up.check(game).faults == [], ready.name
