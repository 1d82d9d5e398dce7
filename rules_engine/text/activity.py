"""The rules on how much a player must and may post."""

from collections.abc import Iterator

from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import counted, duration


def activity_rules(house: HouseRules) -> Iterator[str]:
    day = "round" if house.rounds else "day"
    if house.post_minimum:
        yield (
            f"Each living player owes {counted(house.post_minimum, 'post')} a {day}. A post that is"
            " only a vote does not count, nor does one that the host hides or strikes as filler."
            f" A {day} that ends early asks for fewer, in proportion."
        )
        if house.prods:
            yield f"With a quarter of the {day} left, whoever is short is prodded in private."
        if house.missed_minimum == "replace":
            yield "A player who misses the minimum is replaced."
        else:
            yield "A player who misses the minimum is replaced, unless the host excuses them."
    if house.post_cap:
        lifts = f", until its last {duration(house.cap_lifts)}" if house.cap_lifts else ""
        yield (
            f"A player may make {counted(house.post_cap, 'post')} a {day}{lifts}. A post that is"
            " only a vote is always allowed."
        )
    if house.absence_hours:
        excuses = " It lowers the minimum in proportion." if house.post_minimum else ""
        yield f"A player may declare up to {duration(house.absence_hours)} of absence.{excuses}"
