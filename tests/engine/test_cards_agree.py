"""Cards and stories say what the rulings do."""

import re

import pytest

from rules_engine import Act, Expire, Narrator, UnplayableError, Vote, events, make_rules, rulesets
from rules_engine.abilities.base import Kind
from rules_engine.bots import BOTS
from rules_engine.bots.table import BotTable
from rules_engine.library.checked import read_dealer
from rules_engine.library.shipped import library
from rules_engine.rules.additions import Additions
from rules_engine.rules.setup import Roll
from rules_engine.text.cards import role_card
from tests.engine.steps import after, game

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
HEAD = 'name = "A"\nruleset = "modern"\nfill = { vanilla_town = 6, mafia_goon = 2 }\n'


def card(ruleset, role, *others):
    rules = make_rules(ruleset, [role, *others])
    own = make_rules(ruleset, [role]).roles
    cards = (role_card(rules, role_id) for role_id in own)
    return " ".join(line for each in cards for line in (*each.powers, each.goal))


def story(outcome):
    narrator = Narrator(outcome.state.rules, NAMES)
    return [line for event in outcome.events if (line := narrator.tell(event))]


@pytest.mark.parametrize("role", ["voyeur", "follower"])
def test_a_card_lists_every_kind_of_action_that_can_be_told(role):
    assert all(kind in card("modern", role) for kind in Kind.__args__)


@pytest.mark.parametrize(
    ("role", "order", "attacked"),
    [
        ("hider", Act(1, "hide", (2,)), 2),
        ("babysitter", Act(1, "babysit", (2,)), 1),
        ("city.courtesan", Act(1, "entertain", (2,)), 1),
    ],
)
def test_a_bodyguard_takes_a_shared_death_as_the_cards_say(role, order, attacked):
    guarded = 3 - attacked
    night = game("modern", f"mafia_goon {role} miller bodyguard miller miller", opening="night")
    dawn = after(night, order, Act(3, "guard", (guarded,)), Act(0, "gang_kill", (attacked,)))
    dawn = after(dawn, Expire())
    assert set(dawn.state.deaths) == {attacked, 3}
    assert f"Dan died in the place of {NAMES[guarded]}." in story(dawn)
    assert not any("guest" in line for line in story(dawn))
    assert "bodyguard dies in" in card("modern", role, "bodyguard")
    assert "a hider or a guest" in card("modern", "bodyguard", role)


def test_no_card_speaks_of_nights_or_days_in_a_game_of_rounds():
    borrowed = [f"{id_}.{role}" for id_, book in rulesets().items() for role in book.roles]
    modified = ["bulletproof", "ascetic", "vengeful", "2-shot ninja goon", "odd-night ninja cop"]
    for role in (*library().roles, *borrowed, *modified):
        assert not re.search(r"(?i)\b(night|day|dawn|morning)", card("ghosts", role)), role


def test_a_hosts_own_words_are_not_turned_into_rounds():
    own = Additions(custom_roles={"owl": {"text": "You hoot at night."}})
    rules = make_rules("ghosts", ["owl"], additions=own)
    assert role_card(rules, "owl").powers == ("You hoot at night.",)


@pytest.mark.parametrize("death", [[Act(4, "bomb", (3,))], [Vote(0, 3), Expire()]])
def test_grief_by_day_is_told_after_its_cause(death):
    night = game("classic", "mafia_don lover innocent innocent terrorist innocent innocent")
    day = after(night, Act(1, "love", (3,)), Act(0, "gang_kill"), Expire())
    died = [event for event in after(day, *death).events if isinstance(event, events.Died)]
    assert [event.seat for event in died[-2:]] in ([3, 1], [4, 1])
    assert died[-1].of_grief


@pytest.mark.parametrize(
    ("typed", "ability"),
    [
        ("Serial Killer 1-shot Bulletproof", "stab"),
        ("Arsonist Macho", "douse"),
        ("Maniac Bulletproof", "shoot"),
    ],
)
def test_a_lone_killer_keeps_the_kill_when_a_modifier_follows_the_name(typed, ability):
    ((role_id, role),) = make_rules("modern", [typed]).roles.items()
    assert role.power(ability)
    assert role.name.lower() == typed.lower()
    assert make_rules("modern", [role_id]).roles == {role_id: role}


def test_a_lone_killer_who_cannot_kill_is_warned_of():
    own = 'custom_roles.loner = { based_on = "cop", side = "serial_killer" }'
    dealer = read_dealer(f'{own}\n{HEAD}roles = ["loner"]'.encode())
    assert "The Loner is a lone killer with no way to kill." in dealer.warnings


def test_a_name_that_is_both_an_own_roles_and_the_librarys_is_refused():
    own = '\n[custom_roles.sleuth]\nname = "Cop"\nabilities = ["track"]'
    for typed in ("cop", "1-shot Cop"):
        with pytest.raises(UnplayableError, match="both a role of the library and the name"):
            read_dealer(f'{HEAD}roles = ["sleuth", "{typed}"]{own}'.encode())
    assert read_dealer(f'{HEAD}roles = ["sleuth"]{own}'.encode()).warnings == []


def test_an_own_role_with_a_library_id_is_said_to_replace_it_unless_it_is_an_edit():
    start = f'{HEAD}roles = ["cop"]\n[custom_roles.cop]\n'
    (warning,) = read_dealer(f'{start}abilities = ["track"]'.encode()).warnings
    assert "in place of the library's" in warning
    assert read_dealer(f'{start}based_on = "cop"\nflavour = "Hm"'.encode()).warnings == []


def test_a_copy_forgets_what_was_worked_out_from_the_old_fields():
    roll = Roll(one_of=(("doctor",), ()))
    assert (roll.choices, roll.sides) == ((("doctor",), ()), 2)
    copy = roll.model_copy(update={"one_of": (("cop",),)})
    assert (copy.choices, copy.sides) == ((("cop",),), 1)


@pytest.mark.parametrize("bot", BOTS)
def test_bots_never_share_a_win_between_rival_killers(bot):
    roles = "mafia_goon serial_killer serial_killer arsonist survivor vanilla_town vanilla_town"
    wins = []
    for seed in range(40):
        table = BotTable(game("modern", roles, seed).state, BOTS[bot], str(seed))
        list(table.play())
        wins.append(len({1, 2, 3} & set(table.state.ending.winners)))
    assert max(wins) == 1
