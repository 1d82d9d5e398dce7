"""The read-only API. No endpoint is given the request's user, so each is the spectator's view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, Field

from games.access import THREAD, Viewer
from games.models import Game
from games.pages.lobby.game_lists import listed_games
from games.play.thread.rooms import open_rooms
from games.records import facts, shapes
from games.table import Table

ROOT = "/api/v1/"

Limit = Annotated[int, Field(ge=1, le=200, description="The most to return.")]
PostNumber = Annotated[int, Field(ge=0, le=999_999_999)]
Key = Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]+$", max_length=70)]


class NotFoundError(Exception):
    pass


class Query(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class GamesQuery(Query):
    status: Literal["signup", "running", "finished"] | None = None
    """Only games with this status."""
    after: Key | None = None
    """Only games whose slug sorts after this one."""
    turbos: bool = False
    """The turbos that the site runs with no host, in place of the other games."""
    limit: Limit = 100


class PostsQuery(Query):
    room: Key = THREAD
    """A key from the game's `rooms`."""
    after: PostNumber = 0
    """Only posts with a higher number."""
    limit: Limit = 100


class VotesQuery(Query):
    after: PostNumber = 0
    """Only votes cast in posts with a higher number."""


def list_games(site: str, query: GamesQuery) -> shapes.GamePage:
    games = listed_games().filter(turbo=query.turbos)
    if query.status:
        games = games.filter(status=query.status)
    found = list(games.filter(slug__gt=query.after or "").order_by("slug")[: query.limit + 1])
    page, more = found[: query.limit], len(found) > query.limit
    return shapes.GamePage(
        # The lobby's query adds the public deadline to each row.
        games=[facts.summary(game, vars(game)["due_at"], site) for game in page],
        next_url=_next_url(f"{site}{ROOT}games/", query, page[-1].slug) if more else None,
    )


def get_game(site: str, query: Query, slug: str) -> shapes.GameDetail:
    viewer = _spectator(slug)
    rooms = [facts.room(room) for room in open_rooms(viewer).values()]
    return shapes.GameDetail(**dict(facts.game(viewer, site)), rooms=rooms)


def list_posts(site: str, query: PostsQuery, slug: str) -> shapes.PostPage:
    viewer = _spectator(slug)
    if query.room == THREAD and viewer.game.in_signup:
        # A bot may start to poll before the game begins.
        return shapes.PostPage(posts=[], next_url=None)
    room = open_rooms(viewer).get(query.room)
    if room is None:
        raise NotFoundError("This game has no public room with that key.")
    through = query.after + query.limit
    more = through < room.last_number
    return shapes.PostPage(
        posts=facts.posts(viewer, room, query.after, through, site),
        next_url=_next_url(f"{site}{ROOT}games/{slug}/posts/", query, through) if more else None,
    )


def list_votes(site: str, query: VotesQuery, slug: str) -> shapes.VoteList:
    return shapes.VoteList(votes=facts.votes(_spectator(slug), query.after))


def _spectator(slug: str) -> Viewer:
    game = Game.objects.filter(slug=slug, unlisted=False).first()
    if game is None:
        raise NotFoundError("There is no game with that slug.")
    return Viewer(Table(game), None)


def _next_url(url: str, query: Query, after: int | str) -> str:
    return f"{url}?{urlencode(query.model_dump(exclude_defaults=True) | {'after': after})}"


@dataclass(frozen=True, slots=True)
class Endpoint:
    """The routes and the OpenAPI document are both made from these."""

    # Public, as the operation's id.
    name: str
    path: str
    summary: str
    query: type[Query]
    reply: type[shapes.Shape]
    answer: Callable[..., shapes.Shape]


ENDPOINTS = (
    Endpoint("list_games", "games/", "List the games", GamesQuery, shapes.GamePage, list_games),
    Endpoint(
        "get_game",
        "games/{slug}/",
        "Get a game's phase, deadline, seats and tally",
        Query,
        shapes.GameDetail,
        get_game,
    ),
    Endpoint(
        "list_posts",
        "games/{slug}/posts/",
        "List a game's public posts",
        PostsQuery,
        shapes.PostPage,
        list_posts,
    ),
    Endpoint(
        "list_votes",
        "games/{slug}/votes/",
        "List a game's public votes",
        VotesQuery,
        shapes.VoteList,
        list_votes,
    ),
)
