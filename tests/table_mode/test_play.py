from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest
from django.db import connection

from games.core.refusals import RepeatedError
from games.table_mode import night
from games.table_mode.saving import save_move
from tests.table_mode.host import NAMES, Host

pytestmark = pytest.mark.django_db

CARDS = ("mafia", "detective", "doctor", "thief", "maniac", "kamikaze", "townsperson")


@pytest.fixture
def host():
    """Tabletop, at the dusk of Night 1."""
    return Host().seat(*CARDS, opening="night")


def to_call(host, title):
    while not (host.screen == "call" and host.response.context["waking"].call.title == title):
        host.press(next(filter(host.form, ("dusk", "read_on", "pass"))))


def to_day(host, **targets):
    host.night(**targets)
    host.press("read_on")


def test_a_form_sent_twice_acts_once(host):
    host.press("dusk")
    form = host.form("pass")
    for status in (200, 409):
        host.send(form.action, form.values | {"do": "pass"})
        assert (host.response.status_code, host.response.context["number"]) == (status, 2)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_taps_that_race_make_one_step(host):
    game, gun = host.table.game, Barrier(4)

    def tap(_):
        gun.wait()
        with suppress(RepeatedError):
            save_move(game.id, game.step, night.begin)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(tap, range(4)))
    assert host.table.game.step == game.step + 1


def test_only_legal_targets_are_offered_or_taken(host):
    to_call(host, "Thief")
    assert "Dan" not in host.offered()
    host.press("choose", status=409, target=3)
    to_call(host, "Doctor")
    assert "Cat" in host.offered()


@pytest.mark.parametrize(("robbed", "sign"), [(6, "Thumb down"), (1, "Thumb up")])
def test_the_detectives_sign_allows_for_the_thief_and_survives_a_reload(host, robbed, sign):
    to_call(host, "Thief")
    host.press("choose", target=robbed)
    to_call(host, "Detective")
    host.press("choose", target=0)
    host.open()
    assert sign in host.text


def test_each_call_begins_by_sending_the_last_role_to_sleep(host):
    to_call(host, "Mafia")
    assert "Thief, close your eyes. Mafia, open your eyes." in host.text


def test_calls_can_be_moved_but_not_an_investigator_before_the_thief(host):
    for _ in range(3):
        host.press("earlier", call="detective:inspect")
    host.press("earlier", status=409, call="detective:inspect")
    assert "Call the Thief before the Detective" in host.text
    assert [call.title for call, _ in host.response.context["calls"]][:2] == ["Thief", "Detective"]


@pytest.mark.parametrize(("flip", "called"), [("none", True), ("role", False)])
def test_a_dead_role_is_called_unless_its_flip_showed_it(flip, called):
    host = Host().seat(*CARDS, opening="night", flip=flip)
    to_day(host, mafia="Cat")
    host.open("vote/")
    host.press("close")
    host.press("read_on")
    assert ("Doctor" in host.text) == called
    if called:
        to_call(host, "Doctor")
        assert "Nobody will wake" in host.text


def test_dawn_keeps_the_reasons_apart_from_the_announcement(host):
    host.night(mafia="Gus", doctor="Gus", maniac="Bob")
    report = host.response.context["report"]
    assert "Nobody died in the night." in report.announce
    assert "Gus" not in str(report.announce)
    assert "Gus was saved by Cat." in report.why
    assert "Bob was muted" in report.whisper[0]


def test_the_board_shows_what_the_night_left_and_the_muted_have_no_hand(host):
    to_day(host, mafia="Gus", doctor="Cat", maniac="Bob", thief="Fay")
    rows = {row.name: row for row in host.response.context["board"]}
    marks = [rows[name].secrets for name in ("Bob", "Cat", "Fay")]
    assert marks == [("muted",), ("protected",), ("robbed",)]
    assert not rows["Gus"].alive
    host.open("vote/0/")
    assert host.form("hands_done").choices["voter"] == ["0", "2", "3", "4", "5"]


def test_a_majority_of_hands_waits_for_the_end_of_the_count(host):
    to_day(host)
    host.hands("Gus", "Ann", "Bob", "Cat", "Dan", "Eve")
    host.hands("Fay", "Bob", "Cat", "Dan", "Eve", "Gus")
    assert len(host.table.state.living) == 7
    host.press("close")
    assert "Fay 5 (Bob, Cat, Dan, Eve and Gus); Gus 1 (Ann)" in host.text
    assert "Fay is dead." in host.text
    said = " ".join(host.response.context["report"].announce)
    assert "Final votes: Fay 5, Gus 1." in said
    assert "Bob" not in said


def test_undo_brings_back_the_dead_and_the_hands_and_erases_no_step(host):
    to_day(host)
    host.hands("Ann", "Bob", "Cat", "Dan", "Eve")
    before, steps = host.table, host.table.game.steps.count()
    host.press("close")
    assert host.table.state.ending
    host.press("undo")
    assert (host.table.state, host.table.place) == (before.state, before.place)
    assert host.table.game.steps.count() == steps + 2
    host.open("timeline/")
    assert "Ann is dead" not in host.text


def test_undo_goes_all_the_way_back_to_the_line_up(host):
    to_day(host, mafia="Gus", detective="Ann")
    while host.form("undo"):
        host.press("undo")
    assert host.screen == "line_up"


def test_a_bomb_drops_the_hands_of_and_for_its_dead(host):
    to_day(host)
    host.hands("Gus", "Ann")
    host.hands("Bob", "Fay", "Cat")
    host.open("use/bomb/?seat=5")
    host.press("use", target=6)
    assert host.table.place.hands == {2: 1}


def test_the_lover_is_told_at_once_and_the_last_to_die_breaks_a_tie():
    host = Host("classic").seat("mafia_don", "lover", *["innocent"] * 5)
    host.press("dusk")
    host.press("choose", target=2)
    assert "Bob and Cat are now lovers." in host.text
    host.press("read_on")
    host.press("choose", target=6)
    host.press("dawn")
    host.press("read_on")
    host.hands("Dan", "Ann")
    host.hands("Eve", "Bob")
    host.press("close")
    host.press("read_on")
    assert "Wake Gus" in host.text
    host.press("break_tie", target=4)
    assert "Eve is dead" in host.text


def test_a_commissar_who_has_shot_cannot_also_check():
    host = Host("city", 5).seat(
        "mafia", "commissar", *["citizen"] * 3, opening="night", commissar="shoots"
    )
    to_call(host, "Commissar")
    host.press("choose", target=0)
    assert not host.form("choose")
    host.press("pass")
    host.press("read_on")
    host.press("dawn")
    assert "Ann is dead." in host.text


def test_investigators_who_can_see_each_other_are_answered_after_the_last_call():
    host = Host("modern").seat("mafia_watcher", "tracker", *["vanilla_town"] * 5, opening="night")
    host.press("dusk")
    for _ in range(3):
        host.press("choose", target=6 if "Tracker," not in host.text else 0)
    assert "Here is your answer" in host.text
    assert host.response.context["signs"]


@pytest.mark.parametrize(("sender", "dies"), [(0, False), (1, True)])
def test_a_gang_must_name_its_killer_where_a_thief_could_stop_one(sender, dies):
    host = Host().seat("mafia", "mafia", "thief", *["townsperson"] * 4, opening="night")
    to_call(host, "Thief")
    host.press("choose", target=0)
    assert host.text.index("Who carries it out") < host.text.index("Tap the player")
    host.press("choose", status=409, target=6)
    host.press("choose", status=409, target=6, sender=2)
    assert "Tap who carries it out" in host.text
    host.press("choose", target=6, sender=sender)
    host.press("dawn")
    assert ("Gus is dead" in host.text) == dies


def test_no_killer_is_needed_for_a_pass_or_where_nothing_blocks():
    host = Host().seat("mafia", "mafia", "thief", *["townsperson"] * 4, opening="night")
    host.night()
    assert "Nobody died" in host.text
    host = Host(name="Other").seat("mafia", "mafia", *["townsperson"] * 5, opening="night")
    host.night(mafia="Gus")
    assert "Gus is dead" in host.text


def test_every_living_player_keeps_a_tile_whoever_chooses(host):
    for title in ("Thief", "Mafia", "Doctor", "Detective"):
        to_call(host, title)
        assert f"they choose {' '.join(NAMES[:7])}" in host.text
    assert "Bob" not in host.offered()
    host.press("pass")
    host.press("read_on")
    host.press("dawn")
    host.press("read_on")
    host.open("use/bomb/?seat=5")
    assert f"they choose {' '.join(NAMES[:7])}" in host.text
    assert "5" not in host.form("use").choices["target"]


def test_private_news_stands_unfolded_before_the_words_that_wake_the_town(host):
    host.night(maniac="Bob")
    before_waking = host.page.partition('class="stage"')[2].partition("Morning has come")[0]
    assert "Bob was muted" in before_waking
    assert "<details" not in before_waking


def woken_tonight(host):
    host.press("dusk")
    woken = []
    while host.screen == "call":
        woken.append(host.response.context["waking"])
        host.press("pass")
    return woken


def test_night_0_wakes_only_the_gangs_after_a_deal_on_the_phone():
    host = Host(seats=13)
    host.press("deal", **{"count-mafia_boss": 1})
    while host.screen != "dusk":
        host.press(next(filter(host.form, ("card", "pass_phone"))))
    assert [waking.call.title for waking in woken_tonight(host)] == ["Mafia", "Yakuza"]
    for button in ("dawn", "read_on", "close"):
        host.press(button)
    assert "Detective" in [waking.call.title for waking in woken_tonight(host)]


def test_night_0_wakes_nobody_twice_after_real_cards():
    host = Host().seat("mafia", "mafia_boss", "detective", *["townsperson"] * 4)
    assert [waking.seats for waking in woken_tonight(host)] == [(0, 1), (2,)]


def test_the_undo_sheet_names_the_choice_that_it_takes_back():
    host = Host().seat("mafia", "mafia", "thief", "kamikaze", *["townsperson"] * 3, opening="night")
    to_call(host, "Mafia")
    assert "Calling the Thief: pass" in host.text
    host.press("choose", target=6, sender=1)
    assert "Calling the Mafia: Gus, carried out by Bob" in host.text
    host.press("dawn")
    host.press("read_on")
    host.open("use/bomb/?seat=3")
    host.press("use", target=0)
    assert host.response.context["last_step"].endswith(": Dan chose Ann")
    host.press("read_on")
    host.hands("Bob", "Cat", "Eve", "Fay")
    host.press("close")
    assert "Closing the vote: Bob 3" in host.text


def test_a_player_who_leaves_by_day_is_removed_and_undo_brings_them_back(host):
    to_day(host)
    living = host.table.state.living
    host.open("timeline/")
    assert f"{len(living)} of 7 alive" in host.text
    form = host.form("remove")
    host.send(form.action, form.values | {"do": "remove", "seat": 2})
    assert "Cat is removed from the game by the host" in host.text
    assert host.table.state.seats[2].may_win
    assert 2 not in host.table.state.living
    host.press("undo")
    assert host.table.state.living == living


def test_an_heir_is_told_in_the_dark_and_the_role_is_still_called_once():
    host = Host().seat("mafia", "sheriff", "detective", *["townsperson"] * 4, opening="day")
    host.hands("Bob", "Ann", "Cat", "Dan", "Eve")
    host.press("close")
    assert "tell in private" not in host.text
    host.press("read_on")
    host.press("dusk")
    assert "The sign for Cat Wake them with a touch" in host.text
    to_call(host, "Sheriff")
    assert "Sheriff, open your eyes. " in host.text
    assert host.response.context["waking"].seats == (2,)
    assert host.response.context["total"] == 3


def test_a_vote_closes_with_no_hands_only_if_the_host_says_that_there_were_none(host):
    to_day(host)
    host.open("vote/")
    assert "The count is done" not in host.text
    host.send(host.url, {"do": "close", "step": host.table.game.step})
    assert "the vote is still open" in host.text
    assert str(host.table.state.phase) == "day 1"
    host.open("vote/")
    host.press("close")
    assert str(host.table.state.phase) == "night 2"
