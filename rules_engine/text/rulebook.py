"""A game's house rules as sentences, under headings."""

from collections.abc import Iterator

from rules_engine.rules.form import rule_fields
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import counted, duration


def rulebook(house: HouseRules) -> dict[str, list[str]]:
    return {
        "The clock": list(_clock(house)),
        "By day": list(_day(house)),
        "By night": list(_night(house)),
        "Death and winning": list(_ending(house)),
        "The table": list(_table(house)),
        "The thread": list(_thread(house)),
    }


def _thread(house: HouseRules) -> Iterator[str]:
    yield (
        f"What counts as a vote: {rule_fields()['typed_votes'].choices[house.typed_votes].lower()}."
    )
    yield from _switched_on(house, "poll", "claims", "open_rooms")
    if house.tally_every:
        yield f"The tally is posted every {counted(house.tally_every, 'post')}."


def _switched_on(house: HouseRules, *names: str) -> Iterator[str]:
    """Rules whose own description says it all."""
    return (rule_fields()[name].description for name in names if getattr(house, name))


def _table(house: HouseRules) -> Iterator[str]:
    if not house.duel:
        yield f"A game takes {house.min_players} to {house.max_players} players."
    yield from _switched_on(
        house,
        "even_players",
        "unique_roles",
        "gangs_at_most_half",
        "leaderless",
        "extra_hand",
        "drug_addict",
        "three_way",
        "duel",
    )
    if house.drug_addict:
        yield "The doctor and the addict show their roles when they die."
    yield {
        "open": "The roles that the setup can deal are public.",
        "secret": "The list of roles is secret until the game is over.",
    }[house.role_list]
    if house.lesser_roles_from_night > 1:
        yield (
            f"Until Night {house.lesser_roles_from_night}, only gangs, detectives, doctors and"
            " sheriffs act."
        )
    yield from _switched_on(house, "parity_counts_blocked", "ripper_alone", "maniac_strangles")
    if not house.detective_succeeds:
        yield "A detective does not take a dead sheriff's place."
    if house.commissar != "checks":
        yield f"The commissar {rule_fields()['commissar'].choices[house.commissar].lower()}."
    if house.maniac_side != "own":
        yield f"The city's maniac plays for the {house.maniac_side}."


def _clock(house: HouseRules) -> Iterator[str]:
    if house.rounds:
        yield (
            f"There is no day or night, only rounds of {duration(house.day_hours)}. Votes and"
            " orders are sent in the same round; the vote falls first, then the orders."
        )
    else:
        yield (
            f"The game opens with {rule_fields()['opening'].choices[house.opening]}. Days last"
            f" {duration(house.day_hours)} and nights {duration(house.night_hours)}."
        )
    for phase in sorted(house.extra_hours):
        kind, number = phase.split()
        yield f"{phase.capitalize()} lasts {duration(house.hours(kind, int(number)))}."
    if house.night_ends == "ready":
        yield (
            f"A {'round' if house.rounds else 'night'} ends early once every player has said ready."
        )
    elif house.night_ends == "all_in" and house.rounds:
        yield f"A round ends early, {duration(house.grace)} after the last vote or order."
    elif house.night_ends == "all_in":
        yield (
            f"A night ends early, {duration(house.grace)} after the last order is in."
            " Its length can therefore hint at who has a night action."
        )


def _day(house: HouseRules) -> Iterator[str]:
    if not house.hammer:
        yield "A majority does not end the day early."
    else:
        since = f"From Day {house.hammer_from_day}, a" if house.hammer_from_day > 1 else "A"
        yield (
            f"{since} majority (more than half of the votes that can be cast) ends the day at once."
        )
    if house.at_deadline == "plurality":
        yield "At the deadline, the most votes decide. With no votes, nobody is eliminated."
        yield from _ties(house)
    else:
        yield "Without a majority at the deadline, nobody is eliminated."
    yield (
        f"You {'may' if house.self_votes else 'may not'} vote for yourself, and you"
        f" {'may' if house.nobody_votes else 'may not'} vote for no elimination."
    )
    yield from _switched_on(house, "two_votes", "secret_ballots", "compulsory_voting", "mayor")
    if house.last_words:
        yield (
            "Once a day, whoever is about to be eliminated gets"
            f" {_wait(house, house.last_words_hours)} for last words, during which votes can still"
            " move."
        )
    if house.autokill_days:
        yield (
            f"A player who does not post for {counted(house.autokill_days, 'day')} running is"
            " removed."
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
    wait = _wait(house, house.tiebreak_hours)
    if house.tie == "last_dead" and house.tie_extension_hours:
        more = _wait(house, house.tie_extension_hours)
        yield f"A tie while someone has not voted extends the day once, by {more}."
    yield {
        "random": "A tie is broken at random.",
        "nobody": "A tie eliminates nobody.",
        "runoff": (
            f"A tie goes to a runoff of {wait} between the tied. A second tie eliminates nobody."
        ),
        "last_dead": (
            f"The last player to die has {wait} to break a tie, in"
            " secret. Failing that, it is broken at random."
        ),
    }[house.tie]
    if house.nobody_wins_ties and house.nobody_votes:
        yield "No elimination wins any tie that it is part of."


def _night(house: HouseRules) -> Iterator[str]:
    if house.rounds:
        yield "The thread stays open. You can change an order until the round ends."
    else:
        yield "The thread is locked. You can change an order until the night ends."
    yield from _gangs(house)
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
    if house.dying_act:
        yield "A player who dies in the night still acts, and still gets a result."
    else:
        yield (
            "A player whom an attack kills does nothing that night, except an attack of their own."
        )
    yield from _switched_on(house, "night_details")


def _gangs(house: HouseRules) -> Iterator[str]:
    def chosen(name: str) -> str:
        return rule_fields()[name].choices[getattr(house, name)].lower()

    yield from _switched_on(house, "blind_mafia", "kill_carrier")
    if not house.blind_mafia:
        yield {
            "always": "A gang can talk in private at any time.",
            "night": "A gang can talk in private at night.",
            "never": "A gang has no private chat.",
        }[house.gang_chat]
    yield (
        f"A gang can attack {chosen('kill_targets')}. The order that stands is"
        f" {chosen('kill_order')}."
    )


def _ending(house: HouseRules) -> Iterator[str]:
    yield {
        "role": "A dead player's role is shown.",
        "side": "A death shows only whether the player was mafia.",
        "none": "A death shows nothing about the player.",
    }[house.flip] + " The cause of a night's death is not given."
    if not house.ghosts_vote:
        yield (
            "The dead cannot"
            f" post{', except as below' if house.last_post or house.mouthpiece else ''}."
        )
    yield from _switched_on(
        house, "ghosts_vote", "last_post", "name_in_blood", "half_voice", "mouthpiece"
    )
    if house.tie == "last_dead" or house.half_voice:
        last = rule_fields()["death_order"].choices[house.death_order].lower()
        yield f"Of one night's victims, {last} counts as the last to die."
    when = {
        "parity": "they are at least half of the living, and no rival killer is left",
        "outnumber": "they are more than half of the living",
        "wipeout": "only they and their allies are left",
    }[house.mafia_wins]
    yield f"The town wins when every enemy killer is dead. The mafia win when {when}."
    if house.last_to_die_decides:
        yield "If everyone dies at once, the game is judged as if the last to die had lived."
    days = house.draw_after_days
    quiet = counted(days, "round") if house.rounds else f"{counted(days, 'day')} and nights"
    yield f"After {quiet} with no death, it is a draw."


def _wait(house: HouseRules, hours: float) -> str:
    return duration(house.at_most_a_day(hours))
