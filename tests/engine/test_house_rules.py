"""House rules as a host meets them: their wording, their limits, and the warnings."""

import pytest

from rules_engine import (
    Dealer,
    UnplayableError,
    make_rules,
    rule_fields,
    rulesets,
    seed_from,
    setups,
    start,
    warnings,
)
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.cards import role_card
from rules_engine.text.rulebook import rulebook
from tests.engine.steps import game


@pytest.mark.parametrize("name", HouseRules.model_fields)
def test_every_house_rule_has_words_and_changes_the_rulebook(name):
    field = rule_fields()[name]
    assert field.title
    assert field.group
    assert field.description.endswith(".")
    # Each of these makes some other rule matter.
    base = HouseRules(
        late_vote_minutes=9,
        tie="last_dead",
        night_ends="all_in",
        last_words=True,
        post_minimum=2,
        post_cap=9,
        attack_chance=15,
    )
    values = {
        "switch": [False, True],
        "choice": list(field.choices),
        "whole": [4, 5],
        "hours": [4, 5],
        "order": [("block", "attack"), ("attack", "block")],
        "phases": [{}, {"day 2": 1}],
    }[field.kind]
    books = {repr(rulebook(base.model_copy(update={name: value}))) for value in values}
    assert len(books) == len(values)


@pytest.mark.parametrize("ruleset", rulesets())
def test_every_role_has_a_card_and_can_be_borrowed(ruleset):
    for book in rulesets().values():
        for role_id in book.roles:
            assert role_card(book, role_id).goal
            rules = make_rules(ruleset, [f"{book.id}.{role_id}"])
            assert all(role_card(rules, borrowed).powers for borrowed in rules.roles)


@pytest.mark.parametrize(
    ("ruleset", "roles", "house", "fault"),
    [
        ("tabletop", "mafia doctor priest thief", {}, "5 to 30 players"),
        ("tabletop", "mafia" + " townsperson" * 30, {}, "5 to 30 players"),
        ("tabletop", "mafia doctor doctor priest thief", {}, "only one doctor"),
        ("tabletop", "mafia mafia yakuza priest thief", {}, "at most half"),
        ("tabletop", "yakuza doctor judge priest thief", {}, "at least one mafia"),
        ("ghosts", "killer doctor" + " townsperson" * 5, {}, "even number"),
        ("ghosts", "killer killer" + " townsperson" * 4, {}, "only one killer"),
        ("city", "mafia citizen citizen", {"half_voice": True}, "never applies"),
        ("city", "mafia citizen citizen", {"blind_mafia": True, "leaderless": True}, "count the"),
        ("city", "mafia citizen citizen", {"blind_mafia": True, "kill_order": "don"}, "most_votes"),
        ("city", "mafia citizen citizen", {"extra_hand": True}, "one more card"),
        ("city", "mafia citizen citizen", {"unseen": "mafia"}, "only an extra hand"),
        ("city", "mafia citizen citizen", {"extra_hand": True, "unseen": "doctor"}, "two mafia"),
        (
            "city",
            "mafia citizen citizen",
            {"drug_addict": True, "unseen": "doctor"},
            "doctor's card",
        ),
        ("city", "mafia citizen citizen", {"drug_addict": True, "unseen": "citizen"}, "one doctor"),
        ("city", "mafia citizen citizen", {"duel": True, "unseen": "citizen"}, "two players"),
        ("city", "mafia citizen citizen", {"three_way": True}, "two gangs"),
        ("city", "mafia_don mafia_don yakuza citizen", {"three_way": True}, "one special role"),
        ("city", "mafia citizen citizen", {"mouthpiece": True}, "needs a commissar"),
        ("modern", "mafia_goon doctor tracker", {"drug_addict": True}, "needs a night"),
        ("ghosts", "killer doctor", {"last_post": True}, "can post already"),
    ],
)
def test_what_cannot_work_is_refused_before_the_game(ruleset, roles, house, fault):
    with pytest.raises(UnplayableError, match=fault):
        game(ruleset, roles, **house)


@pytest.mark.parametrize("setup", [id_ for id_ in setups() if id_[-1].isdigit() and "-" in id_])
def test_a_ready_setup_seats_the_number_in_its_id(setup):
    dealer = Dealer(setups()[setup])
    deal = dealer.deal(seed_from(0))
    state, _ = start(dealer.rules, deal.line_up, seed_from(0), deal.unseen)
    assert len(state.seats) == dealer.seats == int(setup.rpartition("-")[2])


@pytest.mark.parametrize("size", range(3, 31))
def test_city_line_ups_follow_the_table_size(size):
    roles = setups()[f"city-{size}"].roles
    usual = next((n for most, n in [(5, 1), (8, 2), (10, 3), (14, 4)] if size <= most), size // 3)
    counts = [roles.count(role) for role in ("mafia", "doctor", "courtesan", "commissar")]
    assert counts == [usual, 1, 1, size >= 6]
    if slow := setups().get(f"city-slow-{size}"):
        assert slow.roles.count("mafia") == size // 4


def test_the_unseen_card_can_be_any_but_the_addicts_doctor():
    dealer = Dealer(setups()["city-addict-4"])
    assert {dealer.deal(seed_from(n)).unseen for n in range(40)} == {
        "mafia",
        "courtesan",
        "citizen",
    }


@pytest.mark.parametrize(
    ("roles", "house", "expected"),
    [
        ("mafia citizen citizen citizen", {}, ""),
        ("mafia citizen citizen", {}, "The Mafia can win before"),
        ("mafia citizen citizen", {"opening": "day"}, ""),
        ("mafia courtesan citizen citizen", {}, "The Mafia can win before"),
        ("mafia commissar" + " citizen" * 5, {"commissar": "shoots"}, "The Town can win before"),
        ("mafia citizen citizen citizen", {"lylo_lock": True}, "Announcing LyLo"),
        ("mafia citizen citizen citizen", {"lylo_lock": True, "flip": "role"}, ""),
        ("mafia commissar citizen citizen", {"mouthpiece": True}, "A mouthpiece"),
        (
            "mafia citizen citizen citizen",
            {"half_voice": True, "mafia_wins": "wipeout"},
            "A half-voice",
        ),
    ],
)
def test_the_host_is_warned_of_early_wins_and_telling_options(roles, house, expected):
    found = warnings(make_rules("city", roles.split(), house), [roles.split()])
    assert [text[: len(expected)] for text in found] == [expected] * bool(expected)
