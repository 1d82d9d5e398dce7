"""The public JSON, for the API and the export alike.

Other people's programs read it: add fields and values, but never rename, retype or remove one.
Words such as `kind` are plain strings, so that a new value breaks no generated client.
"""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

SeatNumber = Annotated[int, Field(ge=0)]


def _without_defaults(schema: dict[str, Any]) -> None:
    """Every field is always sent, so a default means nothing to a reader."""
    for field in schema["properties"].values():
        field.pop("default", None)


class Shape(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
        json_schema_extra=_without_defaults,
    )


class PhaseName(Shape):
    """Which phase of a game."""

    kind: str
    """`day`, `night`, or `round` (both at once)."""
    number: int
    """As in Day 2."""


class Phase(PhaseName):
    """A phase, with its times."""

    started_at: datetime
    """When it began."""
    ended_at: datetime | None
    """Null while it lasts."""
    undone: bool = False
    """The host took back the change that began it. A reopened phase is listed again."""


class RoleLabel(Shape):
    """A role, or as much of one as was shown."""

    name: str
    """For people to read, such as `Doctor` or `Not mafia`."""
    side_kind: str
    """`town`, `gang` (a mafia), `neutral` or `unknown`."""


class EarlierHolder(Shape):
    """Someone who held a seat, and left it."""

    name: str
    """What the seat was called meanwhile, and so the `author_name` of their posts."""
    username: str | None
    """Null while an anonymous game is running, and if the account has been deleted."""
    held_from: datetime
    """When they got the seat."""
    held_until: datetime
    """When they left it."""


class Seat(Shape):
    """A place at the table."""

    seat: SeatNumber
    """Its index in `seats`, from 0. Everything else refers to a seat by this number."""
    name: str
    """The player who holds it."""
    alive: bool
    """False once the player has died."""
    statuses: list[str]
    """Words such as `mayor`."""
    shown: RoleLabel | None
    """What everyone has been shown: a flip, a reveal, or the role once the game is over."""
    role: RoleLabel | None
    """The true role. Null until the game is over, except to a downloader who is shown it."""
    dealt_role: RoleLabel | None
    """The role at the start, which may have changed since. Null whenever `role` is."""
    won: bool | None
    """Null until the game is over."""
    flavour_name: str | None
    """The character that the seat was dealt, if the host wrote any. Null until the game is over."""
    user_names: list[str] | None
    """Who played under the alias in `name`, in order. Null until an anonymous game is over."""
    hydra_members: list[str]
    """Who shares it now, if it is a hydra. Always empty in an anonymous game: see `user_names`."""
    earlier_holders: list[EarlierHolder]
    """Those who held it before, oldest first."""


class Wagon(Shape):
    """The votes on one candidate."""

    target_seat: SeatNumber | None
    """Null for no elimination."""
    voter_seats: list[SeatNumber]
    """In the order of voting."""
    vote_count: int
    """Use this rather than counting the voters, since a rule may weigh a vote."""


class Tally(Shape):
    """The open vote as it stands."""

    kind: str
    """`single` on most days; else `election`, `preliminary`, `final`, `runoff` or the like."""
    wagons: list[Wagon]
    """The largest first."""
    not_voting_seats: list[SeatNumber]
    """The living who have no vote standing."""
    majority: int
    """How many votes make a majority."""
    majority_ends_day: bool
    """Whether a majority is a hammer."""
    lylo: bool
    """Whether LyLo has been announced."""
    secret: bool
    """Whether ballots are hidden. The lists then leave them out, except in a host's export."""


class Room(Shape):
    """A thread or a chat. Each numbers its own posts from 1."""

    key: str
    """`thread`, `signup`, or a private room's key, which has no meaning to rely on."""
    title: str
    """For people to read."""
    kind: str
    """`public`, `chat` (a team's or lovers') or `line` (one seat and the host)."""
    last_post_number: int
    """0 if it has no posts."""


class GameSummary(Shape):
    """What the lobby shows of a game."""

    slug: str
    """The game's name in addresses. It never changes."""
    url: str
    """The game's page."""
    title: str
    """Plain text."""
    status: str
    """`signup`, `running` or `finished`."""
    setup_name: str
    """For people to read."""
    seat_count: int
    """How many players the setup takes. While sign-ups are for a range, the most."""
    fewest_seats: int
    """While sign-ups are for a range, the fewest players. Otherwise the same as `seat_count`."""
    awaits_setup: bool
    """Whether sign-ups are open and the host has yet to choose a setup."""
    phase: PhaseName | None
    """Null unless the game is running."""
    deadline_at: datetime | None
    """When the phase ends at the latest. Null unless the game is running and not paused."""
    paused: bool
    """Whether the host has stopped the clock."""
    verdict: str | None
    """Who won, in words. Null until the game is over."""
    created_at: datetime
    """When sign-ups opened."""
    started_at: datetime | None
    """Null during sign-ups."""
    finished_at: datetime | None
    """Null until the game is over."""


class Game(GameSummary):
    """A game as it stands."""

    description_source: str
    """The host's opening post, as typed."""
    description_html: str
    """The same, as sanitised HTML."""
    host_names: list[str]
    """In alphabetical order."""
    seats: list[Seat]
    """Empty during sign-ups."""
    phases: list[Phase]
    """Every phase so far, in order."""
    tally: Tally | None
    """Null unless the phase has a vote."""
    anonymous: bool
    """Whether the seats' names are aliases."""
    hydras_allowed: bool
    """Whether several people may share a seat."""
    roles_by_hand: bool
    """Whether the host assigns the roles. Such a game claims no fair deal."""
    commitment: str | None
    """The hash of the server's secret. Null for a game with no proof of a fair deal."""
    redeal_count: int
    """How often the host threw in the deal."""


class GameDetail(Game):
    """A game as it stands, with the rooms that anyone may read."""

    rooms: list[Room]
    """Pass a room's `key` to get its posts."""


class Reaction(Shape):
    """One emoji under a post."""

    emoji: str
    """The emoji itself."""
    names: list[str]
    """Who reacted with it, by the names that they posted under, earliest first."""


class Post(Shape):
    """Something said by a person, or announced by the game."""

    number: int
    """Its place in its room, from 1."""
    url: str
    """Its lasting link."""
    kind: str
    """`player`, `host` or `notice` (by the game itself)."""
    author_name: str | None
    """The writer's name at the time. Null for a notice."""
    seat: SeatNumber | None
    """The writer's seat, if they had one."""
    heading: str | None
    """A notice's heading, if it has one."""
    phase: PhaseName | None
    """Null before the game and after it."""
    created_at: datetime
    """When it was posted."""
    source: str
    """As typed, or a notice's plain text. Escape it before putting it in a page."""
    html: str
    """Sanitised. Its links may be relative to `url`, and its tags and classes may change."""
    hidden: bool = False
    """The host has hidden it, and `source` and `html` say only that. A vote in it stands."""
    edited_at: datetime | None = None
    """When a host last edited this post of theirs. `source` and `html` are the latest version."""
    index_title: str | None = None
    """What the game's index calls it, if a host has marked it."""
    reactions: list[Reaction] = []
    """As they stand now. A hidden post shows none."""


class Vote(Shape):
    """A public vote as it was counted. A later vote or a death may have cleared it."""

    post_number: int
    """The post in the thread that cast it."""
    phase: PhaseName
    """When it was cast."""
    kind: str
    """`vote`, `no_elimination` or `unvote`."""
    voter_seat: SeatNumber
    """The seat that cast it."""
    target_seat: SeatNumber | None
    """Null unless `kind` is `vote`."""
    by_host: bool = False
    """The host entered or cancelled it for the voter."""
    voter_name: str | None = None
    """What the voter's seat was called then. A replacement may have renamed it since."""
    target_name: str | None = None
    """The same for `target_seat`, and null when that is."""


class GamePage(Shape):
    """Games in order of slug."""

    games: list[GameSummary]
    """At most `limit` of them."""
    next_url: str | None
    """The next page. Null on the last."""


class PostPage(Shape):
    """Posts of one room, oldest first."""

    posts: list[Post]
    """At most `limit` of them."""
    next_url: str | None
    """The next page. Null on the last: to wait for more, poll with `after`."""


class VoteList(Shape):
    """A game's public votes."""

    votes: list[Vote]
    """Oldest first."""


class Error(Shape):
    """Why a request failed."""

    code: str
    """`bad_parameter`, `not_found`, `method_not_allowed` or `too_many_requests`."""
    message: str
    """For people to read. Its wording may change."""


class ErrorReply(Shape):
    """The body of every refusal."""

    error: Error
    """What went wrong."""
