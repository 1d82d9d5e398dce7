"""The parts of a game's JSON export that a check reads. Everything else in it is ignored."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, Field, StringConstraints

from rules_engine.game.audience import HOSTS
from rules_engine.game.events import Drew
from rules_engine.library.files import parse, read_bytes, text_of
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.faults import UnplayableError

MAX_BYTES = 200_000_000
MAX_REDEALS = 5
FORMAT_VERSION = 1

Hash = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*[0-9a-fA-F]{64}\s*$")
]
Text = Annotated[str, StringConstraints(max_length=1_000_000)]
Name = Annotated[str, StringConstraints(max_length=2_000)]
Item = TypeVar("Item")
# Only the first fault of a list is told, since gathering a million would take many seconds.
Many = Annotated[list[Item], FailFast()]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Draw(Part):
    phase_label: Name
    purpose: Name
    seat: int | None = None
    counter: int
    size: Annotated[int, Field(ge=1)]
    index: int

    @property
    def event(self) -> Drew:
        label = (self.phase_label, self.purpose, self.seat, self.counter)
        return Drew(HOSTS, *label, self.size, self.index)


class Randomness(Part):
    method: int
    seed: Hash
    draws: Many[Draw]


class Entrant(Part):
    name: Name
    luck: Name = ""
    seat: int


class Redeal(Part):
    role_names: Many[Name]
    draws: Many[Draw]


class Proof(Part):
    scheme: int
    commitment: Hash
    secret: Hash
    setup_hash: Hash
    setup_text: Text
    entrants: Annotated[Many[Entrant], Field(max_length=MAX_SEATS)]
    redeals: Annotated[Many[Redeal], Field(max_length=MAX_REDEALS)] = []


class Sealed(Part):
    """What `setup_text` holds."""

    setup: dict[str, Any]
    options: dict[str, Any]
    shuffled_seats: bool
    seat_flavour: Many[str]
    assigned_by_host: bool = False


class Label(Part):
    name: Name
    side_kind: Name | None = None


class Seat(Part):
    seat: int | None = None
    name: Name
    role: Label | None = None
    dealt_role: Label | None = None
    flavour_name: Name | None = None


class Game(Part):
    title: Name
    status: Name
    seats: Annotated[Many[Seat], Field(max_length=MAX_SEATS)] = []


class Post(Part):
    kind: str
    heading: str | None = None
    source: str = ""


class Room(Part):
    key: str
    posts: Many[Post] = []


class Export(Part):
    game: Game
    randomness: Randomness | None = None
    proof: Proof | None = None
    rooms: Many[Room] = []


def read_export(raw: bytes) -> Export:
    """Raises `UnplayableError` for a file that is not an export."""
    is_json = text_of(raw, MAX_BYTES).lstrip().startswith(("{", "/"))
    table = read_bytes(raw, MAX_BYTES) if is_json else {}
    if table.get("format") != "mafiasite-game":
        raise UnplayableError('not a game\'s JSON export, whose "format" is "mafiasite-game"')
    if table.get("format_version") not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise UnplayableError('this release reads only exports whose "format_version" is 1')
    return parse(Export, table)


def read_export_file(path: Path) -> Export:
    try:
        with path.open("rb") as file:
            return read_export(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise UnplayableError(f"cannot be read: {error.strerror}") from None
