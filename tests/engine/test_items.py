"""Named items: held, used, passed, stolen, given and taken."""

import random

import pytest

from rules_engine import Act, Answer, Expire, Refusal, Ruling, TakeBack, events, reopen, view
from rules_engine.game.state import Deed
from rules_engine.library.own_powers import portable
from rules_engine.night.orders import all_in
from rules_engine.text.story import Narrator
from tests.engine.own_games import NAMES, Own

SHOOT, PASS = "Shoot (Pistol)", "Give away: Pistol"


def armed(power="2-shot shoot", more=""):
    return f"""
        [items.pistol]
        text = "It is cold."
        power = "{power}"
        {more}
        [custom_roles.gunner]
        items = ["pistol"]
        [custom_roles.robber]
        abilities = ["steal"]
    """


def test_an_item_is_on_the_card_and_its_shots_go_with_it():
    game = Own(armed(), "gunner")
    assert game.card("Bob").items[0][1].startswith("It is cold. At night you may shoot")
    game.act("Bob", SHOOT, "Ivy")
    game.act("Bob", PASS, "Cat")
    game.end(2)
    assert game.told("Bob") == ["You no longer hold: Pistol."]
    assert game.told("Cat") == ["You now hold: Pistol."]
    assert game.offers("Cat")[SHOOT].shots_left == 1
    game.act("Cat", SHOOT, "Hal")
    game.act("Cat", PASS, "Bob")
    game.end()
    assert (game.dead, game.holds("Bob"), game.holds("Cat")) == (["Ivy", "Hal"], [], [])


def test_an_items_shots_are_apart_from_those_of_a_role_and_copies_add_up():
    own = armed("1-shot shoot") + '[custom_roles.vig]\nabilities = ["1-shot shoot"]\n'
    game = Own(own + 'items = ["pistol", "pistol"]', "vig")
    game.act("Bob", "Shoot", "Ivy")
    game.act("Bob", SHOOT, "Hal")
    game.end(2)
    assert (game.holds("Bob"), game.offers("Bob")[SHOOT].shots_left) == (["Pistol"], 1)
    assert "Shoot" not in game.offers("Bob")


def test_a_pass_is_a_visit_that_can_be_blocked_and_no_night_waits_for_it():
    game = Own(armed(""), "gunner", "roleblocker", unsent="random")
    game.act("Ann", next(iter(game.offers("Ann"))))
    game.act("Cat", "Block", "Bob")
    assert all_in(game.state)
    game.act("Bob", PASS, "Dan")
    game.end(3)
    assert game.holds("Bob") == ["Pistol"]


def test_a_theft_comes_before_a_pass_and_takes_even_what_cannot_be_passed():
    game = Own(armed(), "gunner", "robber", "robber")
    game.act("Bob", PASS, "Eve")
    game.act("Cat", "Steal from", "Bob")
    game.act("Dan", "Steal from", "Bob")
    game.end()
    assert game.told("Cat") == ["You stole from Bob: Pistol.", "You now hold: Pistol."]
    assert game.told("Dan") == ["You stole from Bob: they had nothing to take."]
    assert game.holds("Eve") == []
    game = Own(armed(more="passable = false"), "gunner", "robber")
    assert PASS not in game.offers("Bob")
    game.act("Cat", "Steal from", "Bob")
    game.end()
    assert game.holds("Cat") == ["Pistol"]


def test_neither_side_of_a_handover_can_tell_the_host_from_a_player():
    seen = []
    for by_host in (True, False):
        game = Own(armed(), "gunner", "robber", "gunner")
        if by_host:
            game.do(Ruling("take_item", 1, item="pistol"))
            game.do(Ruling("give_item", 4, item="pistol"))
        else:
            game.act("Cat", "Steal from", "Bob")
            game.act("Dan", PASS, "Eve")
        game.end()
        heard = [[e for e in game.events if e.audience.includes(seat)] for seat in (1, 4)]
        seen.append((heard, view(game.state, 1), view(game.state, 4)))
    assert seen[0] == seen[1]


def test_the_dead_keep_an_item_until_the_host_takes_it():
    game = Own(armed(), "gunner")
    game.do(Ruling("kill", 1))
    game.end()
    assert (game.holds("Bob"), game.offers("Bob")) == (["Pistol"], {})
    assert game.send(Ruling("give_item", 1, item="pistol")) == Refusal.TARGET_DEAD
    assert game.send(Ruling("take_item", 2, item="pistol")) == Refusal.ITEM_NOT_HELD
    assert game.send(Ruling("take_item", 1, item="pistol", to=1)) == Refusal.NO_RECEIVER
    assert game.send(Ruling("give_item", 2, item="wand")) == Refusal.NO_SUCH_ITEM
    game.do(Ruling("take_item", 1, item="pistol", to=2))
    assert (game.holds("Bob"), game.holds("Cat")) == ([], ["Pistol"])


def test_a_handover_can_be_taken_back_and_lapses_aloud_if_the_item_is_spent():
    game = Own(armed("1-shot shoot"), "gunner")
    game.do(Ruling("give_item", 2, item="pistol"))
    game.do(TakeBack(Ruling("give_item", 2, item="pistol")))
    game.do(Ruling("take_item", 1, item="pistol", to=2))
    game.act("Bob", SHOOT, "Ivy")
    game.end()
    assert game.holds("Cat") == []
    assert any(isinstance(event, events.RulingLapsed) for event in game.events)


def test_an_undo_brings_an_item_back_and_tells_both_players():
    game = Own(armed(), "gunner")
    game.act("Bob", PASS, "Cat")
    night = game.state
    game.end()
    game.state = reopen(game.state, night, 1).state
    assert (game.holds("Bob"), game.holds("Cat")) == (["Pistol"], [])
    assert game.told("Cat") == ["You no longer hold: Pistol."]


def test_a_fake_item_looks_like_the_real_one_and_goes_to_the_host():
    own = '[powers.dud]\nlike = "shoot"\n'
    real, fake = (Own(own + armed(f"1-shot {power}"), "gunner") for power in ("shoot", "dud"))
    assert view(real.state, 1) == view(fake.state, 1)
    fake.act("Bob", SHOOT, "Ivy")
    fake.answer(kill="Bob")
    fake.end()
    assert (fake.dead, fake.holds("Bob")) == (["Bob"], [])


@pytest.mark.parametrize("power", portable())
def test_an_item_does_what_the_ability_does_for_a_role(power):
    after = []
    for own in (armed(power), f'[custom_roles.gunner]\nabilities = ["{power}"]'):
        game = Own(own, "gunner", "cop", "tracker")
        for _ in range(2):
            for offer in game.offers("Bob").values():
                if offer.ability.endswith(power):
                    targets = (1,) if offer.on_self else offer.targets[1 : 1 + offer.picks]
                    game.do(Act(1, offer.ability, targets, text="Hi"[: offer.text_limit]))
            if game.state.phase.has_orders:
                game.do(Act(0, "gang_kill", (2,)))
                game.act("Cat", "Inspect", "Ann")
                game.act("Dan", "Track", "Bob")
            game.end()
        after.append((game.dead, [game.told(name) for name in NAMES], game.state.marks))
    assert after[0] == after[1]


@pytest.mark.parametrize("seed", range(12))
def test_random_play_with_own_powers_and_items_never_faults(seed):
    dice = random.Random(seed)
    own = f"""
        [powers.hex]
        time = "any"
        targets = {seed % 4}
        visits = {str(seed % 3 > 0).lower()}
        kind = "{dice.choice(["killing", "protective", "investigative"])}"
        [powers.fake]
        like = "{dice.choice(["block", "track", "swap", "commute"])}"
        [items.wand]
        power = "2-shot hex"
        [custom_roles.witch]
        abilities = ["hex", "fake"]
        items = ["wand"]
    """
    own += armed(dice.choice(list(portable())))
    roles = ("witch", "witch", "gunner", "robber", "roleblocker", "redirector", "watcher")
    game = Own(own, *roles, dying_act=bool(seed % 2), rounds=seed % 5 == 0)
    for _ in range(6):
        for seat, name in enumerate(NAMES):
            for offer in game.offers(name).values():
                if len(offer.targets) >= offer.picks and offer.timing != "house":
                    targets = tuple(dice.sample(offer.targets, offer.picks))
                    game.send(Act(seat, offer.ability, targets, text="Hi"[: offer.text_limit]))
        for each in game.queue[::2]:
            deed = Deed(dice.choice(["attack", "protect", "spare"]), each.reached[0])
            game.send(Answer(each, "So.", (deed,)))
        game.send(Expire())
        assert all(isinstance(Narrator(game.state.rules, NAMES).tell(e), str) for e in game.events)
        assert all(view(game.state, seat).card for seat in range(len(NAMES)))
