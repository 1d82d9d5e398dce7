"""The games in which the table of actions is tried, and the trying of one action."""

from copy import deepcopy
from importlib import import_module

from django.conf import settings
from django.utils import timezone

from games.core import hooks
from games.core.lock import writing
from games.inbox.discord.models import Webhook
from games.inbox.models import Device, Letter
from games.inbox.unsubscribing import unsubscribe_path
from games.models import Deadline, Game, HostingRules, HostReport, Member, PostReport
from games.pages.frame import viewing_as
from games.pages.start.assigning import PicksForm
from games.pages.start.rules_form import RulesForm
from games.play.activity import absences
from games.play.attacks import windows
from games.play.clock import clock
from games.play.conduct import conduct
from games.play.hosts import cohosts
from games.play.orders import advance
from games.play.orders.advance_plans import fingerprint
from games.play.rulings import course, desk, repairs
from games.play.rulings.answers import queue
from games.play.seats import seating
from games.play.signups import hydras, signups
from games.play.spectators import conversations, spectating
from games.practice.models import OddsRun
from games.table import Table
from games.workshop import edits, in_games, saving
from games.workshop.draft import Draft
from games.workshop.forms.basics import AboutForm
from games.workshop.forms.role_list import RoleListForm
from games.workshop.models import SavedSetup
from rules_engine import Ruling, save
from rules_engine.advance.plans import Choice, Condition, Line, Plan
from rules_engine.game.state import Order, Referral
from rules_engine.rules.roles import Ruled
from tests.secrecy import channels
from tests.secrecy.phones import SERVICE
from tests.secrecy.routes import absolute
from tests.secrecy.stage import whole
from tests.secrecy.worlds import FIRST, OWN_ID, PEOPLE, PLAYERS, STORIES, VIEWERS, Play
from tests.support.replay import Watch
from tests.support.row_ids import undone

EVERYONE = [*PEOPLE, "Tick", "Peek", "Amy"]
USERS = VIEWERS | {
    "informed": "Ida",
    "host": "Gwen",
    "clock co-host": "Tick",
    "secrets co-host": "Peek",
    "viewing as": "Gwen",
    "no leader": "Gwen",
}
# A person's own place in the site, which even a refusal may move.
INCIDENTAL = {"django_session", "games_readmark"}


class Scene(Play):
    """Tick runs the clock and Peek sees the secrets. With no leader, Gwen plays in Gus's seat."""

    def __init__(self, stage, world=FIRST, story="modern", leaderless=False):
        names = ["Gwen" if leaderless and name == "Gus" else name for name in PLAYERS]
        house = {"poll": True, "dead_see_secrets": True} if story == "modern" else {}
        house |= {"attack_chance": 15} if story == "modern" else {}
        super().__init__(stage, STORIES[story], world, names, leaderless=leaderless, **house)
        self.led, self.town, self.known = not leaderless, names[6], {}
        for name in ("Tick", "Peek") if self.led else ("Tick",):
            rights = {"runs_clock": name == "Tick", "sees_secrets": name == "Peek"}
            cohosts.invite(self.move("Gwen"), name, **rights)
            cohosts.accept(self.move(name))

    def scenes(self):
        """Plays on, and names each scene as it is reached."""
        yield "signup"
        self.start()
        if self.story.ruleset == "ghosts":
            self.act("Ann", "gang_kill", "Hal")
            self.reach_deadline()
            yield "round"
            return
        if self.led:
            self.gather()
        yield "first day"
        self._fill_the_day()
        yield "day"
        self.furnish()
        yield "site"
        OddsRun.objects.all().delete()
        self.reach_deadline()
        yield "night"
        clock.call_draw(self.move("Tick"))
        yield "over"

    def _fill_the_day(self):
        self.talk_in_chats()
        conversations.send_message(self.move(self.holder(2)), 9, "Hush")
        self.known = {"post": self.say("Cat", "Good morning").post.number, "report": OWN_ID}
        if self.led:
            repairs.modkill(self.move("Gwen"), self.seat("Hal"))
            conduct.report_post(self.move(self.holder(1)), "mafia", 1, "Hush")
            PostReport.objects.update(id=OWN_ID)
        else:
            seating.join_backups(self.move("Bea"))
            spectating.watch(self.move("Sam"))
            conduct.report_host(self.move("Sam"), "Slow")
        self.known |= {
            "backup": self.game.signups.get(backup=True).pk,
            "complaint": HostReport.objects.get().pk,
            "deadline": Deadline.objects.get(clock="phase").pk,
            "unsubscribe": unsubscribe_path(self.stage.users["Amy"], "phase"),
        }

    # What an action can be `given`. Each may return more fields for its form.

    def _set(self, **columns):
        Game.objects.filter(pk=self.id).update(**columns)

    def rules_form(self):
        sent = {each.name: each.value() for each in RulesForm(None, self.game)}
        kept = {name: value for name, value in sent.items() if value is not None}
        return {name: value for name, value in kept.items() if value is not False} | {"poll": ""}

    def window(self):
        windows.open_now(self.move("Tick"), 1)

    def picks(self):
        self._set(assigns_roles=True)
        names = [str(signup.user) for signup in self.game.signups.filter(backup=False)]
        return dict.fromkeys(PicksForm(None, Table(self.game).dealer, names).fields, "?")

    def pasted(self):
        sent = {"text": "2x Goon\n11x Townie", "ruleset": "modern", "secret": "on"}
        form = RoleListForm(sent)
        assert form.is_valid()
        return sent | {"seen": form.reading}

    def host_post(self):
        self.known["own"] = self.say("Gwen", "To be mended").post.number

    def application(self):
        self.game.applications.create(
            user=self.stage.users["Amy"], backup=True, created_at=timezone.now()
        )

    def unlisted(self):
        self._set(unlisted=True, invitation="inn")
        for signup in self.game.signups.all():
            self.game.guests.create(user=signup.user)

    def secret_setup(self):
        self._set(secret_roles=True)

    def approved_hosts_only(self):
        HostingRules.objects.create(approved_only=True)

    def hydras(self):
        self._set(hydras=True)

    def an_invitation(self):
        self.hydras()
        hydras.invite(self.move("Bob"), "Sam", "Twins")

    def a_partner(self):
        self.an_invitation()
        Member.objects.update(standing="in")

    def empty_seat(self):
        signups.leave(self.move("Bob"))

    def confirming(self):
        self._set(confirming=True, paused_at=timezone.now())

    def absences(self):
        for name in (self.town, "Ann"):
            absences.declare(self.move(name), 12)

    def nicknames(self):
        self.game.players.filter(seat=6).update(nicknames=[["Ziggy", False]])
        self.game.players.update(vote_answers=[["Sprout", 2]])

    def a_room(self):
        # A game with no leader can have none.
        if not self.state.house.leaderless:
            self.make_room("room-own", "Den", [self.town])

    def a_line(self):
        line = Line(Condition(2, "alive", "", False), Choice((2,)))
        advance.add_line(self.move(self.holder(0)), "night 1", "gang_kill", line)
        return {"remove": "1", "seen": fingerprint(Plan((line,)))}

    def a_ruled_order(self):
        state = self.state
        order = Order(2, "by_hand", (3,), text="Hush")
        state.referrals = (Referral(order, state.phase, "made", (3,), Ruled(name="Hex")),)
        self._set(state=save(state))
        (queued,) = queue(Table(self.game))
        return {"do": queued.name, f"{queued.name}-seen": queued.seen}

    def a_goal(self):
        state = self.state
        roles = {id_: r.model_copy(update={"goal": "Hush"}) for id_, r in state.rules.roles.items()}
        state.rules = state.rules.model_copy(update={"roles": roles})
        self._set(state=save(state))

    def leaving(self):
        seating.ask_to_leave(self.move(self.town), confirmed=True)

    def host_offer(self):
        cohosts.invite(self.move("Gwen"), "Sam", runs_clock=True, sees_secrets=False)

    def host_gone(self):
        """As when their account is deleted. A banned host still counts as about."""
        self._set(owner=None)

    def paused(self):
        clock.pause(self.move("Tick"))

    def a_ruling(self):
        if not self.led:
            return None
        desk.rule(self.move("Gwen"), ruling := Ruling("spare", 2))
        return {"ruling": desk.key_of(ruling)}

    def dusk(self):
        if self.led:
            course.hold_dusk(self.move("Gwen"), 2)
            clock.end_phase(self.move("Gwen"))

    def asking(self):
        self.game.spectators.create(user=self.stage.users["Amy"], standing="asking")

    def practice(self):
        self._set(practice=True)

    def only_bots(self):
        self.practice()
        self.game.players.update(bot=True)
        self.stage.users["Gwen"].practices.create(game=self.game, created_at=timezone.now())

    def phone(self):
        """Gus's, with a subscription that has ended, so that a test changes a row too."""
        his = Device.objects.filter(user__username="Gus")
        Letter.objects.filter(device__in=his).delete()
        his.update(id=OWN_ID, endpoint=f"https://{SERVICE}/ended")

    def webhook(self):
        """One that has been deleted in Discord, so that a test changes a row too."""
        Webhook.objects.create(game=self.game, address=channels.DEAD)

    def news(self):
        everyone = [person.pk for person in self.stage.users.values()]
        with writing(self.move("Gwen")) as locked:
            hooks.news.send(None, locked=locked, users=everyone, kind="seat", text="News")

    def draft(self):
        SavedSetup.objects.all().delete()
        saved = in_games.open_draft(self.stage.users["Gwen"], self.game)
        SavedSetup.objects.filter(pk=saved.pk).update(key="own")
        saving.change(saved, lambda setup: edits.recounted(setup, "doctor", 1))

    def about(self):
        return {
            "seen": AboutForm(None, Draft(SavedSetup.objects.get().setup), "", "")["seen"].value()
        }

    def no_run(self):
        OddsRun.objects.all().delete()

    def attempts(self, action, kinds):
        """By kind of user: whether it took effect, and the reply. Each attempt is undone."""
        with undone():
            more = getattr(self, action.given)() if action.given else None
            known = self.known | {name: person.pk for name, person in self.stage.users.items()}
            fields = {name: value.format(**known) for name, value in action.fields.items()}
            fields |= {"phase": self.game.turn, "confirmed": "yes", **(more or {})}
            url = absolute(action.address.format(**known))
            return {kind: self._attempt(action, kind, url, fields) for kind in kinds}

    def _attempt(self, action, kind, url, fields):
        browser = self.stage.browser(USERS[kind])
        if kind == "viewing as":
            browser.cookies = self._view_as_cookies()
        with undone(), Watch() as watch:
            reply = browser.post(url, fields)
            asked = reply.content.decode().partition('name="agreed" value="')[2]
            if asked:
                reply = browser.post(url, fields | {"agreed": asked.partition('"')[0]})
            changed = watch.changed()
        sent = whole(reply)
        stored = changed - (INCIDENTAL - {action.table})
        return bool(stored or (action.shows and action.shows in sent)), sent

    def _view_as_cookies(self):
        """A session of its own, in which Gwen views the game as a mafioso."""
        cookies = deepcopy(self.stage.cookies["Gwen"])
        store = import_module(settings.SESSION_ENGINE).SessionStore
        session = store()
        session.update(dict(store(cookies["sessionid"].value).items()))
        session[viewing_as.SESSION_KEY] = [self.id, 0]
        session.save()
        cookies["sessionid"] = session.session_key
        return cookies
