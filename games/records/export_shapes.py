"""What an export adds to the public JSON. The promise in `shapes` holds here too."""

from datetime import datetime
from typing import Literal

from games.records.shapes import (
    Game,
    PhaseName,
    Post,
    RoleLabel,
    Room,
    SeatNumber,
    Shape,
    Vote,
)

EXPORT_VERSION = 1


class Teammate(Shape):
    """Someone that a player knows to be on their team."""

    seat: SeatNumber
    """Their seat."""
    role_name: str
    """Their role, as the player knows it."""


class Result(Shape):
    """Something that a player's power told them."""

    phase: PhaseName
    """When it was used."""
    target_seat: SeatNumber
    """Whom it was used on."""
    text: str
    """What the player was told."""


class Card(Shape):
    """A player's own role card."""

    seat: SeatNumber
    """The player's seat."""
    role: RoleLabel
    """The role that they hold now."""
    side_name: str
    """For people to read."""
    powers: list[str]
    """What the role can do, in sentences."""
    goal: str
    """How it wins."""
    teammates: list[Teammate]
    """Empty for a player who knows nobody."""
    lover_seats: list[SeatNumber]
    """Empty for a player who is not in love."""
    results: list[Result]
    """Oldest first."""
    items: list[str]
    """Each item that they hold: its name, and what the card says of it."""


class StoryLine(Shape):
    """One thing that happened."""

    kind: str
    """`order`, `action`, `result`, `vote`, `secret_vote`, `tally`, `death`, `ending`, `event`."""
    text: str
    """For people to read. Its wording may change."""
    seat: SeatNumber | None
    """Who ordered, acted, learned, voted or died."""
    post_number: int | None
    """The post in the thread that did it, if one did."""


class StoryChapter(Shape):
    """What really happened in one phase."""

    phase: PhaseName | None
    """Null for what came before the first phase."""
    first_post_number: int | None
    """Where the phase begins in the thread."""
    lines: list[StoryLine]
    """A day in order of time, and a night from cause to effect."""


class Draw(Shape):
    """One random draw, with all that is needed to repeat it from the seed."""

    phase_label: str
    """Part of the draw's label."""
    purpose: str
    """Part of the draw's label."""
    seat: SeatNumber | None
    """Part of the draw's label."""
    counter: int
    """Part of the draw's label."""
    size: int
    """How many choices there were."""
    index: int
    """Which was drawn, from 0."""


class Randomness(Shape):
    """Lets anyone check the deal and every other draw."""

    method: int
    """The version of the way that draws are made from the seed."""
    seed: str
    """In hexadecimal."""
    draws: list[Draw]
    """In the order made."""


class Entrant(Shape):
    """Someone who was dealt in at the start."""

    name: str
    """Their own name at the time, never an alias."""
    luck: str
    """The randomness that they added. It may be empty."""
    seat: SeatNumber
    """Where they sat."""


class Redeal(Shape):
    """A deal that the host threw in."""

    at: datetime
    """When."""
    reason: str
    """As the host gave it."""
    role_names: list[str]
    """What it had dealt, in seat order."""
    draws: list[Draw]
    """All that were made from its seed."""


class Proof(Shape):
    """Shows how the seed was chosen. `python -m rules_engine verify` checks it.

    With `roles_by_hand` it proves the setup and the draws in play, but not the deal.
    """

    scheme: int
    """The version of the way that the seed is made."""
    commitment: str
    """The hash of `secret`, published when sign-ups opened."""
    secret: str
    """The server's, in hexadecimal."""
    setup_hash: str
    """Published in the start post."""
    setup_text: str
    """The setup and house rules as JSON, exactly as they were hashed."""
    entrants: list[Entrant]
    """In order of signing up."""
    redeals: list[Redeal]
    """Oldest first."""


class ExportedRoom(Room):
    """A room with all of its posts."""

    posts: list[Post]
    """Oldest first."""


class HostAct(Shape):
    """Something that a host did, or that the site did in a host's place."""

    at: datetime
    """When it was done."""
    by_name: str | None
    """Who did it. Null for the site."""
    kind: str
    """A word such as `ModkillSeat` or `Pause`."""
    text: str
    """For people to read."""


class Picture(Shape):
    """One that a post or a flip shows, or that the host gave the game."""

    path: str
    """Its address on the site, as a post's `html` has it."""
    use: str
    """`post`, `opening`, `banner`, `alias` or `role`."""
    webp_base64: str
    """The file itself."""


class Export(Shape):
    """The file at `/games/{slug}/export.json`: all that its downloader may read of a game."""

    format: Literal["mafiasite-game"]
    """Always `mafiasite-game`."""
    format_version: int
    """1. Added fields do not change it."""
    exported_at: datetime
    """When the file was made."""
    exported_for: str
    """Whose view it is: `spectator`, `player`, or `host` (one who sees the secrets)."""
    game: Game
    """Its seats, phases and tally."""
    votes: list[Vote]
    """Oldest first."""
    card: Card | None
    """The downloader's own. Null if they have no seat."""
    story: list[StoryChapter] | None
    """Null until the game is over, except in a host's export."""
    randomness: Randomness | None
    """Null until the game is over, for everyone."""
    proof: Proof | None
    """Null until the game is over, and for a game that published no hash."""
    host_acts: list[HostAct] | None = None
    """Oldest first. Null until the game is over, except in a host's export."""
    rooms: list[ExportedRoom]
    """Those that the downloader may read."""
    pictures: list[Picture] = []
    """Empty unless the address ends in `?pictures=yes`."""
    """Those that the downloader may see."""
