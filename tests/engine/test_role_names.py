"""Roles as hosts type them: what each name is read as, and why some are refused."""

import random
import re

import pytest

from rules_engine import UnplayableError, card_for, make_rules, rulesets
from rules_engine.library.guesses import read_name
from rules_engine.library.modifiers import MODIFIERS
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import library
from rules_engine.rules.additions import Additions
from rules_engine.rules.setup import Setup

KIT = "jack_of_all_trades_with_cop_or_role_cop"


def book(ruleset="modern", **own):
    return RoleBook(rulesets()[ruleset], own=Additions(**own))


def read(typed):
    return book().find(typed)[1]


def limits(typed):
    """Each ability and limited passive, with what sets it apart from a plain one."""
    role = read(typed)
    held = (each.model_dump(exclude_defaults=True) for each in (*role.powers, *role.passives))
    return {each.pop("ability", None) or each.pop("trait"): each for each in held}


@pytest.mark.parametrize(
    ("id_", "spellings"),
    [
        ("jailkeeper", ["Jailer", "Town Jailor", "JK", "Jail-Keeper", "Jailkeeper (Town)"]),
        ("messenger", ["Mailman", "Town Mail Man"]),
        ("vanilla_town", ["Citizen", "Town", "Vanilla Villager", "VT."]),
        ("mafia_goon", ["Mafia", "Scum", "Mafioso", "Vanilla Goon"]),
        ("neighborizer", ["Neighbouriser", "Neighbourizer", "Neighboriser"]),
        ("bodyguard", ["Body Guard", "Town-Aligned Bodyguard"]),
        ("odd_night_cop", ["Odd–Night Cop", "Odd—Night Cop", "Odd‑night cop", "Odd Nights Cop"]),
        ("night_1_cop", ["Night One Cop", "N1 Cop", "Night-1 Sane Cop"]),
        ("night_1_night_3_cop", ["Nights 1 and 3 Cop", "Night 1/3 Cop", "Night 1, 3 Cop"]),
        ("cop_2_shot", ["Cop (2-shot)", "Cop [two shots]", "Cop, 2 uses", "Cop - 2-Shot"]),
        ("non_consecutive_cop", ["Non-Consecutive Night Cop", "Nonconsecutive Cop"]),
        ("insane_cop", ["Town Cop (Insane)"]),
        ("vigilante", ["Unlimited Vig", "Town Night Vigilante"]),
        ("town_2_shot_cop", ["Town 2x Cop", "Town Two Shot Cop"]),
        ("day_cop", ["Daycop", "Day-Cop", "Sane Day Cop"]),
        ("tracker", ["Full Tracker", "A Regular Tracker", "Tracker, aligned with the Town"]),
        ("macho_insane_cop", ["Insane Macho Cop", "Macho Cop (Insane)"]),
        ("night_2_night_3_night_4_cop", ["Nights 2-4 Cop", "Night 2 to 4 Cop"]),
        ("night_3_cop", ["3rd Night Cop", "Third-Night Cop", "Night 3 Only Cop"]),
        ("novice_cop", ["Night 2+ Cop", "N2+ Cop"]),
        ("night_2_0_vote_cop", ["Night 2 Voteless Cop", "N2 Voteless Cop"]),
        ("2_shot_cop", ["2x-Shot Cop", "Two-Time Cop"]),
        ("cop_enabler", ["Enabler (Cop)", "Town Enabler of Cop"]),
        ("mafia_goon_ninja", ["Mafia Goon with Ninja", "Mafia Goon w/ Ninja"]),
        ("jack_of_all_trades_with_roleblocker", ["J.O.A.T. (Role Block)"]),
        ("neighbor_cop", ["Neighbour/Cop", "Neighbor + Cop", "Neighbor & Cop", "Neighbor and Cop"]),
        ("serial_killer", ["Third Party Serial Killer", "3rd-Party SK", "SK (Self-Aligned)"]),
        ("survivor", ["Neutral Survivor"]),
        ("werewolf_goon", ["Werewolf", "Wolf Goon"]),
        ("miller_shown_as_vanilla_town", ["Unaware Miller", "Miller (shown as VT)"]),
        ("miller_flips_as_mafia_goon", ["Death Miller", "Miller, flips as Goon"]),
        (KIT, ["JOAT (Cop/Role Cop)", "JoAT [cop, rolecop]", "JOAT: Cop + Rolecop"]),
        (KIT, ["Jack-of-all-Trades (Cop Role Cop)", "JOAT - Investigate; Role Cop"]),
        (KIT, ["Town JOAT with Cop and Rolecop", "JOAT(Cop|Rolecop)"]),
    ],
)
def test_every_spelling_is_the_same_role(id_, spellings):
    assert {typed: book().find(typed)[0] for typed in spellings} == dict.fromkeys(spellings, id_)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Odd-Night Cop Doctor", {"inspect": {"parity": "odd"}, "heal": {}}),
        ("Cop Odd-Night Doctor", {"inspect": {}, "heal": {"parity": "odd"}}),
        ("Cop Doctor 2-Shot", {"inspect": {"shots": 2}, "heal": {"shots": 2}}),
        ("Cop (1-Shot) / Doctor", {"inspect": {"shots": 1}, "heal": {}}),
        ("Odd-Night Miller Doctor", {"inspects_as": {"parity": "odd"}, "heal": {}}),
        ("Mafia Odd-Night Ninja/Roleblocker", {"ninja": {"parity": "odd"}, "block": {}}),
        ("Mafia Roleblocker Night 2 Strongman", {"strongman": {"nights": (2,)}, "block": {}}),
        (
            "Mafia Even-Night Ninja Odd-Night Strongman",
            {"ninja": {"parity": "even"}, "strongman": {"parity": "odd"}},
        ),
        ("Serial Killer Odd-Night Cop", {"stab": {}, "inspect": {"parity": "odd"}}),
        ("Odd-Night Serial Killer Cop", {"stab": {"parity": "odd"}, "inspect": {}}),
        ("1-Shot Strongman Serial Killer", {"stab": {}}),
        ("Serial Killer Vigilante", {"shoot": {}}),
        ("Day 1-Shot Cop", {"inspect": {"by_day": True, "shots": 1}}),
        ("Day 2 Innocent Child", {"reveal": {"nights": (2,), "shots": 1}}),
        ("JOAT (2x Cop, Doc, Doc)", {"inspect": {"shots": 2}, "heal": {"shots": 2}}),
        ("Night 2 JOAT (Track)", {"track": {"shots": 1, "nights": (2,)}}),
        ("JOAT (Cop) Tracker", {"inspect": {"shots": 1}, "track": {}}),
        (
            "Mafia JOAT (Strongman Kill/Block)",
            {"switch_strongman": {"shots": 1}, "block": {"shots": 1}}
            | {"strongman": {"activated": True}},
        ),
    ],
)
def test_a_modifier_belongs_to_the_name_that_it_stands_before(typed, expected):
    assert limits(typed) == expected


@pytest.mark.parametrize(
    ("typed", "side"),
    [
        ("Traitor Roleblocker", "mafia"),
        ("Doctor Godfather", "mafia"),
        ("Town Traitor", "mafia"),
        ("Goon Neighbor", "mafia"),
        ("Godfather Serial Killer", "serial_killer"),
        ("Third Party Cult Leader", "cult"),
        ("Mafia 2-Shot Cop", "mafia"),
        ("Mafia 2 Goon", "mafia_2"),
        ("Mafia B Role Cop", "mafia_b"),
        ("Red Mafia Godfather", "red_mafia"),
        ("Werewolf Roleblocker", "werewolf"),
        ("Mafia Tracker Enabler", "mafia"),
        ("Cult Leader Enabler", "town"),
        ("Alien Neighbor", "town"),
    ],
)
def test_a_name_says_its_side(typed, side):
    assert make_rules("modern", [typed]).sides.keys() == {side}


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("Doctor Neigbor", 'unknown role "Doctor Neigbor"'),
        ("Watcher (Variant)", "unknown role"),
        ("Town Goon Cop", "unknown role"),
        ("Town Mafia Cop", "unknown role"),
        ("Cop?", "unknown role"),
        ("Mr. Cop", "unknown role"),
        ("Night 3+ Cop", "unknown role"),
        ("Insane Vanilla Cop", "unknown role"),
        ("JOAT (Cop/Wizard)", "unknown role"),
        ("Cop " * 31, "at most 30 parts"),
        ("Enabler", "unknown role"),
        ("Third Party Cop", "a third party needs a goal of its own"),
        ("Town Serial Killer Cop", "it cannot be on two sides"),
        ("Town Traitor Cop", "it cannot be on two sides"),
        ("Miller Godfather", "contradict each other"),
        ("Odd-Night Cop Even-Night Cop", "give the same power"),
        ("Backup Cop Backup Doctor", "it can back up only one role"),
        ("JOAT (Cop/Mason)", "Mason cannot be part of a kit"),
        ("JOAT ()", "its kit is empty"),
        ("JOAT (Strongman/Vig)", "no ability that Strongman could apply to"),
        ("1-Shot Neighbor Cop", "no ability that 1-Shot could apply to"),
        ("Day Tracker", "a meaning at once"),
        ("Day Desperado", "no ability that Day could apply to"),
        ("Compulsive Day Cop", "no ability that Compulsive could apply to"),
        ("Personal Cop", "block, stop, move or see a gang's kill"),
        ("Activated Cop", "it has no passive"),
        ("Loud Commuter", "no ability that Loud could apply to"),
        ("Loud Ninja Cop", "a Ninja is never noticed"),
        ("Simple Complex Cop", "both Simple and Complex"),
        ("Night 2 Odd-Night Ascetic", "no night on which to act"),
        ("Cop shown as Cop", "its card would hide nothing"),
        ("Cop shown as VT", 'that card has no form for "Inspect"'),
        ("Cop shown as Doctor", "whose form or results would give it away"),
        ("Goon shown as VT", "the members of the Mafia know each other"),
        ("Mason shown as VT", "its chats would give it away"),
        ("VT shown as Traitor", "the card would name a gang"),
        ("VT shown as Innocent Child", "is not resolved in secret"),
        ("VT shown as Insane Cop", "is a false one itself"),
        ("Cop flips as Naive Cop", "has a false card or flip itself"),
        ("Cop flips as Cop", "its flip would hide nothing"),
    ],
)
def test_a_name_is_never_guessed_and_never_does_nothing(typed, fault):
    with pytest.raises(UnplayableError, match=re.escape(fault)):
        read(typed)


def test_two_roles_in_one_have_every_line_of_both_cards_or_are_refused():
    setup, rng = Setup(name="Any", ruleset="modern"), random.Random(0)
    shipped = library().roles | rulesets()["modern"].roles
    town = [id_ for id_, role in shipped.items() if role.side == "town" and not role.vanilla]
    joined = 0
    for first in town:
        pair = (first, rng.choice(town))
        if role := read_name(book(), " / ".join(pair)).role:
            joined += 1
            assert {p for id_ in pair for p in read(id_).powers} == set(role.powers), pair
            lines = {line for id_ in pair for line in card_for(setup, id_).powers}
            both = card_for(setup, " / ".join(pair)).powers
            assert {line for line in lines - set(both) if "card" not in line} == set(), pair
    assert joined > 0.8 * len(town)


def test_any_words_give_a_refusal_or_a_role_whose_id_reads_back():
    rng, known = random.Random(0), book()
    words = [m.spell(2 if m.numbered else None) for m in MODIFIERS.values()]
    words += [*library().roles, "Doc", "Goon", "VT", "Mafia", "Mafia B", "Town", "Neutral"] * 2
    words += ["JOAT (", ")", "/", ",", "Enabler", "shown as", "flips as", "with", "or"] * 4
    found = 0
    for _ in range(1500):
        typed = " ".join(rng.choices(words, k=rng.randint(1, 5)))
        for id_ in known.readable([typed]).values():
            found += 1
            assert known.find(id_) == known.find(typed), typed
            assert re.fullmatch(r"\w+", id_), typed
            assert id_ in known.rules([typed]).roles
    assert found > 200


@pytest.mark.parametrize("side", ["town", "mafia"])
def test_a_written_side_holds_whatever_follows_it(side):
    known, rng = book(), random.Random(0)
    roles = [id_ for id_, role in (library().roles | known.base.roles).items() if not role.ally]
    names = [f"{side} {id_} {rest}" for id_ in roles for rest in ("Enabler", rng.choice(roles))]
    assert {known.find(name)[1].side for name in known.readable(names)} == {side}


def test_a_setups_own_names_come_before_nicknames_and_can_be_joined():
    own = book(custom_roles={"doc": {"abilities": ["watch"]}})
    assert [power.ability for power in own.find("Doc/Rolecop")[1].powers] == ["watch", "check_role"]


def test_a_setups_own_role_comes_before_the_librarys_after_a_side_too():
    own = book(custom_roles={"hunter": {"abilities": ["watch"]}})
    assert own.find("Town Hunter") == own.find("hunter")


def test_a_false_role_is_shown_with_the_rest_of_its_name():
    assert read("Mafia 1-Shot Insane Cop Neighbor").shown_as == "mafia_1_shot_cop_neighbor"
    own = book(custom_roles={"odd_one": {"based_on": "Naive Cop", "modifiers": ["macho"]}})
    assert own.find("odd_one")[1].shown_as == "macho_cop"


def test_false_cards_that_name_each_other_are_refused():
    own = book(custom_roles={"one": {"shown_as": "two"}, "two": {"shown_as": "one"}})
    assert "must be a role that has neither" in own.faults()[0]


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("Town 2-Shot Neighborizor", "Town 2-Shot Neighborizer"),
        ("Mafia Wacher", "Mafia Watcher"),
        ("Mafia Watcher (Variant)", "Mafia Watcher"),
        ("Od-Night Cop", "Odd-Night Cop"),
    ],
)
def test_a_slip_is_refused_with_the_nearest_role(typed, nearest):
    reading = read_name(book(), typed)
    assert (reading.id, reading.nearest[0]) == ("", nearest)
    assert typed in reading.fault


def test_a_home_made_name_is_near_no_plain_role():
    assert read_name(book(), "Town Zzyzx").nearest == ()


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ("Day Cop", "By day you may inspect one player"),
        ("Even-Day Cop", "once a day, and it acts at once. You can do this only on even days."),
        ("Mafia Odd-Night Ninja", "what you do at night. This holds only on odd nights."),
        ("1-Shot Godfather", "not mafia. It is used up once it has come into play on 1 night."),
        ("Activated Macho", "save you. This holds only on a night when you switch it on."),
        ("Backup Miller Doctor", "you lack one power (false reading) until"),
        ("Simple Doctor", "It fails on a player who has a power or a modifier."),
        ("Complex Doctor", "It fails on a player who is vanilla."),
        ("Death Miller", "Your death will show what that of the Mafia Goon would."),
        ("Werewolf Goon", "An inspection reads you as not mafia."),
    ],
)
def test_a_limit_stands_on_the_card_beside_what_it_limits(typed, sentence):
    assert sentence in " ".join(card_for(Setup(name="Any", ruleset="modern"), typed).powers)
