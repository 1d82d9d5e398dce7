import random

import pytest

from rules_engine import (
    Expire,
    Onlooker,
    Refusal,
    SetEdge,
    SetWindow,
    Shoot,
    Vote,
    events,
    load,
    make_rules,
    reopen,
    save,
    seed_from,
    start,
    step,
    view,
)
from rules_engine.variants.thread_attacks import EDGES, is_open

OPEN = SetWindow(open=True)


def mash(seats=9, seed=1, roles=(), **options):
    line_up = ["mafia_goon"] * (seats // 4) + list(roles)
    line_up += ["vanilla_town"] * (seats - len(line_up))
    rules = make_rules("modern", line_up, {"opening": "day", "attack_chance": 100} | options)
    return start(rules, line_up, seed_from(seed)).state


def after(state, *commands):
    happened = []
    for command in commands:
        state, more = step(state, command)
        happened += more
    return state, happened


def test_a_miss_looks_the_same_whatever_its_cause():
    causes = [(4, "aim", -100), (0, "exposure", -100), (0, "shields", 1), (0, "immune", 1)]
    worlds = [after(mash(), SetEdge(*cause), OPEN, Shoot(4, 0)) for cause in causes]
    worlds.append(after(mash(attack_chance=1), OPEN, Shoot(4, 0)))
    for viewer in (*range(9), Onlooker.SPECTATOR):
        seen = [
            (view(state, viewer), [event for event in happened if event.audience.includes(viewer)])
            for state, happened in worlds
        ]
        assert all(each == seen[0] for each in seen)
        assert not seen[0][1][-1].hit
    reasons = {happened[-1].reason for _, happened in worlds}
    assert reasons == {"shot_wide", "shot_shielded", "shot_immune"}


def test_a_shot_hits_when_its_draw_is_below_the_chance():
    hits = 0
    for seed in range(400):
        _, (_, drew, shot, *_) = after(mash(seed=seed, attack_chance=15), OPEN, Shoot(4, 0))
        assert (drew.size, shot.hit) == (100, drew.index < 15)
        hits += shot.hit
    assert 40 < hits < 80


def test_a_shot_that_an_undo_takes_back_is_drawn_afresh():
    night, _ = after(mash(attack_chance=1, kill_mandatory=False), Expire())
    day, first = after(night, Expire(), OPEN, Shoot(4, 0))
    back, _ = reopen(day, night, 1)
    assert not is_open(back)
    _, second = after(back, Expire(), OPEN, Shoot(4, 0))
    labels = {(e.phase, e.counter) for e in first + second if isinstance(e, events.Drew)}
    assert labels == {("day 2", 0), ("day 2", 1)}


@pytest.mark.parametrize(
    ("seats", "options"),
    [(100, {}), (20, {"tie": "runoff", "last_words": True}), (20, {"tie": "last_dead"})],
)
def test_a_mash_is_played_to_its_end_and_survives_saving(seats, options):
    chance, roles = random.Random(1), ["hunter", "cop", "doctor"]
    state = mash(seats, roles=roles, attack_chance=15, mayor=True, **options)
    while not state.ending:
        commands = [OPEN]
        for seat in state.living:
            edge, target = chance.choice(list(EDGES)), chance.choice(state.living)
            commands += [SetEdge(seat, edge, chance.randint(0, 1)), Vote(seat, target)]
            commands.append(Shoot(seat, chance.choice(state.living)))
        for command in [*commands, Expire()]:
            if not isinstance(outcome := step(state, command), Refusal):
                state = outcome.state
        assert load(save(state)) == state
    assert any(seat.cause == "shot" for seat in state.seats)
