"""A game's house rules as sentences, under headings."""

from collections.abc import Iterator

from rules_engine.moments import variants
from rules_engine.rules.form import rule_fields
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.activity import activity_rules
from rules_engine.text.in_play import InPlay, in_play
from rules_engine.text.traits import side_goal
from rules_engine.text.words import counted, duration


def rulebook(house: HouseRules, rules: Ruleset | None = None) -> dict[str, list[str]]:
    """Given the game's `rules`, it leaves out what cannot matter with their roles."""
    for variant in variants(house):
        if variant.one_vote:
            heading, lines = variant.rulebook(house)
            lines += _switched_on(house, "leaderless")
            return {heading: lines, "The thread": list(_thread(house))}
    play = in_play(house, rules)
    return {
        "The clock": list(_clock(house)),
        "The vote" if house.rounds else "By day": [*_day(house, play), *_secret_votes(play)],
        "Orders" if house.rounds else "By night": list(_night(house, play)),
        "Death and winning": list(_ending(house, play)),
        "The table": list(_table(house, play)),
        "The thread": list(_thread(house)),
    }


def _thread(house: HouseRules) -> Iterator[str]:
    yield (
        f"What counts as a vote: {rule_fields()['typed_votes'].choices[house.typed_votes].lower()}."
    )
    yield from _switched_on(house, "poll", "claims", "reactions", "open_rooms")
    yield from _switched_on(house, "dead_chat", "dead_see_secrets", "private_messages")
    if house.tally_every:
        yield f"The tally is posted every {counted(house.tally_every, 'post')}."
    yield from activity_rules(house)
    yield f"A backup has {duration(house.offer_hours)} to accept an open seat."


def _switched_on(house: HouseRules, *names: str) -> Iterator[str]:
    """Rules whose own description says it all."""
    return (rule_fields()[name].description for name in names if getattr(house, name))


def _table(house: HouseRules, play: InPlay) -> Iterator[str]:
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
    )
    for variant in variants(house):
        yield from variant.table_rules
    yield {
        "open": "The roles that the setup can deal are public.",
        "secret": "The list of roles is secret until the game is over.",
    }[house.role_list]
    if play.masks:
        listed = " The list of roles gives each as its card does." * (house.role_list == "open")
        yield (
            "This game may have false cards and false flips: a card can hide or mistake what its"
            f" role does, and a death can show another role.{listed} The last post tells the truth."
        )
    if house.lesser_roles_from_night > 1:
        yield (
            f"Until Night {house.lesser_roles_from_night}, only gangs, detectives, doctors and"
            " sheriffs act."
        )
    yield from _role_options(house, play)


def _role_options(house: HouseRules, play: InPlay) -> Iterator[str]:
    if play.has("inspect"):
        yield from _switched_on(house, "cop_head_start")
    if play.has("compare"):
        yield from _switched_on(house, "parity_counts_blocked")
    yield from _library_options(house, play)
    if play.rivals:
        yield from _switched_on(house, "ripper_alone")
    if play.has("strangle"):
        yield from _switched_on(house, "maniac_strangles")
    if not house.detective_succeeds and play.has("hunt"):
        yield "A detective does not take a dead sheriff's place."
    if house.commissar != "checks" and play.has("question", "arrest"):
        yield f"The commissar {rule_fields()['commissar'].choices[house.commissar].lower()}."
    if house.maniac_side != "own":
        yield f"The city's maniac plays for the {house.maniac_side}."


def _library_options(house: HouseRules, play: InPlay) -> Iterator[str]:
    if play.has("frisk"):
        finds = "a gun" if house.gunsmith_finds_doctors else "no gun"
        yield f"A gunsmith finds {finds} on a mafia doctor."
    if play.backups:
        shots = rule_fields()["backup_shots"].choices[house.backup_shots]
        yield f"A backup's shots: {shots.lower()}."
    if play.has("recruit"):
        fate = "play on" if house.cult_outlives_leader else "die too"
        yield f"When a cult's last leader dies, its recruits {fate}."
    if not house.several_powers:
        yield "A role uses only one of its powers at a time, and can still carry its gang's kill."
    if play.last_shots:
        yield (
            f"Play waits up to {duration(house.last_shot_wait)} for a dead player who has a last"
            " shot. Nobody votes or acts meanwhile, and the game is judged afterwards."
        )


def _clock(house: HouseRules) -> Iterator[str]:
    if house.rounds:
        yield (
            f"There is no day or night, only rounds of {duration(house.day_hours)}. Votes and"
            " orders are sent in the same round; the vote falls first, then the orders."
        )
    elif house.nightless:
        yield f"One day follows another, and each lasts {duration(house.day_hours)}."
    else:
        yield (
            f"The game opens with {rule_fields()['opening'].choices[house.opening]}. Days last"
            f" {duration(house.day_hours)} and nights {duration(house.night_hours)}."
        )
    for phase in sorted(house.extra_hours):
        kind, number = phase.split()
        yield f"{phase.capitalize()} lasts {duration(house.hours(kind, int(number)))}."
    yield from _late_votes(house)
    yield from _switched_on(house, "advance_orders")
    if house.night_ends == "ready":
        yield (
            f"A {'round' if house.rounds else 'night'} ends early once every player has said ready."
        )
    elif house.night_ends == "everyone":
        night, sent = ("round", "a vote or an order") if house.rounds else ("night", "their orders")
        yield (
            f"A {night} ends early, {duration(house.grace)} after every player has sent {sent}."
            " Whoever has nothing to send goes to sleep instead, so an early end shows nobody's"
            " role."
        )
    elif house.night_ends == "all_in" and house.rounds:
        yield (
            "Once everyone has sent a vote or an order, the round ends early,"
            f" {duration(house.grace)} later."
        )
    elif house.night_ends == "all_in":
        yield (
            f"A night ends early, {duration(house.grace)} after the last order is in."
            " Its length can therefore hint at who has a night action."
        )


def _late_votes(house: HouseRules) -> Iterator[str]:
    if house.late_vote_minutes and not house.secret_ballots:
        yield (
            f"An open vote that is cast, moved or withdrawn in the last"
            f" {duration(house.late_vote_minutes / 60)} puts the deadline back by"
            f" {duration(min(house.late_extension_minutes, house.late_cap_minutes) / 60)}, up to"
            f" {duration(house.late_cap_minutes / 60)} in all."
        )


def _day(house: HouseRules, play: InPlay) -> Iterator[str]:
    day = "round" if house.rounds else "day"
    if not house.hammer:
        yield f"A majority does not end the {day} early."
    else:
        first = house.hammer_from_day
        since = f"From {day.capitalize()} {first}, a" if first > 1 else "A"
        yield (
            f"{since} majority (more than half of the votes that can be cast) ends the {day} at"
            " once."
        )
    if house.at_deadline == "plurality" and house.eliminations > 1:
        yield (
            f"At the deadline, the {house.eliminations} players with the most votes are eliminated"
            " together. Nobody is eliminated with no votes, or with fewer than “no elimination”"
            " has. Only a tie for the last place has to be settled."
        )
        yield from _ties(house)
    elif house.at_deadline == "plurality":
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
            f"Once a {day}, whoever is about to be eliminated gets"
            f" {_wait(house, house.last_words_hours)} for last words, during which votes can still"
            " move."
        )
    if house.autokill_days:
        yield (
            f"A player who is silent for {counted(house.autokill_days, day)} running is removed."
            " Silent means no post in the thread, and a secret vote is not a post."
        )
    for variant in variants(house):
        yield from variant.day_rules(house)
    if house.lylo_lock and house.eliminations == 1 and house.endings == "automatic":
        yield (
            "When a day dawns with town just one more than the mafia (LyLo), everyone is told so,"
            " and a vote cannot be changed or withdrawn."
        )
        if play.rivals:
            yield (
                "A lone killer counts as the mafia do for LyLo. While two enemy sides live,"
                " nothing is announced or locked."
            )
    if house.false_bomb != "refused":
        ends = ", and the day ends with no elimination" if house.false_bomb == "ends_day" else ""
        yield f"Anyone can try to bomb. Whoever tries without holding one is disqualified{ends}."


def _secret_votes(play: InPlay) -> Iterator[str]:
    if play.secret_votes:
        yield (
            "A role may secretly change what a vote counts as, or how many it takes to hammer"
            " someone. No tally and no majority ever shows that, so a vote can end otherwise"
            " than its tally suggests."
        )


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
        yield "“No elimination” wins any tie that it is part of."


def _night(house: HouseRules, play: InPlay) -> Iterator[str]:
    if house.nightless:
        yield from _switched_on(house, "nightless")
        return
    if house.rounds:
        yield "The thread stays open. You can change an order until the round ends."
    else:
        yield "The thread is locked. You can change an order until the night ends."
    yield from _loner(house, play.loner) if play.loner else _gangs(house)
    if house.unsent == "random":
        yield "An action that you do not send gets a random target. To do nothing, pass."
    else:
        yield "An action that you do not send is not made."
    if house.kill_mandatory and play.loner:
        yield f"The {play.loner} must attack. With no order, the victim is drawn at random."
    elif house.kill_mandatory:
        yield "The mafia must kill. If they send no order, victim and carrier are drawn at random."
    names = rule_fields()["night_order"].choices
    stages = [names[stage].lower() for stage in house.night_order if stage in play.stages]
    if len(stages) > 1:
        yield f"Actions resolve in this order: {', '.join(stages)}."
    yield from _blocks(house, play)
    if play.steerers:
        middle = "block, redirect" if house.loop_order == "natural" else "redirect, block"
        yield (
            "An action that nothing else can still change is resolved first. Only actions that"
            f" change each other in a loop go by a list: commute, swap, {middle}, rolestop,"
            " empower."
        )
    night = "round" if house.rounds else "night"
    if house.protection == "one" and play.protectors:
        yield f"Each doctor, jail or guard stops only one attack in a {night}."
    if house.overdose and play.has("heal"):
        yield "Two doctors on one player kill that player."
    if not house.repeat_protection and play.protectors:
        yield f"Nobody can protect the same player two {night}s running."
    if house.dying_act:
        dies = "is killed in a round" if house.rounds else "dies in the night"
        result = ", and still gets a result" if play.investigators else ""
        yield f"A player who {dies} still acts{result}."
    else:
        yield (
            f"A player whom an attack kills does nothing that {night}, except an attack of their"
            " own."
        )
    yield from _switched_on(house, "night_details")


def _blocks(house: HouseRules, play: InPlay) -> Iterator[str]:
    if play.blockers and house.blocks == "together":
        yield "All blocks land together, so a block never stops a block."
    elif play.blockers:
        yield (
            "A blocked blocker blocks nobody. In a loop of blocks the mafia's land first;"
            " a loop within one side cancels out."
        )
    if house.block_feedback and play.blockers and play.investigators:
        yield "An investigator who is blocked is told so, if a result was due. Nobody else is."
    elif "block" in play.stages:
        yield "Nobody is told that they were blocked."


def _loner(house: HouseRules, name: str) -> Iterator[str]:
    victim = "anyone alive" if house.kill_targets == "anyone" else "any other living player"
    yield f"The {name} can attack {victim}."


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
    if house.kill_order == "agreed" and not house.kill_mandatory:
        yield "A pass by any member means no kill."


def _ending(house: HouseRules, play: InPlay) -> Iterator[str]:
    yield {
        "role": "A dead player's role is shown.",
        "side": "A death shows only whether the player was mafia.",
        "none": "A death shows nothing about the player.",
    }[house.flip] + ("" if house.rounds else " The cause of a night's death is not given.")
    if not house.ghosts_vote:
        some = house.last_post or any(variant.lets_the_dead_post for variant in variants(house))
        yield "The dead cannot post, except as below." if some else "The dead cannot post."
    elif play.loner and not play.rivals:
        yield (
            "The dead go on posting and voting, unless they sit out for good to learn who the"
            f" {play.loner} is."
        )
    else:
        yield from _switched_on(house, "ghosts_vote")
    yield from _switched_on(house, "last_post", "name_in_blood", "half_voice", "mouthpiece")
    if house.tie == "last_dead" or house.half_voice:
        last = rule_fields()["death_order"].choices[house.death_order].lower()
        yield f"Of one night's victims, {last} counts as the last to die."
    yield _wins(house, play)
    for side in play.own_goals:
        yield from side_goal(side)
    if house.last_to_die_decides:
        yield "If everyone dies at once, the game is judged as if the last to die had lived."
    if house.endings == "host":
        yield "Those are the goals, but the game ends only when the host names the winners."
        return
    days = house.draw_after_days
    quiet = counted(days, "round") if house.rounds else f"{counted(days, 'day')} and nights"
    quiet = counted(days, "day") if house.nightless else quiet
    yield f"After {quiet} with no death, it is a draw."


def _wins(house: HouseRules, play: InPlay) -> str:
    unrivalled = ", and no rival killer is left" if play.rivals else ""
    if play.loner:
        when = {
            "parity": f"at most one other player is alive{unrivalled}",
            "outnumber": "nobody else is alive",
            "wipeout": "nobody else is alive",
        }[house.mafia_wins]
        enemy = "every enemy killer" if play.rivals else f"the {play.loner}"
        allies = ", or only allies are" if play.allies else ""
        return f"The town wins when {enemy} is dead. The {play.loner} wins when {when}{allies}."
    when = {
        "parity": f"they are at least half of the living{unrivalled}",
        "outnumber": "they are more than half of the living",
        "wipeout": f"only they{' and their allies' if play.allies else ''} are left",
    }[house.mafia_wins]
    return f"The town wins when every enemy killer is dead. The mafia win when {when}."


def _wait(house: HouseRules, hours: float) -> str:
    return duration(house.at_most_a_day(hours))
