"""From a pasted list to a setup and a game."""

import pytest

from games.models import Game
from games.play.signups import signups
from games.workshop.checking import check
from games.workshop.models import SavedSetup
from rules_engine.rules.setup import Setup
from tests.games.entering import as_host, open_game, told
from tests.support.cast import NAMES, client_for, plain
from tests.workshop.bench import fields

pytestmark = pytest.mark.django_db

POST = """[b]Harbour Mafia[/b]
1. Town Neopolitan
2. Town Sledgehammer
3. 2x Vanilla Townie
4. Mafia Goon"""


class Paster:
    def __init__(self, url="/workshop/paste/"):
        self.client, self.url = client_for("Gwen"), url
        self.page = self.client.get(url)

    def send(self, **changes):
        reply = self.client.post(self.url, fields(self.page) | changes)
        if reply.status_code != 302:
            self.page = reply
        return reply

    def answers(self, **by_last_word):
        asked = self.page.context["form"].asked
        return {each.answer.name: by_last_word[each.entry.name.split()[-1]] for each in asked}

    def read(self, post=POST):
        self.send(text=post)
        return self.answers(Neopolitan="neapolitan", Sledgehammer="ruled town")


def test_nothing_is_saved_until_each_line_is_shown_and_answered():
    gwen = Paster()
    assert "Nothing is saved yet" in plain(gwen.send(text="Goon\n4x VT", save="draft"))
    answers = gwen.read()
    assert "Choose one of these" in plain(gwen.send(save="draft"))
    assert "Nothing is saved yet" in plain(
        gwen.send(**answers, text=f"{POST}\n5. Cop", save="draft")
    )
    assert not SavedSetup.objects.exists()
    for _ in range(2):
        assert gwen.send(save="draft").status_code == 302
    saved = SavedSetup.objects.get()
    assert (saved.name, saved.seats, saved.secret) == ("Harbour Mafia", 6, True)


def test_a_list_goes_on_to_be_hosted():
    gwen = Paster("/workshop/paste/?host")
    form = gwen.client.get(gwen.send(**gwen.read(), save="host").url)
    gwen.client.post("/host/new/", fields(form))
    game = Game.objects.get()
    assert (game.title, game.seats, game.setup_name) == ("Harbour Mafia", 5, "Secret setup")


@pytest.mark.parametrize(
    ("line", "answer", "side"),
    [
        ("Mafia Sledgehammer", "ruled mafia", "Mafia"),
        ("Mafia B Sledgehammer", "ruled mafia_b", "Mafia B"),
        ("Sledgehammer", "ruled third party", "Sledgehammer"),
        ("Serial Killer Sledgehammer", "ruled serial_killer", "Serial Killer"),
        ("Кувалда <b Sledgehammer", "ruled town", "Town"),
    ],
)
def test_a_role_that_the_host_rules_has_its_side_and_the_hosts_words(line, answer, side):
    gwen = Paster()
    gwen.send(text=f"7x Townie\nGoon\n{line}")
    (asked,) = gwen.page.context["form"].asked
    page = gwen.send(**{asked.answer.name: answer, asked.card_text.name: "Break a door."})
    form = page.context["form"]
    assert (form.verdict.seats, form.rows[-1].card.side) == (9, side)
    assert "Break a door." in " ".join(form.rows[-1].card.powers)
    assert "<b S" not in page.text


def test_a_list_that_cannot_be_played_says_why_and_can_be_a_draft():
    gwen = Paster()
    gwen.send(text="Cop\n4x Townie")
    assert "has no mafia" in plain(gwen.send(save="host"))
    assert gwen.send(save="draft").url == SavedSetup.objects.get(seats=None).get_absolute_url()
    assert "a game has at most 100" in plain(gwen.send(text="Goon\n9999x Townie"))
    assert "no line with words" in plain(gwen.send(text="---"))


def test_a_game_with_no_setup_takes_a_pasted_one_and_is_played():
    cast = open_game("no setup", "5 to 9", joined=6, day_hours="72")
    gwen = Paster(f"{cast.url}setup/paste/")
    assert "6 players have joined" in plain(gwen.send(**gwen.read(), save="game"))
    assert not SavedSetup.objects.exists()
    signups.leave(cast.move(NAMES[5]))
    assert gwen.send(save="game").url == f"{cast.url}host/"
    assert "The setup has arrived. Its list of roles is secret." in told("Ann")
    assert "Sledgehammer" not in cast.text("Ann") + cast.text("Ann", "rules/")
    as_host(cast, "host/start/")
    assert cast.state.house.day_hours == 72
    cards = [cast.text(name, "role/") for name in NAMES[:5]]
    assert sum("rules on each use" in card for card in cards) == 1


def test_a_draft_of_thirteen_pairs_is_checked_and_a_larger_one_is_refused():
    town = ["cop", "doctor", "tracker", "watcher", "vigilante", "roleblocker", "jailkeeper"]
    town += ["gunsmith", "follower", "voyeur", "neapolitan"]
    pairs = [[[f"1-shot {role}"], [f"2-shot {role}"]] for role in town]
    pairs += [[["goon"], [f"mafia {role}"]] for role in ("role cop", "doctor")]
    rolls = [{"one_of": pair} for pair in pairs]
    assert check(Setup(name="Draft", ruleset="modern", rolls=rolls)).seats == 13
    (fault,) = check(Setup(name="Draft", ruleset="modern", rolls=rolls * 7)).faults
    assert "over 20,000 outcomes" in fault
