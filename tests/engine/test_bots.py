import ast
from dataclasses import replace
from pathlib import Path

import pytest

import rules_engine.bots
from rules_engine import (
    Act,
    Expire,
    Refusal,
    Vote,
    make_rules,
    rulesets,
    seed_from,
    start,
    step,
    view,
)
from rules_engine.bots import BOTS, Claim, Sight, reads, talk
from rules_engine.bots.table import BotTable
from rules_engine.library.shipped import library
from tests.engine.random_play import mixed_game, shipped_game

SENSIBLE = BOTS["sensible"]
GOON, COP, DOCTOR, TOWN = "mafia_goon", "cop", "doctor", "vanilla_town"
LINE_UP = [GOON, GOON, COP, DOCTOR, TOWN, TOWN, TOWN, TOWN, TOWN]
SEEDS = [str(number) for number in range(12)]


def after(*commands, line_up=LINE_UP, **options):
    rules = make_rules("modern", line_up, {"opening": "night", **options})
    state, _ = start(rules, line_up, seed_from(1))
    for command in commands:
        state, _ = step(state, command)
    return state


def decisions(bot, state, seat, said=(), seed="0"):
    sight = Sight(state, seat, said, seed)
    return bot.claim(sight), bot.orders(sight), bot.vote(sight)


def moments(state, bot):
    """The state and the talk before every step of one game."""
    table, seen = BotTable(state, bot, "0"), []
    send = table._send

    def noting(command):
        seen.append((table.state, tuple(table.said)))
        send(command)

    table._send = noting
    for _ in table.play():
        pass
    return seen


def other_world(state, seat):
    """Another seed, no orders but the seat's own, and the roles that it cannot know moved round."""
    seen = view(state, seat)
    known = {seat, *(mate for mate, _ in seen.card.teammates)}
    unknown = [s.number for s in seen.seats if not s.shown and s.number not in known]
    world = state.copy()
    world.seed, world.orders = seed_from(99), list(seen.orders)
    for here, there in zip(unknown, unknown[1:] + unknown[:1], strict=True):
        role = state.seats[there].role
        card = state.rules.roles[role]
        world.seats[here] = replace(
            state.seats[here],
            role=role,
            dealt=role,
            side=card.side,
            powers=card.powers,
            uses=(),
            results=(),
        )
    return world


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
@pytest.mark.parametrize("setup", ["d6", "classic-11", "tabletop-8", "city-6", "ghosts-6"])
def test_a_bot_plays_alike_in_two_worlds_that_its_seat_cannot_tell_apart(bot, setup):
    compared = 0
    for number, (state, said) in enumerate(moments(shipped_game(setup).state, bot)):
        for seat in range(number % 3, len(state.seats), 3):
            world = other_world(state, seat)
            if world.seats != state.seats and view(world, seat) == view(state, seat):
                assert decisions(bot, world, seat, said) == decisions(bot, state, seat, said)
                compared += 1
    assert compared > 10


def test_the_two_worlds_catch_a_bot_that_peeks():
    class Cheat(type(SENSIBLE)):
        def vote(self, sight):
            return Vote(sight.seat, sight._state.killers()[-1])

    state = after(Expire())
    seat = state.living[-1]
    world = other_world(state, seat)
    assert view(world, seat) == view(state, seat)
    assert decisions(Cheat(), world, seat) != decisions(Cheat(), state, seat)


def test_only_the_sight_and_the_table_hold_the_state():
    for path in Path(rules_engine.bots.__file__).parent.glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text()))
        used = {getattr(node, "attr", getattr(node, "id", "")) for node in nodes}
        assert path.stem in ("sight", "table") or not used & {"State", "state", "_state"}


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_bots_finish_games_of_any_roles_and_house_rules_without_a_refused_move(bot):
    for number in range(16):
        table = BotTable(mixed_game(number).state, bot, str(number))
        for phases, state in enumerate(table.play()):
            assert phases < 300
            for seat in range(phases % 2, len(state.seats), 2):
                _, orders, vote = decisions(bot, state, seat, table.said)
                for command in filter(None, [*orders, vote]):
                    assert not isinstance(step(state, command), Refusal), (number, command)
        assert table.state.ending


def test_bots_use_every_power_of_every_shipped_role():
    unused = []
    roles = dict(library().roles)
    for book in rulesets().values():
        prefix = "" if book.id == "modern" else f"{book.id}."
        roles |= {prefix + role_id: role for role_id, role in book.roles.items()}
    for role_id, role in roles.items():
        if role.counts == () or not role.powers:
            continue
        line_up = [role_id] * min(role.counts or [1]) + [GOON] + [TOWN] * 5
        day, _ = start(make_rules("modern", line_up), line_up, seed_from(1))
        for state in (day, step(day, Expire()).state):
            offered = {offer.ability for offer in Sight(state, 0, (), "").offers}
            for seed in SEEDS:
                for bot in BOTS.values():
                    for order in bot.orders(Sight(state, 0, (), seed)):
                        assert not isinstance(step(state, order), Refusal), (role_id, order)
                        offered.discard(order.ability)
            unused += [(role_id, ability) for ability in offered]
    assert unused == []


@pytest.mark.parametrize("bot", BOTS.values(), ids=BOTS)
def test_a_seed_repeats_a_game(bot):
    def game(seed):
        table = BotTable(shipped_game("classic-7").state, bot, seed)
        return list(table.play()), table.state, table.said

    assert game("a") == game("a") != game("b")


def test_a_cop_claims_a_guilty_and_the_table_follows():
    day = after(Act(2, "inspect", (0,)), Act(0, "gang_kill", (8,)), Expire())
    claim, _, vote = decisions(SENSIBLE, day, 2)
    assert (claim, vote) == (Claim(2, "Cop", True, ((0, True),)), Vote(2, 0))
    assert decisions(SENSIBLE, day, 2, [claim])[0] is None
    answers = set()
    for seed in SEEDS:
        assert decisions(SENSIBLE, day, 4, [claim], seed)[2] == Vote(4, 0)
        assert decisions(SENSIBLE, day, 1, [claim], seed)[2].target not in (0, 1)
        answers.add(decisions(SENSIBLE, day, 0, [claim], seed)[0])
    assert answers == {None, Claim(0, "Cop", True, ((2, True),))}

    night, _ = step(day, Expire())
    for seed in SEEDS:
        assert decisions(SENSIBLE, night, 1, [claim], seed)[1] == [Act(1, "gang_kill", (2,))]
        assert decisions(SENSIBLE, night, 3, [claim], seed)[1] == [Act(3, "heal", (2,))]
        assert decisions(SENSIBLE, night, 2, [claim], seed)[1][0].targets != (0,)


def test_the_town_turn_on_a_claim_that_a_flip_disproves():
    day = after(Act(0, "gang_kill", (8,)), Expire())
    lie = Claim(1, "Cop", True, ((8, True), (5, True)))
    assert {decisions(SENSIBLE, day, 4, [lie], seed)[2] for seed in SEEDS} == {Vote(4, 1)}


def test_a_tracker_accuses_whoever_visited_the_victim():
    line_up = [GOON, GOON, "tracker", *LINE_UP[3:]]
    day = after(Act(2, "track", (0,)), Act(0, "gang_kill", (8,)), Expire(), line_up=line_up)
    assert decisions(SENSIBLE, day, 2)[0].verdicts == ((0, True),)


def test_masons_vouch_for_each_other_only_under_pressure():
    line_up = [GOON, GOON, "mason", "mason", *LINE_UP[4:]]
    night = (Act(0, "gang_kill", (8,)), Expire())
    assert decisions(SENSIBLE, after(*night, line_up=line_up), 2)[0] is None
    day = after(*night, Vote(0, 3), Vote(1, 3), Vote(4, 3), line_up=line_up)
    claim = decisions(SENSIBLE, day, 2)[0]
    assert claim == Claim(2, "Mason", True, ((3, False),))
    assert decisions(SENSIBLE, day, 4, [claim])[2].target not in (2, 3)


def test_a_mafia_bot_leaves_a_teammates_kill_standing():
    assert decisions(SENSIBLE, after(Act(0, "gang_kill", (8,))), 1)[1] == []


def test_claims_are_read_back_from_the_words_of_bots_and_people():
    names = ["Dr. Moth", "Ada (bot)", "Zoë"]
    claim = Claim(1, "Parity Cop", True, ((0, True), (2, False)), leans=((1, False),))
    assert talk.hear([(1, talk.words(claim, names))], names, []) == [claim]
    posts = [
        (2, "Ada is mafia."),
        (2, "/claim cop\nada is scum! Zoë is not mafia.\n\n/vote Ada"),
        (0, "> /claim cop\n> Zoë is mafia\n\n/claim Innocent"),
    ]
    assert talk.hear(posts, names, ["Innocent"]) == [
        Claim(2, "cop", True, ((1, True), (2, False))),
        Claim(0, "Innocent", False),
    ]


@pytest.mark.parametrize(
    ("role", "ability", "other", "claim", "verdict"),
    [
        ("role_cop", "check_role", "mafia_watcher", None, True),
        ("role_cop", "check_role", "mafia_role_cop", None, True),
        ("role_cop", "check_role", "bodyguard", None, False),
        ("role_cop", "check_role", GOON, None, None),
        ("role_cop", "check_role", GOON, "Doctor", True),
        ("gunsmith", "frisk", GOON, None, True),
        ("gunsmith", "frisk", TOWN, None, False),
        ("vanilla_cop", "check_vanilla", "mafia_watcher", "Vanilla Town", True),
        ("neapolitan", "check_townie", GOON, "VT", True),
        ("tracker", "track", "mafia_watcher", None, None),
        ("tracker", "track", "mafia_watcher", "Vanilla Town", True),
        ("reporter", "report", "mafia_watcher", "Doctor", None),
        ("follower", "follow", "mafia_watcher", "Doctor", True),
    ],
)
def test_a_result_is_read_against_the_role_list_and_the_claims(
    role, ability, other, claim, verdict
):
    line_up = [GOON, other, role, *LINE_UP[3:]]
    orders = [Act(1, "watch", (4,))] if other == "mafia_watcher" else []
    day = after(
        *orders, Act(2, ability, (1,)), Act(0, "gang_kill", (8,)), Expire(), line_up=line_up
    )
    said = [Claim(1, claim, claim == "Doctor")] if claim else []
    assert reads.findings(Sight(day, 2, said, "0")).get(1) is verdict


def test_a_secret_role_list_tells_a_bot_nothing():
    line_up = [GOON, "mafia_watcher", "role_cop", *LINE_UP[3:]]
    day = after(Act(2, "check_role", (1,)), Expire(), line_up=line_up, role_list="secret")
    assert day.seats[2].results
    assert reads.findings(Sight(day, 2, (), "0")) == {}


def test_a_guilty_result_is_heard_before_anyone_is_hammered():
    day = after(Act(2, "inspect", (0,)), Act(0, "gang_kill", (8,)), Expire())
    for seed in SEEDS:
        table = BotTable(day, SENSIBLE, seed)
        night = next(state for state in table.play() if state.phase.kind == "night")
        assert table.said[0] == Claim(2, "Cop", True, ((0, True),))
        assert night.deaths[-1] in (0, 2)


@pytest.mark.parametrize(
    ("role", "ability", "target", "leans"),
    [
        ("motion_detector", "detect_motion", 0, {0: True}),
        ("motion_detector", "detect_motion", 5, {5: False}),
        ("role_cop", "check_role", 5, {5: False}),
        ("roleblocker", "block", 0, {0: True}),
        ("roleblocker", "block", 1, {}),
        ("doctor", "heal", 8, {8: False}),
        ("doctor", "heal", 5, {}),
    ],
)
def test_a_hint_is_remembered_and_told_on_the_third_day(role, ability, target, leans):
    line_up = [GOON, GOON, role, *LINE_UP[3:]]
    first = (Act(2, ability, (target,)), Act(0, "gang_kill", (8,)), Expire())
    later = [(Expire(), Act(0, "gang_kill", (seat,)), Expire()) for seat in (7, 6)]
    assert decisions(SENSIBLE, after(*first, line_up=line_up), 2)[0] is None
    day = after(*first, *later[0], *later[1], line_up=line_up)
    claim = decisions(SENSIBLE, day, 2)[0]
    assert dict(claim.leans) == leans
    assert decisions(SENSIBLE, day, 1)[0] == Claim(1, "Vanilla Town", power=False)
    if leans.get(0):
        assert {decisions(SENSIBLE, day, 4, [claim], seed)[2] for seed in SEEDS} == {Vote(4, 0)}


@pytest.mark.parametrize("night_ends", ["everyone", "deadline"])
def test_a_bot_that_holds_its_fire_passes_where_no_order_means_a_random_target(night_ends):
    line_up = [GOON, "vigilante", *[TOWN] * 7]
    for seed in SEEDS:
        state = after(line_up=line_up, unsent="random", night_ends=night_ends)
        dawn = next(s for s in BotTable(state, SENSIBLE, seed).play() if s.phase.has_votes)
        assert len(dawn.deaths) == 1
