"""The night and the games of `benchmarks.engine`, through PyPI's `mafia`."""

import json
import random
import sys
import time
from statistics import mean
from typing import Any

import mafia as m


def seated(town_roles: list[Any], mafia_roles: list[Any], seed: int) -> tuple[Any, Any, list[Any]]:
    game = m.Game(seed=seed)
    town, gang = game.add_faction(m.Town()), game.add_faction(m.Mafia("Mafia"))
    roles = [role(gang) for role in mafia_roles] + [role(town) for role in town_roles]
    players = [game.add_player(f"P{seat}", role) for seat, role in enumerate(roles)]
    game.begin()
    return game, gang, players


def night() -> tuple[float, float]:
    """The time to take the orders, and to resolve them. It checks them only as it resolves."""
    town = [m.Cop, m.Doctor, m.Tracker, m.Vigilante, m.Bodyguard, *[m.Villager] * 5]
    game, gang, seats = seated(town, [m.Goon, m.Roleblocker, m.Watcher], 1)
    phase, began = m.Night(1), time.perf_counter()
    phase.add_action(m.FactionAction(gang, m.Kill(seats[0], seats[8])))
    others = [m.Roleblock, m.Watch, m.Investigate, m.Protect, m.Track, m.Kill, m.Guard]
    for seat, action, target in zip(seats[1:8], others, [3, 8, 0, 8, 0, 9, 9], strict=True):
        phase.add_action(action(seat, seats[target]))
    orders_in = time.perf_counter()
    game.resolve(phase)
    ended = time.perf_counter()
    if [seat for seat in seats if not seat.alive] != [seats[7]]:
        raise RuntimeError("Only the bodyguard should die")
    return orders_in - began, ended - orders_in


def play(seed: int, chance: random.Random) -> int:
    """Returns its days. It is stopped at parity as ours is, and never asked who has won."""
    game, gang, seats = seated([m.Villager] * 7, [m.Goon] * 2, seed)
    phase, days = m.Day(1), 0
    while True:
        living = [seat for seat in seats if seat.alive]
        goons = [seat for seat in seats[:2] if seat in living]
        if not goons or 2 * len(goons) >= len(living):
            return days
        if isinstance(phase, m.Day):
            days += 1
            for seat in living:
                phase.set_vote(seat, chance.choice([other for other in living if other != seat]))
        else:
            victim = chance.choice(living[len(goons) :])
            phase.add_action(m.FactionAction(gang, m.Kill(goons[0], victim)))
        game.resolve(phase)
        phase = phase.next_phase()


def main(nights: int, games: int) -> None:
    orders, resolving = zip(*(night() for _ in range(nights)), strict=True)
    found = {"orders": mean(orders), "night": mean(resolving)}
    chance, began = random.Random(1), time.perf_counter()
    days = sum(play(number, chance) for number in range(games))
    print(json.dumps(found | {"game": (time.perf_counter() - began) / games, "days": days / games}))


main(*map(int, sys.argv[1:]))
