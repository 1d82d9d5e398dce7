"""Made-up games, played through the real write path: one over, one in Day 2, one in sign-ups."""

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
from games.demo import script
from games.demo.faces import give_face
from games.models import Game, HostingPermit, Post, Reaction, Setup
from games.play.orders import orders
from games.play.signups import signups
from games.play.signups.admission import JoiningRules
from games.play.start import hosting
from games.play.thread import posting, reactions
from games.table import Table
from games.templatetags.game_tags import when
from mafiasite.accounts.models import User
from rules_engine import Expire, State, options
from rules_engine.abilities import ABILITIES, GANG_KILL

SLUG = "demo"


@transaction.atomic
def play_demo(password: str) -> Game:
    """Returns the game in progress."""
    hashed = make_password(password)
    host, *users = (_new_user(name, hashed) for name in (script.HOST, *script.NAMES))
    HostingPermit.objects.create(user=host, standing=HostingPermit.Standing.APPROVED)
    for number, user in enumerate([host, *users]):
        give_face(user, number)
    # Made-up results and sign-ups are kept out of a site that is in use.
    if not Game.objects.filter(turbo=False).exists():
        _play_to_the_end(_open(host, "demo-over", "The Lighthouse", "c9", users[:7]), host, users)
        _open(host, "demo-open", "Last Train to Fogmoor", "matrix6", users[7:])
    game = _open(host, SLUG, "Snowed In at the Crooked Inn", "d6", users)
    _play_to_day_two(game, host, users)
    _backdate(Game.objects.get(pk=game.pk))
    return Game.objects.get(pk=game.pk)


def _by(game: Game, user: User) -> Move:
    game.refresh_from_db()
    return Move.now(game, user)


def _state(game: Game) -> State:
    return Table(Game.objects.get(pk=game.pk)).state


def _open(host: User, slug: str, title: str, setup: str, users: list[User]) -> Game:
    opening_post = script.OPENING_POST if slug == SLUG else script.MADE_UP
    # Listed only afterwards, so that it skips the queue and is not announced to real members.
    entry = JoiningRules(unlisted=True)
    plan = hosting.Plan(title, Setup.objects.get(slug=setup), opening_post, entry=entry)
    game = hosting.create_game(host, plan)
    Game.objects.filter(pk=game.pk).update(slug=slug, unlisted=False, invitation="")
    for user in users:
        signups.join(_by(game, user), luck=secrets.token_hex(16))
    return game


def _end_phase(game: Game, host: User) -> None:
    with writing(_by(game, host)) as locked:
        store_step(locked, Expire(), attempt(locked, Expire()))


def _play_to_the_end(game: Game, host: User, users: list[User]) -> None:
    """The town finds one of the mafia each day."""
    hosting.start_game(_by(game, host))
    for day, suspect in enumerate(_state(game).members("mafia")):
        if day:
            _end_phase(game, host)
        state = _state(game)
        town = [seat for seat in state.living if state.is_town(seat)]
        for seat in town[: len(state.living) // 2 + 1]:
            posting.post(_by(game, users[seat]), THREAD, f"/vote {users[suspect].username}")


def _play_to_day_two(game: Game, host: User, users: list[User]) -> None:
    posting.post(_by(game, host), SIGNUP, "That is a full table. Roles are on their way.")
    hosting.start_game(_by(game, host))

    state = _state(game)
    town = [seat for seat in state.living if state.is_town(seat)]
    # Those who die in the story are plain town, which leaves the power roles to try out.
    town.sort(key=lambda seat: not state.role(seat).vanilla)
    cast = {f"t{n}": seat for n, seat in enumerate(town)}
    cast |= {f"m{n}": seat for n, seat in enumerate(state.members("mafia"))}
    names = {part: users[seat].username for part, seat in cast.items()}

    def by(part: str) -> Move:
        return _by(game, users[cast[part]])

    def speak(room: str, lines: tuple[tuple[str, str], ...]) -> list[int]:
        numbers = [0]
        for part, text in lines:
            posted = posting.post(by(part), room, text.format(**names, last=numbers[-1]))
            numbers.append(posted.post.number)
        return numbers[1:]

    speak(THREAD, script.DAY_ONE)
    speak("mafia", script.NIGHT_ONE)
    speak(line_key(cast["t3"]), (("t3", "I am travelling on Thursday, but will still post."),))
    orders.act(by("m0"), GANG_KILL, [cast["t1"]], cast["m2"])
    state = _state(game)
    for seat in state.living:
        for offer in options(state, seat).offers:
            if ABILITIES[offer.ability].kind == "investigative":
                target = cast["m2"] if seat != cast["m2"] else cast["t2"]
                orders.act(_by(game, users[seat]), offer.ability, [target])
    _end_phase(game, host)
    today = speak(THREAD, script.DAY_TWO)
    for part, line, kind in script.REACTIONS:
        reactions.react(by(part), THREAD, today[line], Reaction.Kind(kind))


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
