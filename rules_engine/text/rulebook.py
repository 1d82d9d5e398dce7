"""A game's house rules as sentences, under headings."""

from collections.abc import Iterator

from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import counted, duration


def rulebook(house: HouseRules) -> dict[str, list[str]]:
    return {
        "The clock": list(_clock(house)),
        "By day": list(_day(house)),
        "By night": list(_night(house)),
        "Death and winning": list(_ending(house)),
    }


def _clock(house: HouseRules) -> Iterator[str]:
    yield (
        f"The game opens with {house.opening.capitalize()} 1. Days last"
        f" {duration(house.day_hours)} and nights {duration(house.night_hours)}."
    )
    for phase in sorted(house.extra_hours):
        kind, number = phase.split()
        yield f"{phase.capitalize()} lasts {duration(house.hours(kind, int(number)))}."
    if house.night_ends == "all_in":
        yield (
            f"A night ends early, {duration(house.grace_hours)} after the last order is in."
            " Its length can therefore hint at who has a night action."
        )


def _day(house: HouseRules) -> Iterator[str]:
    if not house.hammer:
        yield "A majority does not end the day early."
    else:
        since = f"From Day {house.hammer_from_day}, a" if house.hammer_from_day > 1 else "A"
        yield f"{since} majority (more than half of the living) ends the day at once."
    if house.at_deadline == "plurality":
        yield "At the deadline, the most votes decide. With no votes, nobody is eliminated."
        yield from _ties(house)
    else:
        yield "Without a majority at the deadline, nobody is eliminated."
    yield (
        f"You {'may' if house.self_votes else 'may not'} vote for yourself, and you"
        f" {'may' if house.nobody_votes else 'may not'} vote for no elimination."
    )
    if house.lylo_lock:
        yield (
            "When a day dawns with town just one more than the mafia (LyLo), everyone is told so,"
            " and a vote cannot be changed or withdrawn."
        )
    if house.false_bomb != "refused":
        ends = ", and the day ends with no elimination" if house.false_bomb == "ends_day" else ""
        yield f"Anyone can try to bomb. Whoever tries without holding one is disqualified{ends}."


def _ties(house: HouseRules) -> Iterator[str]:
    if house.tie == "last_dead" and house.tie_extension_hours:
        more = duration(house.tie_extension_hours)
        yield f"A tie while someone has not voted extends the day once, by {more}."
    yield {
        "random": "A tie is broken at random.",
        "nobody": "A tie eliminates nobody.",
        "last_dead": (
            f"The last player to die has {duration(house.tiebreak_hours)} to break a tie, in"
            " secret. Failing that, it is broken at random."
        ),
    }[house.tie]
    if house.nobody_wins_ties and house.nobody_votes:
        yield "No elimination wins any tie that it is part of."


def _night(house: HouseRules) -> Iterator[str]:
    yield "The thread is locked. You can change an order until the night ends."
    if house.unsent == "random":
        yield "An action that you do not send gets a random target. To do nothing, pass."
    else:
        yield "An action that you do not send is not made."
    if house.kill_mandatory:
        yield "The mafia must kill. If they send no order, victim and carrier are drawn at random."
    yield f"Actions resolve in this order: {', '.join(house.night_order)}."
    if house.blocks == "together":
        yield "All blocks land together, so a block never stops a block."
    else:
        yield (
            "A blocked blocker blocks nobody. In a loop of blocks the mafia's land first;"
            " a loop within one side cancels out."
        )
    if house.block_feedback:
        yield "An investigator who is blocked is told so, if a result was due. Nobody else is."
    else:
        yield "Nobody is told that they were blocked."
    if house.overdose:
        yield "Two doctors on one player kill that player."
    if not house.repeat_protection:
        yield "Nobody can protect the same player two nights running."
    yield "A player who dies in the night still acts, and still gets a result."


def _ending(house: HouseRules) -> Iterator[str]:
    yield {
        "role": "A dead player's role is shown.",
        "side": "A death shows only whether the player was mafia.",
        "none": "A death shows nothing about the player.",
    }[house.flip] + " The cause of a night's death is not given, and the dead cannot post."
    when = {
        "parity": "they are at least half of the living",
        "outnumber": "they are more than half of the living",
        "wipeout": "only they and their allies are left",
    }[house.mafia_wins]
    yield f"The town wins when the mafia are dead. The mafia win when {when}."
    if house.last_to_die_decides:
        yield "If everyone dies at once, the game is judged as if the last to die had lived."
    yield f"After {counted(house.draw_after_days, 'day')} and nights with no death, it is a draw."
