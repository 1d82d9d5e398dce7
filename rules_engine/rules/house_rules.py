"""Every rule on which communities disagree. A ruleset is a set of values for these."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules_engine.rules.base import Data
from rules_engine.rules.stages import STAGES, Stage, complete_order
from rules_engine.rules.wording import ACTIVITY, CLOCK, DAY, DEATH, NIGHT, ROLES, TABLE, THREAD

MAX_HOURS = 24 * 30
Hours = Annotated[float, Field(gt=0, le=MAX_HOURS)]
HoursOrZero = Annotated[float, Field(ge=0, le=MAX_HOURS)]
Minutes = Annotated[int, Field(ge=1, le=24 * 60)]
Players = Annotated[int, Field(ge=3, le=100)]


class HouseRules(Data):
    """A default is what a game saved before that rule existed goes on playing by."""

    opening: Literal["day", "night", "night_zero"] = CLOCK(
        "day",
        "Opening",
        "The phase with which the game begins.",
        day="Day 1",
        night="Night 1",
        night_zero="Night 0 and Day 0, for introductions only",
    )
    rounds: bool = CLOCK(
        False,
        "Rounds",
        "Rounds replace day and night: votes and orders are sent together, and the vote falls"
        " first.",
    )
    nightless: bool = CLOCK(
        False, "No nights", "There are no nights, and so no night actions and no mafia kill."
    )
    day_hours: Hours = CLOCK(48, "Length of a day", "How many hours a day or a round lasts.")
    night_hours: Hours = CLOCK(24, "Length of a night", "How many hours a night lasts.")
    extra_hours: dict[str, float] = CLOCK({}, "Longer phases", "Hours added to single phases.")
    night_ends: Literal["deadline", "everyone", "all_in", "ready"] = CLOCK(
        "deadline",
        "End of the night",
        "What can end a night or a round before its deadline.",
        deadline="Nothing",
        everyone="Every player having sent an order or gone to sleep",
        all_in="Every order being in, which hints at who has one",
        ready="Every player saying ready",
    )
    grace_hours: Hours = CLOCK(
        1, "Grace period", "How many hours orders can still change once all are in."
    )
    late_vote_minutes: Annotated[int, Field(ge=0, le=24 * 60)] = CLOCK(
        0,
        "Late votes",
        "A vote that is cast, moved or withdrawn within this many minutes of the deadline puts the"
        " deadline back; 0 turns it off. A secret vote never does.",
    )
    late_extension_minutes: Minutes = CLOCK(
        5, "Extension for a late vote", "How many minutes each late vote adds."
    )
    late_cap_minutes: Minutes = CLOCK(
        30, "Cap on late extensions", "The most minutes that late votes can add to one deadline."
    )
    draw_after_days: Annotated[int, Field(ge=1, le=100)] = CLOCK(
        5, "Days to a draw", "This many days and nights with no death make a draw."
    )

    hammer: bool = DAY(True, "Hammer", "A majority ends the day at once.")
    hammer_from_day: Annotated[int, Field(ge=1)] = DAY(
        1, "Hammer from day", "The first day that a majority can end."
    )
    at_deadline: Literal["plurality", "nobody"] = DAY(
        "plurality",
        "Without a majority",
        "Who is eliminated if the deadline finds no majority.",
        plurality="Whoever has most votes",
        nobody="Nobody",
    )
    eliminations: Annotated[int, Field(ge=1, le=10)] = DAY(
        1,
        "Eliminations a day",
        "How many of the leading wagons are out at the deadline. More than one needs the hammer"
        " to be off.",
    )
    tie: Literal["random", "last_dead", "nobody", "runoff"] = DAY(
        "random",
        "Ties",
        "How a tied vote is settled.",
        random="At random",
        last_dead="By the last player to die",
        nobody="Nobody is eliminated",
        runoff="By one more vote between the tied",
    )
    tie_extension_hours: HoursOrZero = DAY(
        24,
        "Extension on a tie",
        "Hours added once, if someone has not voted, before the dead break a tie.",
    )
    tiebreak_hours: Hours = DAY(
        24, "Length of a tiebreak", "How many hours a tiebreak or a runoff lasts."
    )
    nobody_wins_ties: bool = DAY(
        False, "No elimination wins ties", "“No elimination” wins any tie that it is part of."
    )
    self_votes: bool = DAY(True, "Self-votes", "Players may vote for themselves.")
    nobody_votes: bool = DAY(True, "Votes for nobody", "Players may vote for no elimination.")
    lylo_lock: bool = DAY(False, "LyLo lock", "LyLo is announced, and its votes are final.")
    false_bomb: Literal["refused", "disqualifies", "ends_day"] = DAY(
        "refused",
        "False bombs",
        "What happens to a player who bombs without holding a bomb.",
        refused="It is refused",
        disqualifies="They are disqualified",
        ends_day="They are disqualified, and the day ends",
    )
    two_votes: bool = DAY(
        False,
        "Two voting rounds",
        "A preliminary vote removes nobody, and the last quarter of the day is a sealed final"
        " vote that cannot be changed.",
    )
    secret_ballots: bool = DAY(
        False, "Secret ballots", "No player sees another's vote before the game is over."
    )
    compulsory_voting: bool = DAY(
        False,
        "Compulsory voting",
        "Votes cannot be withdrawn, and a living player who casts none is counted as voting for"
        " themselves.",
    )
    last_words: bool = DAY(
        False,
        "Last words",
        "Once a day, the player about to be eliminated gets to speak while votes can still move.",
    )
    last_words_hours: Hours = DAY(
        6, "Length of last words", "How many hours last words add to the day."
    )
    mayor: bool = DAY(
        False,
        "Mayor",
        "A day with no living mayor spends its first quarter electing one, whose vote counts"
        " twice; a tied election waits a day.",
    )
    autokill_days: Annotated[int, Field(ge=0, le=100)] = DAY(
        0,
        "Autokill",
        "A player who is silent for this many days running is removed; 0 turns it off. Silent"
        " means no post in the thread, and a secret vote is not a post.",
    )
    attack_chance: Annotated[int, Field(ge=0, le=100)] = DAY(
        0,
        "Attacks in the thread",
        "The chance, in percent, that a shot in the thread kills, as in a mash; 0 turns it off."
        " Players shoot in windows that the host sets.",
    )
    attack_shots: Annotated[int, Field(ge=1, le=20)] = DAY(
        1, "Shots a day", "How many attacks in the thread each living player has in a day."
    )

    gang_chat: Literal["always", "night", "never"] = NIGHT(
        "always",
        "Mafia chat",
        "When a gang can talk in private.",
        always="Always",
        night="At night",
        never="Never",
    )
    blind_mafia: bool = NIGHT(
        False,
        "Blind mafia",
        "The mafia know each other, but cannot talk after Night 0 or see each other's orders.",
    )
    kill_order: Literal["last", "don", "agreed", "most_votes"] = NIGHT(
        "last",
        "Whose kill stands",
        "Which of a gang's orders is carried out.",
        last="The last one sent",
        don="The don's",
        agreed="One that all senders agree on",
        most_votes="The one that most of them send",
    )
    kill_targets: Literal["outsiders", "others", "anyone"] = NIGHT(
        "outsiders",
        "Victims of the kill",
        "Whom a gang may attack.",
        outsiders="Anyone outside the gang",
        others="Anyone but the sender",
        anyone="Anyone alive",
    )
    kill_mandatory: bool = NIGHT(
        False, "Mandatory kill", "A gang cannot pass, and a missing kill is drawn."
    )
    kill_carrier: bool = NIGHT(
        False, "Choice of carrier", "An order can name the member who makes the kill."
    )
    unsent: Literal["none", "random"] = NIGHT(
        "none",
        "Unsent actions",
        "What becomes of an action that was never sent.",
        none="It is not made",
        random="It gets a random target",
    )
    advance_orders: bool = NIGHT(
        False,
        "Advance orders",
        "Players may leave orders for the coming night or round beforehand, with conditions on"
        " public facts.",
    )
    night_order: tuple[Stage, ...] = NIGHT(
        STAGES,
        "Order of the night",
        "The order in which actions resolve.",
        block="Blocks",
        attack="Attacks",
        protect="Protection",
        guard="Bodyguards",
        grief="Lovers and guests",
        revenge="Revenge",
        inspect="Investigations",
    )
    loop_order: Literal["natural", "redirect_first"] = NIGHT(
        "natural",
        "Order in a loop",
        "Which goes first when actions would change each other, as when a blocker and a"
        " redirector choose each other.",
        natural="Block before redirect (Natural Action Resolution)",
        redirect_first="Redirect before block",
    )
    blocks: Literal["chain", "together"] = NIGHT(
        "chain",
        "Blocks on blockers",
        "Whether one block can stop another.",
        chain="A blocked blocker stops nobody",
        together="All blocks land together",
    )
    block_feedback: bool = NIGHT(False, "Telling the blocked", "A blocked investigator is told so.")
    protection: Literal["all", "one"] = NIGHT(
        "all",
        "Strength of protection",
        "How many attacks each doctor, jail or guard stops in a night.",
        all="Every attack",
        one="One attack",
    )
    overdose: bool = NIGHT(False, "Overdose", "Two doctors on one player kill that player.")
    repeat_protection: bool = NIGHT(
        True, "Repeated protection", "One player may be protected two nights running."
    )
    dying_act: bool = NIGHT(
        True,
        "The dying act",
        "A player who is killed at night still acts that night. With this off, the dying still"
        " make their own attacks, but do nothing else.",
    )
    night_details: bool = NIGHT(
        False,
        "Night details",
        "Dawn tells who was attacked, protected, blocked or checked, but not by whom.",
    )

    death_order: Literal["seat", "queue"] = DEATH(
        "seat",
        "Order of deaths",
        "Which of a night's victims counts as the last to die.",
        seat="The last by seat",
        queue="The last to be struck",
    )
    flip: Literal["role", "side", "none"] = DEATH(
        "role", "Flips", "What a death shows.", role="The role", side="Mafia or not", none="Nothing"
    )
    mafia_wins: Literal["parity", "outnumber", "wipeout"] = DEATH(
        "parity",
        "The mafia's win",
        "When a gang has won.",
        parity="At half of the living, with no rival killer",
        outnumber="At more than half of the living",
        wipeout="When nobody else is left",
    )
    endings: Literal["automatic", "host"] = DEATH(
        "automatic",
        "Endings",
        "Who ends the game. A host who does is told whenever it would have ended by itself.",
        automatic="It ends as soon as it is won",
        host="The host names the winners",
    )
    last_shot_hours: Hours = DEATH(
        12,
        "Time for a last shot",
        "How many hours play waits for a dead hunter, or a vengeful player, to choose.",
    )
    last_to_die_decides: bool = DEATH(
        False, "The last to die decides", "If everyone dies, the last to die counts as alive."
    )
    ghosts_vote: bool = DEATH(
        False,
        "Ghosts",
        "The dead go on posting and voting, unless they sit out for good to learn who the killers"
        " are.",
    )
    last_post: bool = DEATH(
        False, "Last post", "The dead get one more post, until the phase after their death ends."
    )
    name_in_blood: bool = DEATH(
        False,
        "Name in blood",
        "A night's victim may name one player in public, which counts as a deciding vote that day.",
    )
    half_voice: bool = DEATH(
        False,
        "Half-voice",
        "While town and mafia are level, the last player to die votes without posting.",
    )
    mouthpiece: bool = DEATH(
        False,
        "Mouthpiece",
        "The first town player to die by the end of the first day and night goes on posting,"
        " without a vote, and shares a chat with the commissar.",
    )

    min_players: Players = TABLE(3, "Fewest players", "The smallest table allowed.")
    max_players: Players = TABLE(100, "Most players", "The largest table allowed.")
    even_players: bool = TABLE(False, "Even table", "The number of players is even.")
    unique_roles: bool = TABLE(
        False, "One of each role", "Only plain roles and pairs are dealt more than once."
    )
    gangs_at_most_half: bool = TABLE(
        False, "Gangs at most half", "All gangs together hold at most half of the seats."
    )
    role_list: Literal["open", "secret"] = TABLE(
        "open",
        "Role list",
        "Whether players are told which roles the setup can deal.",
        open="Open",
        secret="Secret until the end",  # noqa: S106
    )
    leaderless: bool = TABLE(
        False, "No leader", "Nobody sees the game's secrets, so whoever created it can play."
    )
    extra_hand: bool = TABLE(
        False, "Extra hand", "There is one card more than there are players, and it stays unseen."
    )
    drug_addict: bool = TABLE(
        False,
        "Drug addict",
        "If the only mafia card is the unseen one, the doctor's first patient secretly becomes an"
        " addict, who wins by killing the doctor and loses if either is voted out.",
    )
    three_way: bool = TABLE(
        False,
        "Three-way",
        "Two gangs fight the town and each other, with at most one special role in each.",
    )
    duel: bool = TABLE(
        False,
        "Duel",
        "Two players must agree on which of three cards is the mafia, and the town wins only if"
        " they are right.",
    )

    lesser_roles_from_night: Annotated[int, Field(ge=1, le=100)] = ROLES(
        1,
        "First night for lesser roles",
        "Before this night, only gangs, detectives, doctors and sheriffs act.",
    )
    parity_counts_blocked: bool = ROLES(
        False,
        "Parity cop counts blocked checks",
        "A blocked check still becomes the one to compare with.",
    )
    cop_head_start: bool = ROLES(
        False,
        "Cop's head start",
        "A Cop begins with a Night 0 result: one town player, drawn at random.",
    )
    gunsmith_finds_doctors: bool = ROLES(
        True,
        "Gunsmith finds a mafia doctor",
        "A doctor in a gang that kills has a gun, as its other members do.",
    )
    backup_shots: Literal["fresh", "left"] = ROLES(
        "fresh",
        "A backup's shots",
        "How many shots a backup has on stepping in.",
        fresh="All that its role holds",
        left="No more than the dead player had left",
    )
    cult_outlives_leader: bool = ROLES(
        True,
        "A cult outlives its leader",
        "Recruits play on when their last recruiter dies. With this off, they die at once.",
    )
    several_powers: bool = ROLES(
        True,
        "Several powers in a night",
        "A role may use all its powers in one night, unless its card says otherwise. With this"
        " off it uses one, and can still carry its gang's kill.",
    )
    detective_succeeds: bool = ROLES(
        True,
        "Detective succeeds the sheriff",
        "A detective who outlives the sheriff takes that role.",
    )
    ripper_alone: bool = ROLES(
        False, "Ripper for himself", "The ripper is a side of his own, not part of the town."
    )
    commissar: Literal["checks", "shoots", "arrests"] = ROLES(
        "checks",
        "The commissar",
        "What the commissar does at night.",
        checks="Checks a player",
        shoots="Checks or shoots",
        arrests="Checks, and arrests any mafioso found",
    )
    maniac_side: Literal["own", "town", "mafia"] = ROLES(
        "own",
        "The city maniac's side",
        "Whom the city's maniac plays for.",
        own="Himself",
        town="The town",
        mafia="The mafia",
    )
    maniac_strangles: bool = ROLES(
        False,
        "Strangler",
        "The city's maniac does not kill, but leaves his target only emoji for a day.",
    )

    typed_votes: Literal["any", "slash", "bold"] = THREAD(
        "any",
        "Typed votes",
        "What counts as a vote in a post.",
        any="Any usual way of writing a vote",
        slash="Only the /vote command",
        bold="Any usual way, or just a name in bold",
    )
    poll: bool = THREAD(
        False, "Poll", "Players can nominate each other for a poll, and vote in it."
    )
    claims: bool = THREAD(True, "Claims", "Roles claimed in the thread are recorded.")
    reactions: bool = THREAD(
        False, "Reactions", "Whoever may post in a room can also react to its posts with an emoji."
    )
    tally_every: Annotated[int, Field(ge=0, le=1000)] = THREAD(
        25, "Automatic tallies", "The tally is posted after this many posts; 0 turns it off."
    )
    open_rooms: bool = THREAD(
        False, "Open chats", "Everyone can read the private chats once the game is over."
    )
    dead_chat: bool = THREAD(
        False, "Dead chat", "The dead have a chat of their own, once they can no longer act."
    )
    dead_see_secrets: bool = THREAD(
        False,
        "The dead see secrets",
        "A dead player who can no longer act may choose to see every role, order and room.",
    )
    private_messages: bool = THREAD(
        False,
        "Private messages",
        "Living players can write to each other in private. A host who sees the roles can read it.",
    )
    offer_hours: Hours = THREAD(
        6, "Time to accept a seat", "How many hours a backup has to accept an open seat."
    )

    post_minimum: Annotated[int, Field(ge=0, le=500)] = ACTIVITY(
        0,
        "Post minimum",
        "How many posts each living player owes a day; 0 turns it off. A post that is only a vote"
        " does not count.",
    )
    missed_minimum: Literal["host", "replace"] = ACTIVITY(
        "host",
        "A missed minimum",
        "What happens to a player who ends a day short of posts.",
        host="The host replaces or excuses them",
        replace="They are replaced, without asking the host",
    )
    prods: bool = ACTIVITY(
        True,
        "Automatic prods",
        "With a quarter of the day left, a player who is short of the minimum is told in private.",
    )
    post_cap: Annotated[int, Field(ge=0, le=5000)] = ACTIVITY(
        0,
        "Post cap",
        "The most posts that a player may make in a day; 0 turns it off. A vote is always allowed.",
    )
    cap_lifts_hours: HoursOrZero = ACTIVITY(
        1, "End of the cap", "How many hours before the deadline the cap lifts; 0 keeps it on."
    )
    absence_hours: HoursOrZero = ACTIVITY(
        0,
        "Absences",
        "How many hours of absence each player may declare in the whole game; 0 allows none.",
    )

    @cached_property
    def switched_on(self) -> str:
        """Their names, as one string: it is a key that every step looks up, and a set is slow."""
        return " ".join(name for name in HouseRules.model_fields if getattr(self, name))

    @property
    def cap_lifts(self) -> float:
        """So that the cap still means something in a game of short days."""
        return min(self.cap_lifts_hours, self.day_hours / 4)

    def hours(self, kind: str, number: int) -> float:
        """How long one phase lasts, its own extra time included."""
        usual = self.night_hours if kind == "night" else self.day_hours
        return usual + self.extra_hours.get(f"{kind} {number}", 0)

    def at_most_a_day(self, hours: float) -> float:
        """So that a game of ten-minute days does not wait 24 hours on a tie."""
        return min(hours, self.day_hours)

    @property
    def last_shot_wait(self) -> float:
        return self.at_most_a_day(self.last_shot_hours)

    @property
    def grace(self) -> float:
        return min(self.grace_hours, (self.day_hours if self.rounds else self.night_hours) / 4)

    @field_validator("night_order")
    @classmethod
    def _complete_night_order(cls, named: tuple[Stage, ...]) -> tuple[Stage, ...]:
        return complete_order(named)

    @field_validator("extra_hours")
    @classmethod
    def _name_phases(cls, extra: dict[str, float]) -> dict[str, float]:
        phases: dict[str, float] = {}
        for typed, hours in extra.items():
            found = re.fullmatch(r"\s*(day|night|round)[\s_-]*0*(\d{1,3})\s*", typed.lower())
            if not found:
                raise ValueError(f'"{typed}" is not a phase; write one like "day 2"')
            phase = f"{found[1]} {found[2]}"
            if phase in phases:
                raise ValueError(f"{phase} is named twice")
            phases[phase] = hours
        # A database may keep an object's keys in any order.
        return dict(sorted(phases.items(), key=lambda pair: (int(pair[0].split()[1]), pair[0])))

    @model_validator(mode="after")
    def _every_phase_has_a_length(self) -> Self:
        for phase in self.extra_hours:
            kind, number = phase.split()
            if not 0 < self.hours(kind, int(number)) <= MAX_HOURS:
                raise ValueError(f"{phase} must last more than 0 and at most {MAX_HOURS} hours")
        return self

    @model_validator(mode="after")
    def _the_minimum_fits_under_the_cap(self) -> Self:
        if 0 < self.post_cap < self.post_minimum:
            raise ValueError(
                f"the post cap ({self.post_cap}) is below the post minimum ({self.post_minimum})"
            )
        return self
