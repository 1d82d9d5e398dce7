"""A locked game, and the small writes that every action is made of."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple, Self

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.functional import cached_property

from games.access import THREAD, Viewer, readers, room_rules
from games.core import hooks, push
from games.core.push import Message
from games.core.telling.tally import tally_regions
from games.models import Game, LogEntry, Post, Receipt
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Audience
from rules_engine.game.audience import PUBLIC

# A post dated further ahead than this had a wrong clock, and later ones do not follow it.
_FAR_AHEAD = timedelta(days=1)


class _Shown(NamedTuple):
    """What tells whether the play has turned, and the rest of an onlooker's page stayed."""

    turn: tuple[object, ...]
    rest: tuple[object, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(
            (game.turn, game.result_held), (game.status, game.redealt, game.opening_revision)
        )


class LockedGame(Table):
    def __init__(self, game: Game, user: User | None = None, via: str = "web") -> None:
        """The caller holds the game's row lock. The time is read only now that it does."""
        super().__init__(game)
        self.user = user
        self.via = via
        self.now: datetime = timezone.now()
        # What a move is judged by, and its posts are dated: it may have waited since.
        self.arrived_at = self.now
        # The type of each command that has been logged.
        self.logged: set[str] = set()
        self.posted: list[Post] = []
        # Of the form that asked for this move.
        self.receipt = Receipt()
        self._shown = _Shown.of(game)
        self._pushes: list[Message] = []
        self._changed: list[Audience] = []
        self._changed_for: set[int] = set()
        self._news_for: set[int] = set()

    @cached_property
    def viewer(self) -> Viewer:
        """The user as they stood when their action began."""
        return Viewer(self, self.user)

    def reload(self) -> None:
        """After the game has been changed through another of these, under the same lock."""
        self.game.refresh_from_db()
        self.now, self._shown = timezone.now(), _Shown.of(self.game)
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                del vars(self)[name]

    def log(self, command: dict[str, Any], events: list[dict[str, Any]] | None = None) -> None:
        self.logged.add(command["type"])
        LogEntry.objects.create(
            game=self.game,
            phase_id=self.game.phase_id,
            at=self.now,
            user=self.user,
            via=self.via,
            command=_storable(command),
            events=events or [],
        )

    def log_host_act(self, kind: str, words: str, **details: Any) -> None:
        """`words` is how the act reads in the log that everyone sees once the game is over."""
        self.log({"type": kind, "host_act": words, **details})

    def post(self, key: str, **fields: Any) -> Post:
        room, _ = self.game.rooms.get_or_create(key=key)
        last = Post.objects.filter(room=room, number=room.last_number).values_list("created_at")
        room.last_number += 1
        if fields["kind"] != Post.Kind.NOTICE:
            room.last_said = room.last_number
        room.save(update_fields=["last_number", "last_said"])
        phase_id = self.game.phase_id if self.game.running else None
        # Only a room's own last post is followed: any other time could be a secret.
        at = max([self.arrived_at, *(at for (at,) in last if at < self.now + _FAR_AHEAD)])
        post = Post.objects.create(
            room=room, number=room.last_number, phase_id=phase_id, created_at=at, **fields
        )
        self.posted.append(post)
        html = render_for_all(
            "games/thread/post.html", post=post, slug=self.game.slug, room_key=key
        )
        frame = {"type": "post", "room": key, "number": post.number, "html": html}
        self.push(PUBLIC if key == THREAD else room_rules(self)[key].audience, frame)
        return post

    def push_tally(self, post_number: int) -> None:
        regions = tally_regions(Viewer(self, None))
        self.push(PUBLIC, {"type": "tally", "number": post_number, "regions": regions})

    def changed(self, audience: Audience = PUBLIC) -> None:
        """Tell this audience's open pages to look again."""
        self._changed.append(audience)

    def changed_for(self, user_id: int) -> None:
        """The same for one person, who may hold no seat."""
        self._changed_for.add(user_id)

    def news_for(self, user_ids: Iterable[int]) -> None:
        """Their inboxes have grown, which the header of any game's page then shows."""
        self._news_for.update(user_ids)

    def send_pushes(self) -> None:
        # One frame a reader at most: a second would show that something private had happened too.
        if any(audience.public for audience in self._changed):
            ready = self._for_onlookers()
            self.push(PUBLIC, {"type": "changed", **ready})
            if ready:  # An onlooker would take it for all that is new.
                self.push_to(self._changed_for, {"type": "changed"})
        else:
            users = self._changed_for.union(*(readers(self, each) or () for each in self._changed))
            self.push_to(users, {"type": "changed"})
        push.send_after_commit(self._pushes + push.news(self._news_for))
        self._news_for = set()
        self._pushes, self._changed, self._changed_for = [], [], set()

    def _for_onlookers(self) -> dict[str, Any]:
        before, self._shown = self._shown, _Shown.of(self.game)
        if before.turn == self._shown.turn or before.rest != self._shown.rest:
            return {}
        # If it cannot be drawn, each page asks for itself.
        ((_, drawn),) = hooks.turned.send_robust(None, locked=self)
        return {} if isinstance(drawn, Exception) else {"onlookers": drawn}

    def push(self, audience: Audience, frame: dict[str, Any]) -> None:
        self._pushes += push.frames(self.game.pk, readers(self, audience), frame)

    def push_to(self, user_ids: Iterable[int], frame: dict[str, Any]) -> None:
        self._pushes += push.frames(self.game.pk, set(user_ids), frame)


def _storable(value: Any) -> Any:
    """A command holds words as they were typed, and PostgreSQL's JSON cannot hold a NUL."""
    if isinstance(value, dict):
        return {key: _storable(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(each) for each in value]
    return value.replace("\0", "") if isinstance(value, str) else value


def render_for_all(template: str, **context: Any) -> str:
    """HTML that many will read. In UTC, or it would show the time zone of whoever caused it."""
    with timezone.override(UTC):
        return render_to_string(template, context)
