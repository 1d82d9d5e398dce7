"""A made-up D6 game, played through the real write path as far as the middle of Day 2."""

import re
import secrets
from datetime import timedelta
from itertools import count

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games.access import SIGNUP, THREAD, line_key
from games.core.lock import Move, writing
from games.core.steps import attempt, store_step
from games.models import Game, Post, Setup
from games.play.orders import orders
from games.play.signups import signups
from games.play.start import hosting
from games.play.thread import posting
from games.table import Table
from games.templatetags.game_tags import when
from mafiasite.accounts.models import User
from rules_engine import Expire, options
from rules_engine.abilities import ABILITIES, GANG_KILL

SLUG = "demo"
HOST = "The Innkeeper"
NAMES = (
    *("Marlow", "Juniper", "Old Tom", "Zoë", "Quill", "Basil", "Wren", "Ferris", "Odile"),
    *("Pike", "Saffron", "Dr Moth", "Hazel"),
)
INTRODUCTION = (
    "Snow has closed the pass, and thirteen guests are stuck at the inn. Three of them did not come"
    " for the scenery.\n\n*This is a demonstration game. Its players and their posts are made up.*"
)

# Speakers are parts, cast after the deal: m0 to m2 are the mafia, t0 to t9 the town.
DAY_ONE = (
    ("t2", "Morning, all. Thirteen of us, and three are lying already."),
    ("t3", "/vote {t2}\n\nNobody is that cheerful on Day 1 without a reason."),
    ("m0", "Can we skip the joke votes? Power roles should stay hidden, and the rest of us talk."),
    ("t1", "That is a lot of advice and not one read, {m0}. Who do you *actually* suspect?"),
    ("t0", "I have nothing yet. Happy to go with whatever the group decides."),
    ("m1", "> Happy to go with whatever the group decides.\n\nThat is how I hide.\n\n/vote {t0}"),
    ("t4", "Agreed, it is far too comfortable.\n\n/vote {t0}"),
    ("t5", "/vote {t0}"),
    ("t1", "This wagon grew very fast, and {m0} still has not answered me.\n\n/vote {m0}"),
    ("m0", "I was asleep. My read is the obvious one.\n\n/vote {t0}"),
    ("t0", "I am just new! If I go, please listen to {t1} tomorrow."),
    ("t6", "Somebody has to flip, or we learn nothing.\n\n/vote {t0}"),
    ("t3", "Fine. That is six, so one more ends it.\n\n/vote {t0}"),
    ("t7", "Sorry, {t0}.\n\n/vote {t0}"),
)
NIGHT_ONE = (
    ("m0", "{t1} is on to me, and will not let go."),
    ("m1", "If we kill them, it points straight at you."),
    ("m2", "Then we call it a frame. I stayed off the wagon, so I can sell that."),
    ("m0", "Sending it. {m2} carries."),
)
DAY_TWO = (
    ("t2", "So {t1} spends a day pushing {m0}, and does not see the morning.\n\n/vote {m0}"),
    ("m2", "Too neat. If I were mafia, that is exactly the kill I would make to frame {m0}."),
    ("t8", "> Too neat.\n\nYou said nothing yesterday, and your first post is a defence of {m0}?"),
    ("m0", "Look at who hammered while {t0} was still talking.\n\n/vote {t7}"),
    (
        "t7",
        "I did, and I was wrong. But you only voted once you were under pressure.\n\n/vote {m0}",
    ),
    ("m1", "The hammer does bother me.\n\n/vote {t7}"),
    ("t4", "I reread Day 1. {m0} never gave a read of their own, not once.\n\n/vote {m0}"),
    ("t9", "I lean the same way, but **nobody hammer** until {m0} has had a chance to claim."),
)


@transaction.atomic
def play_demo(password: str) -> Game:
    hashed = make_password(password)
    host, *users = (_new_user(name, hashed) for name in (HOST, *NAMES))
    plan = hosting.Plan("Snowed In at the Crooked Inn", Setup.objects.get(slug="d6"), INTRODUCTION)
    game = hosting.create_game(host, plan, SLUG)

    def by(user: User) -> Move:
        game.refresh_from_db()
        return Move.now(game, user)

    for user in users:
        signups.join(by(user), luck=secrets.token_hex(16))
    posting.post(by(host), SIGNUP, "That is a full table. Roles are on their way.")
    hosting.start_game(by(host))

    state = Table(Game.objects.get(pk=game.pk)).state
    town = [seat for seat in state.living if state.is_town(seat)]
    # Those who die in the story are plain town, which leaves the power roles to try out.
    town.sort(key=lambda seat: not state.role(seat).vanilla)
    cast = {f"t{n}": seat for n, seat in enumerate(town)}
    cast |= {f"m{n}": seat for n, seat in enumerate(state.members("mafia"))}
    names = {part: users[seat].username for part, seat in cast.items()}

    def speak(room: str, lines: tuple[tuple[str, str], ...]) -> None:
        for part, text in lines:
            posting.post(by(users[cast[part]]), room, text.format(**names))

    speak(THREAD, DAY_ONE)
    speak("mafia", NIGHT_ONE)
    speak(line_key(cast["t3"]), (("t3", "I am travelling on Thursday, but will still post."),))
    orders.act(by(users[cast["m0"]]), GANG_KILL, [cast["t1"]], cast["m2"])
    by(host)
    state = Table(game).state
    for seat in state.living:
        for offer in options(state, seat).offers:
            if ABILITIES[offer.ability].kind == "investigative":
                target = cast["m2"] if seat != cast["m2"] else cast["t2"]
                orders.act(by(users[seat]), offer.ability, [target])
    with writing(by(host)) as locked:
        store_step(locked, Expire(), attempt(locked, Expire()))
    speak(THREAD, DAY_TWO)
    _backdate(Game.objects.get(pk=game.pk))
    return Game.objects.get(pk=game.pk)


def _new_user(name: str, hashed_password: str) -> User:
    """Never an existing account, whose owner may be real."""
    candidates = (name if n == 1 else f"{name} {n}" for n in count(1))
    free = next(name for name in candidates if not User.objects.why_taken(name))
    return User.objects.create(username=free, password=hashed_password)


def _backdate(game: Game) -> None:
    """Spreads the posts over the days that they would have taken, with deadlines to match."""
    moment = timezone.now()
    house = Table(game).state.house
    first_due = when(game.deadlines.get().due_at)
    for post in Post.objects.filter(room__game=game).select_related("phase").order_by("-pk"):
        moment -= timedelta(minutes=11 + post.pk * 37 % 53)
        if post.tone and post.phase:
            length = timedelta(hours=house.hours(post.phase.kind, post.phase.number))
            if post.phase == game.phase:
                game.deadlines.update(due_at=moment + length)
                game.phases.filter(pk=post.phase.pk).update(started_at=moment)
            elif post.tone == "night":
                moment = game.deadlines.get().due_at - timedelta(hours=house.day_hours) - length
            post.html = re.sub("<time.*</time>", when(moment + length), post.html)
        post.created_at = moment
        post.save(update_fields=["created_at", "html"])
    # Today's vote counts name the deadline too.
    for post in Post.objects.filter(room__game=game, html__contains=first_due):
        post.html = post.html.replace(first_due, when(game.deadlines.get().due_at))
        post.save(update_fields=["html"])
