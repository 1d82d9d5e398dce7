"""The engine beside PyPI's `mafia`, on the same night and the same kind of game."""

import random
import time
from collections.abc import Iterator
from statistics import median

import rules_engine
from benchmarks.rows import Row, faster
from benchmarks.stage import PEERS, Stage, ask
from rules_engine import Act, Command, Expire, Outcome, State, Vote
from rules_engine.abilities import GANG_KILL

ROUNDS = 5
NIGHTS = 200
GAMES = 200

# Seat 0 kills seat 8, who is saved; the vigilante's shot at seat 9 falls on the bodyguard.
NIGHT_ROLES = [
    *("mafia_goon", "mafia_roleblocker", "mafia_watcher", "role_cop", "doctor", "tracker"),
    *("vigilante", "bodyguard", *["vanilla_town"] * 5),
]
NIGHT_TARGETS = [8, 3, 8, 0, 8, 0, 9, 9]
GAME_ROLES = ["mafia_goon"] * 2 + ["vanilla_town"] * 7


def measure(_: Stage) -> Iterator[Row]:
    ours, peers = [], []
    for _round in range(ROUNDS):
        ours.append({**night(), **games()})
        peers.append(ask("peers.mafia_games", NIGHTS, GAMES, python=PEERS, env=None))

    def both(key: str) -> tuple[float, float]:
        return median(each[key] for each in ours), median(each[key] for each in peers)

    whole, peers_whole = map(sum, zip(both("orders"), both("night"), strict=True))
    yield faster("A 13-player night with its 8 orders", whole, peers_whole, must=5, aim=10)
    yield faster("A whole random 7:2 game", *both("game"), must=5, aim=10)
    yield Row("Days in such a game", "{:.2f} beside {:.2f}".format(*both("days")))


def night() -> dict[str, float]:
    rules = rules_engine.make_rules("modern", NIGHT_ROLES, {"opening": "night"})
    state = rules_engine.start(rules, NIGHT_ROLES, rules_engine.seed_from(1)).state
    powers = [rules.roles[role].powers for role in NIGHT_ROLES]
    acts = [
        Act(seat, powers[seat][0].ability if seat else GANG_KILL, (target,))
        for seat, target in enumerate(NIGHT_TARGETS)
    ]
    began = time.perf_counter()
    for _ in range(NIGHTS):
        ordered = state
        for act in acts:
            ordered = _step(ordered, act)
    orders_in = time.perf_counter()
    for _ in range(NIGHTS):
        dawn = _step(ordered, Expire())
    ended = time.perf_counter()
    if dawn.deaths != (7,):
        raise RuntimeError(f"Only the bodyguard should die, not {dawn.deaths}")
    return {"orders": (orders_in - began) / NIGHTS, "night": (ended - orders_in) / NIGHTS}


def games() -> dict[str, float]:
    """By day everyone votes for another at random; by night the mafia kill at random."""
    rules = rules_engine.make_rules("modern", GAME_ROLES, {"hammer": False})
    chance, days = random.Random(1), 0
    began = time.perf_counter()
    for number in range(GAMES):
        state = rules_engine.start(rules, GAME_ROLES, rules_engine.seed_from(number)).state
        while not state.ending:
            living = state.living
            if state.phase.kind == "day":
                days += 1
                for seat in living:
                    target = chance.choice([other for other in living if other != seat])
                    state = _step(state, Vote(seat, target))
            else:
                victim = chance.choice([seat for seat in living if seat >= 2])
                state = _step(state, Act(living[0], GANG_KILL, (victim,)))
            state = _step(state, Expire())
    return {"game": (time.perf_counter() - began) / GAMES, "days": days / GAMES}


def _step(state: State, command: Command) -> State:
    outcome = rules_engine.step(state, command)
    if not isinstance(outcome, Outcome):
        raise RuntimeError(f"{command} was refused: {outcome}")
    return outcome.state
