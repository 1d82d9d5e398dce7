"""Roles by name, a setup's own definitions, the standard setups, and games of random ones."""

import random
import re
from collections import Counter

import pytest

from rules_engine import (
    Act,
    Dealer,
    Expire,
    Narrator,
    Onlooker,
    UnplayableError,
    Vote,
    card_for,
    catalogue,
    events,
    make_rules,
    may_still_act,
    night_calls,
    rulesets,
    seed_from,
    setup_faults,
    setups,
    step,
    view,
)
from rules_engine.library.modifiers import MODIFIERS
from rules_engine.library.shipped import library
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import role_card
from rules_engine.text.rulebook import rulebook
from tests.engine.played_games import played
from tests.engine.random_play import play_out
from tests.engine.random_setups import library_game
from tests.engine.steps import after, game

TOWN = " vanilla_town" * 3
GAMES = range(100, 200)


@pytest.mark.parametrize("ruleset", rulesets())
def test_a_composed_role_reads_in_any_ruleset_and_its_id_reads_back(ruleset):
    for typed in ("Odd-night 2-shot Macho Mafia Watcher", "ODD NIGHT two-shot macho MAFIA watcher"):
        rules = make_rules(ruleset, [typed])
        assert list(rules.roles) == ["odd_night_2_shot_macho_mafia_watcher"]
        assert make_rules(ruleset, rules.roles) == rules
    card = " ".join(role_card(rules, *rules.roles).powers)
    for part in ("watch one player", "twice", "only on odd", "other protector"):
        assert part in card


@pytest.mark.parametrize("ruleset", rulesets())
def test_everything_in_the_catalogue_can_be_dealt_and_has_words(ruleset):
    offered = catalogue(ruleset)
    assert {entry.id for entry in offered.roles} >= set(library().roles)
    make_rules(ruleset, [entry.id for entry in offered.roles])
    assert all(entry.card.powers and entry.card.goal for entry in offered.roles)
    assert all(e.title and e.help for e in (*offered.abilities, *offered.modifiers, *offered.wins))


@pytest.mark.parametrize("modifier", MODIFIERS.values(), ids=MODIFIERS)
def test_every_modifier_shows_in_the_name_and_on_the_card(modifier):
    word = modifier.spell(2 if modifier.parameter and modifier.parameter.required else None)
    setup = Setup(name="Any", ruleset="modern")
    role = {"activated": "Miller", "personal": "Doctor"}.get(modifier.id, "Vigilante")
    card, plain = card_for(setup, f"{word} {role}".lower()), card_for(setup, role)
    assert card.role == f"{word} {role}"
    assert card.powers != plain.powers


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("2-shot wacher", 'did you mean "watcher"'),
        ("od-night cop", 'did you mean "Odd-Night"'),
        ("mafia_gon", 'did you mean "mafia_goon"'),
        ("0-shot cop", "a number from 1 to 99"),
        ("odd-night even-night cop", "both Odd-Night and Even-Night"),
        ("macho macho cop", "Macho is given twice"),
        ("novice night 1 cop", "no night on which to act"),
        ("2-shot goon", "no ability that 2-Shot could apply to"),
        ("strongman cop", "no ability that Strongman could apply to"),
        ("town cult leader", "only a member of a gang can recruit"),
        ("weak " * 50, "over 200 characters"),
    ],
)
def test_a_role_that_makes_no_sense_says_why(typed, fault):
    with pytest.raises(UnplayableError, match=re.escape(fault)):
        make_rules("modern", [typed])


def test_a_role_of_a_setups_own_has_its_name_text_and_flavour_on_the_card():
    own = {"name": "Night Nurse", "based_on": "doctor", "text": "Ask me.", "flavour": "Tired."}
    setup = Setup(name="Any", ruleset="ghosts", custom_roles={"Nurse": own}, roles=["unfinished"])
    card = card_for(setup, "night nurse")
    assert (card.role, card.flavour) == ("Night Nurse", "Tired.")
    assert "Ask me." in card.powers


def test_the_validator_lists_every_fault_at_once_over_every_deal():
    setup = Setup(
        name="Bad",
        ruleset="modern",
        options={"hamer": True},
        sides={"town": {"win": "survive"}, "1st": {}},
        custom_roles={"spy": {"abilities": ["trak"], "modifiers": ["nija"], "side": "wolf"}},
        roles=["mafia_goon", "cop", "doctor"],
        rolls=[{"one_of": [["godfather"], ["mason"], ["mason", "mason"], ["wacher"]]}],
    )
    expected = [
        'unknown option "hamer"',
        'the side "1st" needs an id',
        "the town always wins by",
        'role "spy": unknown side "wolf"',
        'role "spy": unknown ability "trak"; did you mean "track"?',
        'role "spy": unknown modifier "nija"; did you mean "Ninja"?',
        'unknown role "wacher"',
        "can deal 4 or 5 roles",
        "won before the game began; deal more town (when the deal is 1 Cop, 1 Doctor, 1 Godfather",
    ]
    faults = setup_faults(setup)
    assert len(faults) == len(expected), faults
    assert all(part in fault for part, fault in zip(expected, faults, strict=True)), faults


@pytest.mark.parametrize(
    ("roles", "sides", "fault"),
    [
        (["mafia_goon", "cop", "cop"], {"mafia": {"concedes_at": 1}}, "the town would have won"),
        (["cult_leader", "cult recruit", "cop"], {}, "the Cult would have won"),
        (["jester", "survivor", "cop"], {}, "nobody to find"),
    ],
)
def test_a_deal_that_is_over_already_is_refused(roles, sides, fault):
    (found,) = setup_faults(Setup(name="Over", ruleset="modern", roles=roles, sides=sides))
    assert fault in found


@pytest.mark.parametrize(
    ("setup", "town", "mafia", "powers"),
    [
        ("mountainous", 11, 2, ""),
        ("cop9", 7, 2, "cop"),
        ("cop13", 10, 3, "cop"),
        ("vig10", 8, 2, "vigilante"),
        ("joat10", 8, 2, "jack_of_all_trades"),
        ("c9", 5, 2, "| cop | doctor | cop doctor"),
        (
            "matrix6",
            7,
            2,
            "jailkeeper | cop doctor mafia_roleblocker | 1_shot_bulletproof tracker"
            " | 1_shot_bulletproof jailkeeper mafia_roleblocker | cop | doctor tracker",
        ),
        (
            "newd3",
            7,
            2,
            "cop doctor mafia_roleblocker | jailkeeper mafia_roleblocker tracker"
            " | mafia_roleblocker mason mason | friendly_neighbor mafia_role_cop tracker"
            " | friendly_neighbor jailkeeper mafia_role_cop | doctor mafia_role_cop tracker"
            " | cop | jailkeeper | mason mason",
        ),
        ("friends-and-enemies", 9, 3, "mason mason mason"),
        ("white-flag", 10, 3, ""),
        ("nightless", 8, 4, ""),
    ],
)
def test_a_standard_setup_deals_just_its_line_ups(setup, town, mafia, powers):
    dealer = Dealer(setups()[setup])
    found = []
    for line_up in dealer.line_ups:
        sides = Counter(dealer.rules.roles[role].side for role in line_up)
        assert sides == {"town": town, "mafia": mafia}
        found.append([role for role in line_up if not dealer.rules.roles[role].vanilla])
    assert sorted(found) == sorted(row.split() for row in powers.split("|"))
    assert len({tuple(sorted(dealer.deal(seed_from(n)).line_up)) for n in range(60)}) == len(found)


def test_no_player_sees_a_hidden_weight_and_the_rules_say_so():
    voted = after(game("modern", f"mafia_goon hidden_3_vote 2_vote{TOWN}"), Vote(1, 0), Vote(3, 4))
    for viewer in (Onlooker.SPECTATOR, 0, 1):
        tally = view(voted.state, viewer).tally
        assert (tally.wagons[0].weight, tally.majority, tally.weights) == (1, 4, ((2, 2),))
        assert "in secret" in tally.note
    hosts = view(voted.state, Onlooker.HOST).tally
    assert (hosts.wagons[0].weight, hosts.majority) == (3, 5)
    (closed,) = (e for e in after(voted, Expire()).events if isinstance(e, events.VotingClosed))
    assert closed.weights == ((2, 2),)
    rules = voted.state.rules
    assert "No tally and no majority ever shows" in " ".join(
        rulebook(rules.options, rules)["By day"]
    )


def test_a_redirected_result_names_the_player_who_was_chosen():
    night = game("modern", f"mafia_goon cop redirector{TOWN}", opening="night")
    state, _ = after(night, Act(1, "inspect", (3,)), Act(2, "redirect", (1, 0)), Expire())
    assert [(r.target, r.finding) for r in view(state, 1).card.results] == [(3, "mafia")]


def test_an_encryptor_keeps_a_night_chat_open_by_day_while_alive():
    day = game("modern", f"mafia_goon encryptor mason mason{TOWN}", gang_chat="night")
    assert [view(day.state, seat).chats[0].open for seat in (0, 2)] == [True, False]
    later = after(day, Vote(2, 1), Expire(), Act(0, "gang_kill", (4,)), Expire())
    assert not view(later.state, 0).chats[0].open


def test_masons_know_each_others_side_and_neighbors_do_not():
    state, _ = game("modern", "mafia_neighbor neighbor mason mason traitor")
    cards = [view(state, seat).card for seat in range(5)]
    assert (cards[1].neighbors, cards[2].neighbors) == (
        (("Neighbors", 0, ""),),
        (("Masons", 3, "Town"),),
    )
    assert (cards[0].teammates, cards[4].teammates) == ((), ((0, "Mafia Neighbor"),))
    assert view(state, 4).chats == ()


def test_a_recruit_joins_the_cults_chat_unseen_by_masons_and_by_the_dead():
    roles = f"cult_leader treestump_cult_recruit mason mason{TOWN}"
    night = after(game("modern", roles), Vote(2, 1), Expire())
    state, _ = after(night, Act(0, "recruit", (2,)), Expire())
    assert [chat.id for chat in view(state, 2).chats] == ["team-cult", "chat-masons"]
    for viewer in (1, 3):
        assert view(state, viewer).card == view(night.state, viewer).card
    assert view(state, 3).chats == view(night.state, 3).chats
    assert may_still_act(state, 1)


def test_random_setups_play_to_their_end_with_words_for_every_outcome():
    silent = {"died_vote", "died_own_bomb", "died_disqualified", "died_silence"}
    for number in GAMES:
        state = library_game(number).state
        narrator = Narrator(state.rules, [f"Player {n}" for n in range(len(state.seats))])
        for move in play_out(state, random.Random(number)):
            visits = [e.order for e in move.events if isinstance(e, events.Visited)]
            assert len({(order.seat, order.ability) for order in visits}) == len(visits)
            for event in move.events:
                if isinstance(event, events.Traced | events.Visited | events.Learned):
                    assert narrator.tell(event) or event.reason in silent, event
            if move.after.phase != move.before.phase:
                night_calls(move.after)
        assert move.after.ending


def test_the_random_setups_try_every_role_and_every_modifier():
    roles = [role for n in GAMES for role in library_game(n).state.rules.roles]
    for id_ in library().roles:
        assert any(role.endswith(id_) for role in roles), id_
    for modifier in MODIFIERS.values():
        word = modifier.spell(2 if modifier.parameter else None).lower()
        assert any(re.sub("[ -]", "_", word) in role for role in roles), word


def test_a_plain_night_comes_out_the_same_by_the_longer_way(monkeypatch):
    nights = [
        move
        for number in range(30)
        for move in played(number)[1]
        if any(isinstance(event, events.Visited) for event in move.events)
    ]
    monkeypatch.setattr("rules_engine.night.resolve.is_tangled", lambda night: True)
    for move in nights:
        assert step(move.before, move.command).state == move.after
