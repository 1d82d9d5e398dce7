"""What a host brings into a running game, and the holds that come with a power that they rule."""

from unittest import mock

import pytest

from games.inbox.models import Note
from games.play.orders import advance
from games.play.rulings import desk, repairs
from games.play.rulings.answers import answer_order, queue
from games.play.rulings.undo import undo
from games.play.start.redeal import redeal
from games.table import Table
from rules_engine import Deal, Dealer, Ruling
from rules_engine.advance.plans import Choice
from rules_engine.game.state import Deed
from tests.games.repairing import agree, seat_page
from tests.games.ruling import confirm, inbox, send
from tests.support.cast import TOWN, Cast
from tests.support.theme import ROLES, Themed

pytestmark = pytest.mark.django_db

PLAIN = ["mafia_goon", *[TOWN] * 7]
SIDES = ["cult", "werewolf", "serial_killer", "jester", "survivor", "lyncher"]


def hammer(cast, name):
    cast.vote(name, *[voter for voter in cast.names if voter != name][:5])


def test_a_round_that_a_hammer_ends_waits_for_the_ruling():
    cast = Themed(rounds=True, opening="day", dying_act=False)
    cast.use("Bob", "Curse", "Eve", text="Newt")
    cast.act("Ann", "block", "Bob")
    assert "it is blocked" in cast.text("Gwen", "host/orders/").lower()
    hammer(cast, "Ann")
    assert cast.game.result_held
    # The blocker is out before the orders are carried out.
    assert "Waits for you" in cast.text("Gwen", "host/orders/")
    assert "Still waiting for your ruling: 1." in " ".join(inbox("Gwen"))
    assert cast.dead == []


def test_a_redeal_keeps_the_hold_on_rounds():
    cast = Themed(rounds=True, opening="day")
    with mock.patch.object(Dealer, "deal", return_value=Deal(ROLES, [])):
        redeal(cast.move("Gwen"), "Again")
    hammer(cast, "Hal")
    assert cast.game.result_held


@pytest.mark.parametrize("rounds", [False, True])
def test_a_role_kept_in_reserve_can_be_given_and_starts_the_holds(rounds):
    cast = Themed(PLAIN, opening="day", rounds=rounds)
    rules = cast.text(None, "rules/")
    assert '<option value="witch">Witch' in cast.get("Gwen", seat_page(cast, "Bob")).text
    asked = agree(cast, seat_page(cast, "Bob"), **{"do": "role", "role-role": "witch"})
    assert "every dawn is held" in asked
    assert "Witch" not in rules + cast.text(None, "rules/")
    hammer(cast, "Hal")
    if not rounds:
        cast.use("Bob", "Curse", "Eve", text="Newt")
        cast.reach_deadline()
        assert "You rule on Bob's order (Curse)" in cast.text("Gwen", "host/")
    assert cast.game.result_held


def test_a_free_text_order_that_no_night_would_wait_for_is_not_on_offer():
    assert 'value="by_hand"' not in Cast().get("Gwen", "host/rulings/give/").text


@pytest.mark.parametrize("side", SIDES)
def test_a_player_is_moved_to_a_side_that_the_game_lacked_and_only_they_can_tell(side):
    cast = Cast(PLAIN, opening="day", kill_mandatory=False, unsent="none")
    pages = [(who, path) for who in ("Ann", "Cat", None) for path in ("rules/", "")]
    pages += [("Ann", "role/"), ("Cat", "role/")]
    before = [cast.text(*page) for page in pages]
    assert f'<option value="{side}">' in cast.get("Gwen", "host/rulings/move/").text
    confirm(cast, "move", seat=1, side=side)
    assert [cast.text(*page) for page in pages] == before
    name = cast.state.rules.sides[side].name
    assert f"now play for the {name}" in cast.text("Bob", "role/")
    cast.reach_deadline()
    cast.reach_deadline()
    hammer(cast, "Bob")
    assert name in cast.posts()[-1].source
    repairs.modkill(cast.move("Gwen"), 0)
    assert name in cast.text(None, "story/")
    assert (1 in cast.state.ending.winners) == (side == "jester")


def test_a_cult_made_in_play_has_a_chat_until_an_undo_and_can_win():
    cast = Cast(PLAIN, opening="night", kill_mandatory=False, unsent="none")
    for seat in (1, 2):
        assert "It waits for" in send(cast, "move", seat=seat, side="cult")
    assert "Cult" not in cast.text("Bob")
    cast.reach_deadline()
    assert cast.get("Bob", "rooms/team-cult/").status_code == 200
    assert cast.get("Ann", "rooms/team-cult/").status_code == 404
    undo(cast.move("Gwen"), 1)
    assert cast.get("Bob", "rooms/team-cult/").status_code == 404
    cast.reach_deadline()
    for seat in (0, 3, 4, 5):
        repairs.modkill(cast.move("Gwen"), seat)
    assert cast.state.ending.winners == (1, 2)


def test_an_advance_kill_is_not_sent_for_a_player_who_has_left_the_gang():
    cast = Cast(["mafia_goon", *PLAIN], advance_orders=True, kill_mandatory=False, unsent="none")
    advance.set_default(cast.move("Bob"), "night 1", "gang_kill", Choice((4,)))
    confirm(cast, "move", seat=1, side="survivor")
    cast.reach_deadline()
    cast.reach_deadline()
    assert (cast.phase, cast.dead) == ("Day 2", [])


def test_an_item_is_passed_in_a_game_with_no_nights_and_its_new_holder_hears_of_it():
    cast = Cast(PLAIN, nightless=True)
    shape = {"time": "night", "targets": 1, "passable": "on"}
    confirm(cast, "make-item", seat=1, called="Potato", **shape)
    assert "You can give it to another player." in cast.text("Bob", "role/")
    assert "Give away: Potato" in cast.text("Bob")
    thread = cast.text("Dan")
    cast.act("Bob", Themed.ability(cast, "Bob", "Give away: Potato"), "Cat")
    assert "You now hold: Potato" in cast.text("Cat", "role/")
    assert "What you hold" not in cast.text("Bob", "role/")
    assert cast.text("Dan") == thread
    # Alike, whether the host or a player gave it.
    assert inbox("Bob")[-1] == inbox("Cat")[-1] == "Something has changed for you."
    repairs.modkill(cast.move("Gwen"), 0)
    assert "Potato goes from Bob to Cat" in cast.text(None, "story/")


def test_a_result_that_the_host_sends_openly_makes_one_note():
    cast = Cast(PLAIN)
    Note.objects.all().delete()
    repairs.send_result(cast.move("Gwen"), 1, "Psst")
    assert inbox("Bob") == ["The host has a private message for you."]


@pytest.mark.parametrize(
    "ruling", [Ruling("move", 1, side="survivor"), Ruling("flip", 1, flip="werewolf_goon")]
)
def test_a_lone_mafioso_gains_no_chat_from_a_ruling_on_somebody_else(ruling):
    cast = Cast(["mafia_don", *["innocent"] * 4], "classic", opening="day", unique_roles=True)
    before = cast.text("Ann")
    assert "Mafia chat" not in before
    desk.rule(cast.move("Gwen"), ruling)
    assert cast.text("Ann") == before
    desk.rule(cast.move("Gwen"), Ruling("move", 2, side="mafia"))
    assert "Mafia chat" in cast.text("Ann")


def test_an_undo_says_which_verdicts_and_weights_it_takes_back():
    cast = Themed(opening="day")
    cast.reach_deadline()
    cast.send("Gwen", "host/goals/", seat=1, verdict="met")
    confirm(cast, "weigh", seat=2, amount=3, at_once="on")
    confirm(cast, "weigh", seat=3, amount=2, shown="on", at_once="on")
    assert "undone too: The host rules that Bob has met" in cast.text("Gwen", "host/repair/undo/")
    undo(cast.move("Gwen"), 1)
    public = cast.posts()[-1].source
    assert "Dan's vote now counts once" in public
    assert "Cat" not in public
    assert "Cat's vote now counts once" in cast.posts("host-3")[-1].source


@pytest.mark.parametrize("rounds", [False, True])
def test_an_order_can_be_ruled_on_while_play_waits_for_a_hunter(rounds):
    house = {"rounds": True, "opening": "day"} if rounds else {}
    cast = Themed(["mafia_goon", "witch", "hunter", *[TOWN] * 5], **house)
    cast.use("Bob", "Curse", "Eve", text="Newt")
    if rounds:
        hammer(cast, "Cat")
        cast.reach_deadline()
    else:
        cast.reach_deadline()
        confirm(cast, "kill", seat=2)
    page = cast.text("Gwen", "host/rulings/")
    assert "If no last shot comes" in page
    assert "Skip the rest" not in page
    (queued,) = queue(Table(cast.game))
    assert "protect" in queued.deeds
    answer_order(cast.move("Gwen"), queued.name, queued.seen, "Done", (Deed("kill", 4),))
    assert cast.dead == ["Cat"]
    cast.act("Cat", "last_shot", "Fay")
    if not rounds:
        cast.reach_deadline()
    assert cast.dead == ["Cat", "Fay", "Eve"]
