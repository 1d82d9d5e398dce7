"""What really happened and why, phase by phase, from the log."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from django.db.models import Min

from games.access import THREAD, Viewer
from games.access.rights import may_read_story
from games.core.telling.history import is_backstage
from games.core.telling.tally import SeatRow, seat_rows
from games.models import Member, Post, Vote
from games.play.seats.holders import NamesThen, Spell, replacement_text, spells
from mafiasite.accounts.models import User
from rules_engine import Narrator, ballots, events
from rules_engine.game.state import Phase
from rules_engine.game.votings import VOTINGS
from rules_engine.saves import load_event
from rules_engine.text.roles import flip_label, side_kind
from rules_engine.text.words import listed
from rules_engine.views import Label

# A night happens all at once, so it is told from cause to effect. A day is told as it went.
_NIGHT_ORDER = ("order", "action", "event", "result", "death", "ending")


@dataclass(frozen=True, slots=True)
class Person:
    """A seat, with the role that it held at that point of the story."""

    seat: int
    name: str
    role: Label
    side: str


@dataclass(frozen=True, slots=True)
class Wagon:
    name: str
    target: Person | None
    voters: list[Person]
    count: int


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    text: str
    who: Person | None = None
    post_number: int | None = None
    failed: bool = False
    # What a death showed the table, where that was less than the role.
    flip: str = ""
    heading: str = ""
    wagons: list[Wagon] = field(default_factory=list)


@dataclass(slots=True)
class Chapter:
    # None for what came before the first phase.
    phase: Phase | None
    first_post: int | None = None
    ended: bool = True
    lines: list[Line] = field(default_factory=list)
    # "undone" or "reopened", after a host's undo.
    mark: str = ""
    # The host took back how it ended.
    goes_on: bool = False

    @property
    def title(self) -> str:
        title = self.phase.title if self.phase else "The deal"
        return f"{title} ({self.mark})" if self.mark else title

    @property
    def dead(self) -> list[Person]:
        return [line.who for line in self.lines if line.kind == "death" and line.who]

    @property
    def headline(self) -> str:
        if self.mark == "undone":
            return "None of this counts"
        if self.goes_on:
            return "Its ending was undone"
        if self.dead:
            return f"{listed(person.name for person in self.dead)} died"
        if not self.ended:
            return "In progress"
        return "Nobody died" if self.phase else ""

    @property
    def passages(self) -> list[tuple[str, list[Line]]]:
        return [(kind, list(lines)) for kind, lines in groupby(self.lines, lambda line: line.kind)]


@dataclass(frozen=True, slots=True)
class Part:
    seat: SeatRow
    died_in: str
    # None for a seat with no user, and while an anonymous game hides them.
    holder: User | None
    earlier: list[Spell] = field(default_factory=list)
    # Everyone who was in the seat's hydra, with the phase in which they left it.
    members: list[Member] = field(default_factory=list)

    @property
    def is_hydra(self) -> bool:
        return any(member.standing == Member.Standing.IN for member in self.members)


@dataclass(frozen=True, slots=True)
class Story:
    cast: list[Part]
    chapters: list[Chapter]
    draws: list[events.Drew]


def story_for(viewer: Viewer) -> Story | None:
    """None for anyone who may not know everything."""
    if not may_read_story(viewer):
        return None
    teller, then = _Teller(viewer), NamesThen(viewer.table)
    log = viewer.game.log.values_list("phase_id", "at", "events", "command__story")
    for phase_id, at, saved, words in log:
        teller.call_them(then.at(at))
        # What the site did without the engine, such as a roll. A redeal takes its phase away.
        if words and phase_id:
            teller.chapters[-1].lines.append(Line("event", words))
        for event in map(load_event, saved):
            teller.hear(event, phase_id)
    teller.chapters[-1].ended = viewer.game.finished
    chapters = [chapter for chapter in teller.chapters if chapter.phase or chapter.lines]
    for chapter in chapters:
        if chapter.phase and chapter.phase.kind == "night":
            chapter.lines.sort(key=_place_in_night)
        else:
            # In a round, orders arrive among the votes, and would cut their list to pieces.
            chapter.lines.sort(key=lambda line: line.kind != "order")
    standing = [chapter for chapter in chapters if chapter.mark != "undone"]
    died = {person.seat: c.phase.title for c in standing for person in c.dead if c.phase}
    players = () if viewer.game.masked else viewer.game.players.select_related("user")
    users = {player.seat: player.user for player in players}
    cast = [Part(row, died.get(row.seat, ""), users.get(row.seat)) for row in seat_rows(viewer)]
    if viewer.game.hydras and not viewer.game.masked:
        for member in viewer.game.members.exclude(standing="invited").select_related(
            "user", "player"
        ):
            if member.player:
                cast[member.player.seat].members.append(member)
    _tell_of_replacements(viewer, cast, chapters)
    return Story(cast, chapters, teller.draws)


def _tell_of_replacements(viewer: Viewer, cast: list[Part], chapters: list[Chapter]) -> None:
    """Each change of hands heads its chapter, in which the seat can go by both names."""
    by_title = {chapter.title: chapter for chapter in chapters}
    for seat, held in spells(viewer.table).items():
        cast[seat].earlier.extend(spell for spell in held if spell.until)
        for before, after in reversed(list(pairwise(held))):
            if chapter := by_title.get(after.came_in):
                chapter.lines.insert(0, Line("event", replacement_text(before.name, after.name)))


def _place_in_night(line: Line) -> int:
    return _NIGHT_ORDER.index(line.kind if line.kind in _NIGHT_ORDER else "event")


class _Teller:
    def __init__(self, viewer: Viewer) -> None:
        game, self.table, self.secrets = viewer.game, viewer.table, viewer.secrets
        self.names, self.narrator = self.table.names, self.table.narrator
        self.roles = [seat.dealt for seat in self.secrets.seats]
        self.sides = [self.secrets.rules.roles[role].side for role in self.roles]
        self.chapters = [Chapter(None)]
        self.draws: list[events.Drew] = []

        thread = Post.objects.filter(room__game=game, room__key=THREAD).order_by()
        firsts = dict(thread.values_list("phase_id").annotate(Min("number")))
        # `record` makes one row for each phase that begins, and one for each vote in a post.
        self.first_posts = (firsts.get(pk) for pk in game.phases.values_list("pk", flat=True))
        self.vote_posts: defaultdict[tuple[int | None, int], deque[int]] = defaultdict(deque)
        votes = Vote.objects.filter(phase__game=game)
        for phase_id, seat, number in votes.values_list("phase_id", "player__seat", "post_number"):
            self.vote_posts[phase_id, seat].append(number)

    def call_them(self, names: list[str]) -> None:
        """A deed belongs to whoever held the seat then."""
        if names != self.names:
            self.names, self.narrator = names, Narrator(self.secrets.rules, names)

    def hear(self, event: events.Event, phase_id: int | None) -> None:
        if isinstance(event, events.PhaseBegan):
            self.chapters.append(Chapter(event.phase, next(self.first_posts, None)))
        elif isinstance(event, events.Reopened):
            self._reopen(event)
        elif isinstance(event, events.Drew):
            self.draws.append(event)
        elif not is_backstage(event) and (text := self.narrator.tell(event)):
            self.chapters[-1].lines.append(self._line(event, text, phase_id))
        if isinstance(event, events.RoleChanged):
            self._change_role(event.seat, event.role)
        elif isinstance(event, events.SideChanged):
            self.sides[event.seat] = event.side

    def _change_role(self, seat: int, role: str) -> None:
        """A promotion within its role's side leaves a seat on the side that it has moved to."""
        roles = self.secrets.rules.roles
        if roles[role].side != roles[self.roles[seat]].side:
            self.sides[seat] = roles[role].side
        self.roles[seat] = role

    def _identity(self, seat: int) -> str:
        role, side = self.roles[seat], self.sides[seat]
        return role if self.secrets.rules.roles[role].side == side else f"{role}@{side}"

    def _reopen(self, event: events.Reopened) -> None:
        for chapter in reversed(self.chapters):
            if chapter.phase == event.phase and chapter.mark != "undone":
                chapter.goes_on = True
                break
            chapter.mark = "undone"
        told = [Line("event", self.narrator.tell(event))]
        first_post = next(self.first_posts, None)
        self.chapters.append(Chapter(event.phase, first_post, lines=told, mark="reopened"))

    def _line(self, event: events.Event, text: str, phase_id: int | None) -> Line:
        match event:
            case events.Voted(seat=seat) | events.Unvoted(seat=seat) if event.audience.public:
                posts = self.vote_posts[phase_id, seat]
                return Line("vote", text, self._person(seat), posts.popleft() if posts else None)
            case events.Voted(seat=seat) | events.Unvoted(seat=seat):
                return Line("secret_vote", text, self._person(seat))
            case events.VotingClosed(votes=votes) if votes:
                heading = VOTINGS[event.voting].heading
                heading += ": a hammer" if event.hammered else ""
                counted = ballots.wagons(votes, event.weights)
                final = [self._wagon(wagon) for wagon in counted]
                return Line("tally", text, heading=heading, wagons=final)
            case events.Ordered(order=order):
                return Line("order", text, self._person(order.seat))
            case events.Visited(order=order, outcome=outcome):
                return Line("action", text, self._person(order.seat), failed=outcome != "made")
            case events.Learned(seat=seat):
                return Line("result", text, self._person(seat))
            case events.Died(seat=seat, flip=flip):
                rules = self.secrets.rules
                shown = flip_label(rules, flip) if flip and flip != self._identity(seat) else ""
                return Line("death", text, self._person(seat), flip=shown)
            case events.GameEnded():
                return Line("ending", text)
        return Line("event", text)

    def _wagon(self, wagon: ballots.Wagon) -> Wagon:
        return Wagon(
            self.narrator.candidate(wagon.target),
            None if wagon.target is None else self._person(wagon.target),
            [self._person(voter) for voter in wagon.voters],
            wagon.weight,
        )

    def _person(self, seat: int) -> Person:
        rules, role = self.secrets.rules, self._identity(seat)
        label = Label(flip_label(rules, role), side_kind(rules, role))
        return Person(seat, self.names[seat], label, rules.sides[self.sides[seat]].name)
