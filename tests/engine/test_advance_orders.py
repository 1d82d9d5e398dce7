"""Advance orders and the preview, as the engine judges them."""

import pytest

from rules_engine import Act, Expire, Vote, events, make_rules, seed_from, start, step
from rules_engine.advance.facts import public_facts, who_fits
from rules_engine.advance.judging import judge
from rules_engine.advance.plans import Choice, Condition, Line, Plan, coming_offers
from rules_engine.game.refusals import Refusal
from rules_engine.preview import preview

ANN, BOB, CAT, DAN, EVE, FAY, GUS = range(7)
ROLES = ["mafia_don", "mafia_goon", "inspector", "doctor", "innocent", "innocent", "innocent"]


def play(*commands, roles=ROLES, ruleset="classic", **house):
    rules = make_rules(ruleset, roles, {"opening": "day", "advance_orders": True} | house)
    state, happened = start(rules, roles, seed_from(1))
    for command in commands:
        state, more = step(state, command)
        happened += more
    return state, happened


def dusk(**house):
    """Bob, a goon, has been voted out."""
    votes = [Vote(CAT, BOB), Vote(DAN, BOB), Vote(EVE, BOB), Vote(ANN, EVE), Vote(FAY, None)]
    state, happened = play(*votes, Expire(), **house)
    claims = {DAN: "I'm the town DOCTOR", EVE: "not the doctor", FAY: "Doctor"}
    return state, public_facts(state, happened, claims)


@pytest.mark.parametrize(
    ("condition", "house", "seats"),
    [
        ((BOB, "alive"), {}, []),
        ((BOB, "dead"), {}, [BOB]),
        (("anyone", "eliminated"), {}, [BOB]),
        (("eliminated", "flipped_side", "mafia"), {}, [BOB]),
        (("eliminated", "flipped_side", "mafia"), {"flip": "role"}, [BOB]),
        (("eliminated", "flipped_side", "not_mafia"), {}, []),
        ((BOB, "flipped_role", "Mafia Goon"), {"flip": "role"}, [BOB]),
        (("anyone", "voted", "eliminated"), {}, [CAT, DAN, EVE]),
        (("anyone", "voted", "nobody"), {}, [FAY]),
        ((ANN, "voted", EVE), {}, [ANN]),
        (("anyone", "claimed", "Doctor"), {}, [DAN, FAY]),
        # What the game keeps secret is never true.
        ((ANN, "flipped_side", "mafia"), {}, []),
        ((BOB, "flipped_role", "Mafia Goon"), {}, []),
        ((BOB, "flipped_side", "mafia"), {"flip": "none"}, []),
        (("anyone", "voted", "eliminated"), {"secret_ballots": True}, []),
    ],
)
def test_a_condition_reads_public_facts_and_no_others(condition, house, seats):
    assert who_fits(Condition(*condition), dusk(**house)[1]) == seats


def test_the_first_line_that_holds_and_is_legal_is_sent_or_else_the_default():
    state, facts = dusk()
    lines = (
        Line(Condition(BOB, "alive"), Choice((GUS,))),
        Line(Condition(BOB, "alive", unless=True), Choice((BOB,))),
        Line(Condition("anyone", "voted", "eliminated"), Choice(("them",))),
    )
    verdict = judge(state, CAT, "inspect", Plan(lines, Choice((FAY,))), facts)
    assert verdict.act.targets == (DAN,), "Cat fits first, but cannot choose herself"
    assert [tried.fault for tried in verdict.tried] == ["untrue", Refusal.TARGET_DEAD, None]
    assert judge(state, CAT, "inspect", Plan(lines[:2], Choice((FAY,))), facts).act.targets == (
        FAY,
    )
    assert judge(state, CAT, "inspect", Plan(lines[:2]), facts).act is None
    assert judge(state, EVE, "inspect", Plan(lines), facts).bar == "not_tonight"


def test_a_role_with_one_action_keeps_the_first_order_sent():
    roles = ["mafia", "commissar", *["citizen"] * 4]
    state, happened = play(
        Expire(), roles=roles, ruleset="city", commissar="shoots", two_votes=False
    )
    first, second = (offer.ability for offer in coming_offers(state, BOB))
    plan, facts = Plan(default=Choice((ANN,))), public_facts(state, happened, {})
    state, _ = step(state, judge(state, BOB, first, plan, facts).act)
    assert judge(state, BOB, second, plan, facts).bar == "one_action"


def test_only_orders_that_can_still_be_changed_are_left_in_advance():
    state, _ = play(roles=["mafia_don", "lover", "inspector", "innocent", "innocent"])
    asked = [[offer.ability for offer in coming_offers(state, seat)] for seat in range(4)]
    assert asked == [["gang_kill"], [], ["inspect"], []]
    assert coming_offers(play(advance_orders=False)[0], CAT) == []


def test_an_advance_order_stands_but_ends_no_night_until_its_owner_sends_it():
    sent = [Expire(), Act(ANN, "gang_kill", (EVE,)), Act(CAT, "inspect", (ANN,))]
    state, _ = play(*sent, Act(DAN, "heal", (EVE,), advance=True), night_ends="all_in")
    assert "grace" not in state.clocks
    assert step(state, Expire()).state.deaths == ()
    assert "grace" in step(state, Act(DAN, "heal", (EVE,))).state.clocks


def test_a_preview_is_what_dawn_brings_and_marks_what_rests_on_chance():
    state, _ = play(Expire(), Act(CAT, "inspect", (ANN,)), Act(DAN, "heal"))
    foreseen = preview(state)
    assert [each.event for each in foreseen] == step(state, Expire()).events
    chances = {(type(each.event), each.chance) for each in foreseen}
    assert {(events.Visited, "drawn"), (events.Visited, ""), (events.Learned, "")} <= chances
    assert {chance for kind, chance in chances if kind is events.Died} == {"follows"}
    state, _ = step(state, Act(ANN, "gang_kill", (EVE,)))
    assert not any(each.chance for each in preview(state))
