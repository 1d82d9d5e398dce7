import pytest
from django.test import Client

from games.table_mode.models import TableGame
from mafiasite.accounts.models import User
from tests.table_mode.host import NAMES, Forms, Host

pytestmark = pytest.mark.django_db


def test_names_are_remembered_even_after_the_game_is_deleted():
    host = Host("city", 5)
    host.send(host.url + "delete/", {})
    assert not TableGame.objects.exists()
    assert "\n".join(NAMES[:5]) in host.page
    assert Forms(host.page).found[-1].values["ruleset"] == ["city"]


def test_a_double_tap_opens_one_table():
    host = Host()
    host.open("/table/")
    sent = Forms(host.page).found[-1].values | {"names": "A1 B2 C3 D4 E5"}
    host.send("/table/", sent)
    host.send("/table/", sent)
    assert TableGame.objects.count() == 2


def test_new_names_get_a_line_up_of_their_size():
    host = Host(seats=5)
    host.open("names/")
    form = Forms(host.page).found[-1]
    host.send(form.action, form.values | {"names": "\n".join(NAMES[:13])})
    assert host.table.game.counts["yakuza"] == 1


def test_an_illegal_line_up_lists_every_fault_and_keeps_what_was_entered():
    host = Host()
    entered = {"count-mafia_boss": 2, "count-yakuza": 1, "count-classic.fishing_brother": 1}
    host.press("deal", **entered, ghosts_vote="on", half_voice="on")
    for fault in ("only one Mafia Boss, not 2", "Fishing Brother (Classic) needs exactly 2"):
        assert fault in host.text
    assert "8 roles for 7 cards" in host.text
    assert '"Ghosts" cannot be played with "Half-voice"' in host.text
    host.open()
    kept = host.form("deal").values
    assert (kept["count-mafia_boss"], kept["half_voice"]) == (["2"], ["on"])


@pytest.mark.parametrize("rule", ["flip", "lesser_roles_from_night"])
def test_a_house_rule_that_does_not_exist_is_explained(rule):
    host = Host()
    host.press("deal", **{rule: "sometimes"})
    assert host.screen == "line_up"
    assert "sometimes" in host.text


def test_real_cards_must_match_the_line_up():
    host = Host(seats=5)
    host.press("real_cards")
    cards = ["mafia", "doctor", "doctor", "townsperson", "townsperson"]
    host.press("start", status=409, card=cards)
    assert "Doctor: 2 entered, but the line-up has 1." in host.text
    assert "Detective: 0 entered" in host.text
    assert host.form("start").values["card"] == cards


def test_the_real_card_left_over_is_the_unseen_one():
    host = Host("city", 6)
    host.press("real_cards", extra_hand="on")
    host.press("start", card=["mafia", "mafia", "doctor", "courtesan", "citizen", "citizen"])
    assert host.table.state.unseen == "commissar"


def test_a_card_is_shown_only_by_a_tap_and_never_once_it_is_passed_on():
    host = Host()
    host.press("deal")
    first = host.form("card")
    host.press("card")
    assert "How you win" in host.text
    assert "no-store" in host.response["Cache-Control"]
    host.press("pass_phone")
    host.send(first.action, first.values | {"do": "card"})
    assert "How you win" not in host.text
    for path in ("", "board/", "timeline/"):
        host.open(path)
        assert "Pass the phone to Bob" in host.text


def test_playing_again_keeps_the_names_and_the_line_up():
    host = Host()
    host.seat("mafia", "judge", *["townsperson"] * 5, flip="role")
    host.open("timeline/")
    host.press("draw")
    host.send(host.url + "again/", {})
    host.send(host.url + "again/", {})
    new, old = TableGame.objects.all()
    assert (new.names, new.counts, new.options) == (old.names, old.counts, old.options)
    assert host.screen == "line_up"


def test_a_table_game_exists_only_for_its_host():
    host, admin = Host(), Client()
    admin.force_login(User.objects.create_superuser("Root", password="x"))
    for client in (admin, Client()):
        for path in ("", "names/", "again/", "delete/", "board/", "timeline/", "vote/", "vote/0/"):
            assert client.get(host.url + path).status_code == 404
            assert client.post(host.url + path).status_code == 404
    for path in ("/", "/table/", "/admin/"):
        page = admin.get(path).content.decode()
        assert host.url not in page
        assert "/admin/table_mode/" not in page


def test_the_line_up_says_what_each_role_can_do():
    text = Host("ghosts", 8).text
    assert "In each round you must attack one player. You have no vote while you live." in text
    assert "If your brother dies that night, you attack the player you marked." in text
    assert "Its sender carries it out" not in text


def test_pasted_names_are_shown_back_and_then_seated_as_they_were_mended():
    host = Host()
    host.open("/table/")
    pasted = "Friday at Sam's\n1. Ann (she/her)\n2. 4096\n3. 007\n4. Bob [SE]\n5. Tom, Jr"
    host.send("/table/", Forms(host.page).found[-1].values | {"names": pasted, "check": "yes"})
    assert TableGame.objects.count() == 1
    assert "\nAnn (she/her)\n4096\n007\nBob [SE]\nTom\nJr</textarea>" in host.page
    host.open(host.response.redirect_chain[-1][0])
    assert "Check these 6 names" in host.text
    assert "add the name above. Friday at Sam's" in host.text
    mended = ["Ann (she/her)", "4096", "007", "Bob [SE]", "Tom, Jr"]
    host.send("/table/", Forms(host.page).found[-1].values | {"names": "\r\n".join(mended)})
    assert TableGame.objects.first().names == mended

    # Names that were checked once are not read afresh.
    host.open("/table/")
    again = {"names": "\n".join(mended), "ruleset": "city", "check": "yes"}
    host.send("/table/", Forms(host.page).found[-1].values | again)
    assert (host.screen, TableGame.objects.first().names) == ("line_up", mended)


def test_names_sent_again_after_back_or_with_a_typo_mended_open_no_second_table():
    host = Host()
    host.send(host.url + "delete/", {})
    sent = Forms(host.page).found[-1].values
    for names in ("A, B, C, D, Ee", "A, B, C, D, E"):
        host.send("/table/", sent | {"names": names})
    host.open("/table/")
    host.send("/table/", Forms(host.page).found[-1].values | {"names": "A, B, C, D, E"})
    assert TableGame.objects.get().names == list("ABCDE")
    host.press("deal")
    host.send("/table/", sent | {"names": "V, W, X, Y, Z"})
    assert [game.names[0] for game in TableGame.objects.all()] == ["V", "A"]


def test_a_second_tap_on_delete_ends_at_the_list_of_games():
    host = Host("city", 5)
    path = host.url + "delete/"
    sent = Forms(host.client.get(path).text).found[-1].values
    assert [host.client.post(path, sent).url for _ in range(2)] == ["/table/", "/table/"]
    assert not TableGame.objects.exists()
