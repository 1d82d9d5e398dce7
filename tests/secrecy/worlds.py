"""One public story for each ruleset, played in three worlds that differ in their secrets.

Gwen hosts. The secret roles go round Ann, Bob, Cat, Dan, Eve and Fay. Gus is plain town, Hal and
Jon die, and Ivy, the doctor, gives way to Rex.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import takewhile
from unittest import mock
from uuid import UUID

from django.utils import timezone

from games.core.lock import Move
from games.core.refusals import RepeatedError
from games.models import Game, Reaction, Setup
from games.play.clock import night
from games.play.conduct import conduct, hiding
from games.play.orders import advance, orders
from games.play.orders.advance_plans import night_ahead
from games.play.rooms import making
from games.play.rulings import repairs
from games.play.seats import seating
from games.play.spectators import conversations, spectating
from games.play.start import dealing, hosting
from games.play.thread import reactions, vote_button
from games.play.thread.quotes import quote
from games.practice.models import OddsRun
from games.practice.odds import start_odds
from games.table import Table
from games.table_mode.dealing import open_table
from games.table_mode.models import TableGame
from games.workshop import edits, saving
from rules_engine import Deal, Dealer, may_still_act, options, seed_from
from rules_engine.advance.plans import Choice
from rules_engine.chats import chats
from rules_engine.game.draws import draw
from rules_engine.proof import dice
from tests.support.cast import NAMES, Cast, user

PLAYERS = [*NAMES, "Jon"]
PEOPLE = [*PLAYERS, "Gwen", "Rex", "Sam", "Ida", "Bea", "Staff"]
VIEWERS = {
    "logged out": None,
    "spectator": "Sam",
    "town": "Gus",
    "mafia": "Ann",
    "dead": "Hal",
    "replaced": "Ivy",
    "backup": "Bea",
    "staff": "Staff",
}
# Of what is Gwen's alone, such as her game at a table. It exists only in the first world.
OWN_ID = UUID(int=7)
SLUG = "the-inn"


@dataclass(frozen=True)
class World:
    number: int
    # Which of a story's six secret roles each of the first six seats gets.
    deal: tuple[int, ...]
    # Who must not be able to tell it from the first world.
    blind: tuple[str, ...]

    @property
    def gang(self):
        """Equal in two worlds if their mafia are the same people and do the same."""
        return self.deal.index(0)

    def pick(self, *choices):
        return choices[self.number]


FIRST = World(0, (0, 1, 2, 3, 4, 5), tuple(VIEWERS))
OTHER_MAFIA = World(1, (5, 3, 1, 4, 2, 0), tuple(kind for kind in VIEWERS if kind != "mafia"))
# Here the dead and the spectators talk too.
OTHER_TOWN = World(2, (0, 1, 5, 4, 3, 2), ("mafia",))
WORLDS = [FIRST, OTHER_MAFIA, OTHER_TOWN]


@dataclass(frozen=True)
class Story:
    ruleset: str
    plain: str
    # The mafia come first. Plain town fill it up to six.
    secret: tuple[str, ...]
    options: dict = field(default_factory=dict)

    def roles(self, world):
        six = [*self.secret, *[self.plain] * 6]
        roles = [*(six[n] for n in world.deal), self.plain, self.plain, "doctor", self.plain]
        if "janitor" in roles and world is OTHER_MAFIA:
            # Nobody else learns what Jon was.
            roles[4], roles[9] = roles[9], roles[4]
        return roles


LIBRARY = ("mafia_goon", "janitor", "cop", "hidden_2_vote", "mason", "mason")
STORIES = {
    "classic": Story(
        "classic", "innocent", ("mafia_don", "mafia_goon", "inspector", "lover", "vigilante")
    ),
    "modern": Story(
        "modern",
        "vanilla_town",
        ("mafia_goon", "mafia_role_cop", "role_cop", "tracker"),
        {"night_ends": "all_in"},
    ),
    "tabletop": Story("tabletop", "townsperson", ("mafia", "mafia_boss", "detective", "beauty")),
    "city": Story("city", "citizen", ("mafia", "mafia_don", "commissar", "courtesan")),
    "ghosts": Story("ghosts", "townsperson", ("killer",), {"advance_orders": False}),
    "library": Story("modern", "vanilla_town", LIBRARY),
}
HOUSE = {"private_messages": True, "dead_chat": True, "advance_orders": True, "reactions": True}


class Play(Cast):
    """A story in one world. Its sign-ups are full, and `moments` plays the rest."""

    def __init__(self, stage, story, world, names=PLAYERS, **house):
        self.stage, self.story, self.world = stage, story, world
        self.late = []
        self.roles, self.names = story.roles(world), list(names)
        source = f'name = "Test"\nruleset = "{story.ruleset}"\nroles = {sorted(self.roles)}'
        setup = Setup.objects.create(slug="test", name="Test", source=source, seats=len(names))
        plan = hosting.Plan("The Inn", setup, options=HOUSE | story.options | house)
        self.id = hosting.create_game(user("Gwen"), plan).pk
        self.url = self.game.get_absolute_url()
        self.fill()

    def move(self, name, key=""):
        game = Game.objects.only("phase_id", "voting").get(pk=self.id)
        return Move.now(game, self.stage.users[name], key)

    def holder(self, place):
        """Of that one of the story's secret roles."""
        return self.names[self.world.deal.index(place)]

    def start(self):
        """With a fair deal's commitment, which is public, but a seed of the world's own."""
        with (
            mock.patch.object(Dealer, "deal", return_value=Deal(self.roles, [])),
            mock.patch.object(dealing, "_seed", return_value=seed_from(self.world.number)),
        ):
            hosting.start_game(self.move("Gwen"))

    def send(self, name, path, **fields):
        assert self.stage.browser(name).post(self.url + path, fields).status_code == 302

    def reach_deadline(self):
        self.stage.wait_until(self.due_at)

    def moments(self):
        self.start()
        self.gather()
        yield "the deal"
        self.whisper()
        yield "private talk"
        self.host_whispers()
        self.host_makes_rooms()
        self.host_rolls()
        yield "the host's messages"
        while not (self.state.phase.has_orders and {"Hal", "Jon"} <= {*self.dead}):
            assert not self.game.paused_at, "A fault has halted the game."
            yield from self._phase()
        self.talk_in_chats()
        self.vote_on(final=True)
        self.last_secrets()
        self.stage.wait_until(timezone.now() + timedelta(minutes=59))
        yield "the last night"

    def gather(self):
        seating.seat_directly(self.move("Gwen"), self.seat("Ivy"), "Rex", confirmed=True)
        self.names[self.seat("Ivy")] = "Rex"
        seating.join_backups(self.move("Bea"))
        spectating.watch(self.move("Sam"))
        spectating.ask_for_secrets(self.move("Ida"), confirmed=True)
        spectating.inform(self.move("Gwen"), user("Ida").pk, confirmed=True)
        conduct.report_host(self.move("Gus"), "Slow")
        welcome = self.say("Gwen", "Welcome, @Gus and @Cat. Hush now.").post
        reactions.react(self.move("Gwen"), "thread", welcome.number, Reaction.Kind.WATCH)

    def _phase(self):
        phase, dead = self.state.phase, self.dead
        if "lover" in self.roles and not dead:
            self.order([self.holder(3)])
        if not dead:
            self.talk_in_chats()
        if against_hal := self.vote_on() and "Hal" not in dead:
            yield "votes"
        if phase.has_orders:
            # The reminder finds some with an order in, and others without.
            self.order(self.world.pick([self.holder(0)], [], [self.holder(0), self.holder(2)]))
        while self.late:
            name, choice = self.late.pop()
            vote_button.vote(self.move(name), choice, confirmed=True)
        if phase.has_orders:
            self.stage.wait_until(self.due_at - timedelta(minutes=20))
            yield "the reminder"
            self.order(self.names)
            yield "orders"
        if self.story.ruleset == "tabletop" and against_hal:
            for voter in takewhile(lambda _: self.state.phase == phase, ("Dan", "Eve", "Rex")):
                self.vote("Hal", voter)
        else:
            self.reach_deadline()
        yield "dawn" if "Jon" in {*self.dead} - {*dead} else "a new phase"

    def vote_on(self, final=False):
        """Whether there was a vote. Bob holds the hidden vote weight in one world only."""
        ballot = options(self.state, self.seat("Gus")).ballot
        if ballot is None:
            return False
        against_hal = "Hal" not in self.dead and not final
        choice = str(self.seat("Hal")) if against_hal else "nobody"
        voters = ["Gus", "Ann", "Bob"]
        if self.state.house.secret_ballots:
            voters[1:] = self.world.pick(["Cat"], ["Eve", "Ann"], ["Fay", "Dan"])
            vote_button.vote(self.move("Bob"), str(self.world.pick(2, 6, 4)), confirmed=True)
        elif ballot.secret:
            # A sealed vote is shown when it closes, so all have voted alike by then.
            self.late = [("Bob", choice)] * (self.world is not FIRST)
            voters = voters[: 3 - len(self.late)]
        for voter in voters:
            vote_button.vote(self.move(voter), choice, confirmed=True)
        return True

    def order(self, names):
        state = self.state
        for name in names:
            for offer in options(state, self.seat(name)).offers:
                wanted = [self.seat(target) for target in self._targets(offer.ability, name)]
                if legal := [seat for seat in wanted if seat in offer.targets]:
                    with suppress(RepeatedError):
                        orders.act(self.move(name), offer.ability, legal[:1], confirmed=True)

    def _targets(self, ability, name):
        victims = ["Jon", "Hal"]
        if "vigilante" in self.roles and self.world is OTHER_MAFIA:
            victims.reverse()
        if ability in ("gang_kill", "clean"):
            return [victims[0], "Gus"]
        if ability == "shoot":
            return [victims[1], "Gus"]
        if ability in ("love", "entertain"):
            return [self.holder(5), self.holder(4)]
        if name in (self.holder(0), self.holder(1)):
            return ["Eve" if self.world.gang else "Gus"]
        return self.world.pick(["Ann", "Gus"], ["Gus", "Ann"], ["Cat", "Bob"])

    def talk_in_chats(self):
        """Each names people who cannot read it."""
        for chat in chats(self.state):
            of_gang = self.seat(self.holder(0)) in chat.members
            tag = self.world.gang if of_gang else self.world.number
            for _ in range(1 + tag % 2) if chat.open and chat.members else ():
                self.say(self.names[chat.members[0]], f"Hush {tag}, @Gus @Ann @Hal @Bob", chat.id)
                self.respond(self.names[chat.members[0]], chat.id, tag)

    def respond(self, name, key, tag):
        """Reacts to the room's last post, and replies to it and to the thread's first."""
        last, kind = self.posts(key)[-1], [*Reaction.Kind][tag % len(Reaction.Kind)]
        reactions.react(self.move(name), key, last.number, kind)
        self.say(name, f"{quote(last, key)}{quote(self.posts()[0], 'thread', 'The')}Hush", key)

    def whisper(self):
        world, boss = self.world, self.holder(0)
        one, other = world.pick(("Cat", "Dan"), ("Ann", "Eve"), ("Fay", "Cat"))
        for _ in range(world.pick(1, 2, 1)):
            conversations.send_message(self.move(one), self.seat(other), f"Hush, @Gus, says {one}")
            self.say("Ida", f"Hush: {boss} and {one}, @Sam", "spoiler-chat")
        self.say(boss, "Hush, a question", f"host-{self.seat(boss) + 1}")
        self.say("Rex", f"Hush {world.number}, @Ivy", "host-9")
        self.send(one, "notes/", bookmark="thread:1", note="Hush")
        self.send(one, "notes/", **{"seat-6-lean": "mafia", "seat-6-note": "Hush"})
        conduct.report_post(self.move("Rex"), "host-9", self.posts("host-9")[-1].number, "Hush")
        if world is FIRST:
            welcome = next(post for post in self.posts() if post.source.startswith("Welcome"))
            conduct.report_post(self.move(one), "thread", welcome.number, "Hush")
        if world is OTHER_TOWN:
            self.say("Sam", "Hush, @Ann", "spectator-chat")
        if self.state.house.advance_orders:
            ahead, victim = str(night_ahead(Table(self.game))), Choice((self.seat("Jon"),))
            if not world.gang:
                advance.set_default(self.move(boss), ahead, "gang_kill", victim)
            advance.set_default(self.move("Rex"), ahead, "heal", Choice((world.pick(6, 0, 2),)))

    def host_whispers(self):
        host, name = self.move("Gwen"), self.world.pick("Cat", "Dan", "Eve")
        self.say("Gwen", "Hush, @Gus", f"host-{self.seat(name) + 1}")
        conduct.warn(host, self.seat(name), "Hush")
        repairs.send_result(host, self.seat(name), "Hush")
        night.write_scenes(host, self.seat(name), "Hush by night", "Hush by day")
        if self.world is FIRST:
            hiding.hide(host, "messages-3-4", 1, "Hush")
            self.furnish()
            assert self.stage.browser("Gwen").get(f"{self.url}host/night/").status_code == 200

    def make_room(self, key, title, names):
        with mock.patch.object(making, "_new_key", return_value=key):
            making.make(self.move("Gwen"), making.Plan(title, [*map(self.seat, names)]))

    def host_makes_rooms(self):
        """One in the first world only, and one that Gus joins after others have talked in it."""
        if self.world is FIRST:
            self.make_room("room-made", "Hush", ["Cat", "Dan"])
            self.say("Cat", "Hush, @Gus @Ann @Hal", "room-made")
        earlier = self.world.pick(["Bob", "Cat"], ["Bob", "Eve", "Fay"], ["Bob"])
        plan = making.Plan("The Lodge", [*map(self.seat, earlier)])
        lodge = making.make(self.move("Gwen"), plan)
        for name in earlier:
            self.say(name, f"Hush {self.world.number}, @Gus", lodge)
        plan = making.Plan("The Lodge", [self.seat("Bob"), self.seat("Gus")])
        making.change(self.move("Gwen"), lodge, plan)

    def host_rolls(self):
        """The dice fall alike in every world, so anything else that a roll showed would differ."""
        with mock.patch.object(dice, "draw", lambda _, *label: draw(seed_from(0), *label)):
            self.say("Gwen", "/roll 2d6\n/pick Ann, Bob, Cat")

    def furnish(self):
        """What is Gwen's alone."""
        gwen = user("Gwen")
        table = open_table(gwen, names=NAMES, ruleset="tabletop", key=OWN_ID)
        run = start_odds(gwen, Setup.objects.get(slug="cop9").source)
        saving.create(gwen, edits.starter("Hush", "modern"), key="own")
        for model, row in ((TableGame, table), (OddsRun, run)):
            model.objects.filter(pk=row.pk).update(id=OWN_ID)

    def last_secrets(self):
        """In the first world every order is in, which starts a secret clock under `all_in`."""
        gang = [self.holder(0), self.holder(1)]
        self.order(self.world.pick(self.names, [], gang))
        if self.story is STORIES["modern"]:
            assert self.game.deadlines.count() == self.world.pick(2, 1, 1)
        if self.world is FIRST:
            night.write_story(self.move("Gwen"), str(self.state.phase), "Hush, it is dawn")
        if self.world is OTHER_TOWN and not may_still_act(self.state, self.seat("Hal")):
            self.say("Hal", "Hush, @Ann", "dead-chat")
