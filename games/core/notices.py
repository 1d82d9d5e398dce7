"""What the game itself posts: dawn, dusk, private word to a player, and the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from games.access import THREAD, Viewer, line_key
from games.core import hooks
from games.core.locked_game import LockedGame, render_for_all
from games.core.telling import fair_deal
from games.core.telling.flavour import Flavour, flip_flavour, seat_flavour
from games.core.telling.history import history
from games.core.telling.names import unmasked
from games.core.telling.scenes import Told
from games.core.telling.tally import seat_rows, wagon_rows
from games.models import Post, Scene
from games.pictures.art import show_with_flip
from games.pictures.drawing import Shown
from rules_engine import events
from rules_engine.ballots import wagons
from rules_engine.day.voters import is_deciding
from rules_engine.game.audience import only
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import VARIANTS
from rules_engine.text.cards import result_text
from rules_engine.text.roles import flip_label, side_kind
from rules_engine.text.story import why_closed
from rules_engine.text.voting import voting_title
from rules_engine.text.words import listed
from rules_engine.views import Label

# A player's own votes and orders need no echo, and the deal is on the role card.
_UNANNOUNCED = (
    events.Voted,
    events.Unvoted,
    events.Ordered,
    events.GameEnded,
    events.Heard,
    events.Readied,
    events.ActedFor,
)

_HOURS = {"day": "Dawn: ", "night": "Dusk: "}
_HEADINGS: dict[type[events.Event], str] = {
    events.Modkilled: "A modkill",
    events.Revived: "Back to life",
    events.DuskHeld: "The result is awaited",
    events.VotingResumed: "Voting is open again",
    events.EndingsSet: "How the game ends",
    events.Weighed: "The weight of a vote",
    events.DayExtended: "The day is extended",
    events.TiebreakBegan: "A tie",
    events.Announced: "A sudden death",
    events.WaitBegan: "Play waits",
    events.ArenaOpened: "The arena",
    events.Bombed: "An explosion",
    events.Disqualified: "A disqualification",
    events.SideShown: "A reveal",
    events.SatOut: "A ghost departs",
    **{kind: heading for variant in VARIANTS for kind, heading in variant.headings.items()},
}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    dead: str = ""
    flip: Label | None = None
    of_grief: bool = False
    wagons: Sequence[Any] = ()
    # A host's own words, of which `text` is the source.
    scene: Scene | None = None
    flavour: Sequence[Flavour] = ()
    art: Shown | None = None
    # Labels and hashes. With its text, they are folded away under `fold`.
    hashes: Sequence[tuple[str, str]] = ()
    fold: str = ""


def announce(locked: LockedGame, heading: str, text: str, *, with_deadline: bool = False) -> None:
    _post(
        locked, Viewer(locked, None).main_room, heading, [Line(text)], with_deadline=with_deadline
    )
    locked.changed()


def tell(locked: LockedGame, key: str, heading: str, texts: Sequence[str]) -> None:
    _post(locked, key, heading, [Line(text) for text in texts], routine=True)


def notice(locked: LockedGame, key: str, heading: str, text: str) -> Post:
    html = render_for_all("games/notices/notice.html", lines=[Line(text)])
    return locked.post(key, kind=Post.Kind.NOTICE, name=heading, source=text, html=html)


def tell_seat(
    locked: LockedGame, seat: int, heading: str, text: str, *, by_role: bool = False
) -> None:
    notice(locked, line_key(seat), heading, text)
    locked.changed(only(seat))
    point_to_line(locked, seat, by_role=by_role)


def vote_lapses(locked: LockedGame, seat: int) -> Post:
    """For a vote that a role or the host has taken away. It does not say which."""
    return notice(locked, THREAD, "", f"{locked.names[seat]}'s vote no longer stands.")


def point_to_line(
    locked: LockedGame,
    seat: int,
    text: str = "The host has a private message for you.",
    *,
    by_role: bool = False,
) -> None:
    if post := Post.objects.filter(room__game=locked.game, room__key=line_key(seat)).last():
        hooks.needs_player.send(
            None, locked=locked, player=locked.players[seat], post=post, text=text, by_role=by_role
        )


def post_tally_if_due(locked: LockedGame, after: Post) -> None:
    every = locked.state.house.tally_every
    if not every or after.number % every or after.phase_id != locked.game.phase_id:
        return
    if (tally := Viewer(locked, None).view.tally) and tally.wagons:
        needed = f"It takes {tally.majority} for a majority."
        text = needed if is_deciding(locked.state) else VOTINGS[tally.voting].note
        line = Line(text, wagons=wagon_rows(locked, tally.wagons))
        _post(locked, THREAD, "Vote count", [line], with_deadline=True, routine=True)


def report(
    locked: LockedGame, happened: Sequence[events.Event], scenes: Told | None = None
) -> None:
    told = [event for event in happened if not isinstance(event, _UNANNOUNCED)]
    _report_in_public(locked, [event for event in told if event.audience.public], scenes or Told())
    for player in locked.players:
        private = [event for event in told if player.seat in event.audience.seats]
        if lines := _lines(locked, private):
            _post(locked, line_key(player.seat), "For your eyes only", lines)
    if locked.state.ending:
        _reveal_everything(locked)


def _report_in_public(locked: LockedGame, happened: Sequence[events.Event], scenes: Told) -> None:
    lines = _lines_with_scenes(locked, happened, scenes)
    began = next((event.phase for event in happened if isinstance(event, events.PhaseBegan)), None)
    if began:
        heading = f"{_HOURS.get(began.kind, '')}{began.title} begins"
        if locked.state.phases_begun == 1:
            heading = f"The game begins with {began.title}"
            lines.insert(
                0, Line("The roles are dealt. Read your role card, and show it to nobody.")
            )
            if locked.game.confirming:
                heading = "The roles are dealt"
                lines.insert(1, Line(f"{began.title} begins once everyone has confirmed theirs."))
            if hashes := fair_deal.start_values(locked.game):
                words, title = fair_deal.start_words(locked.game), fair_deal.title(locked.game)
                lines.append(Line(words, hashes=hashes, fold=title))
        if began.number == 0:
            lines.append(Line("Nobody votes or acts in this phase: it is for introductions."))
        _post(locked, THREAD, heading, lines, tone=began.kind, with_deadline=True)
    elif any(isinstance(event, events.Reopened) for event in happened):
        phase = locked.state.phase
        _post(
            locked, THREAD, f"{phase.title} is reopened", lines, tone=phase.kind, with_deadline=True
        )
    elif lines:
        headings = (_HEADINGS[type(event)] for event in happened if type(event) in _HEADINGS)
        heading = next(headings, f"{locked.state.phase.title} ends")
        if isinstance(happened[0], events.WaitEnded) and locked.game.running:
            heading = f"{locked.state.phase.title} goes on"
        if any(isinstance(event, events.VotingOpened) for event in happened):
            heading = f"{locked.state.phase.title}: {voting_title(locked.state)}"
        new_clock = any(isinstance(event, events.ClockSet | events.WaitEnded) for event in happened)
        _post(locked, THREAD, heading, lines, with_deadline=new_clock)


def _lines(locked: LockedGame, happened: Sequence[events.Event]) -> list[Line]:
    return [line for event in happened if (line := _line(locked, event)).text]


def _lines_with_scenes(
    locked: LockedGame, happened: Sequence[events.Event], scenes: Told
) -> list[Line]:
    lines = [Line(scenes.story.source, scene=scenes.story)] if scenes.story else []
    for event in happened:
        lines += _lines(locked, [event])
        if isinstance(event, events.Died) and (scene := scenes.deaths.get(event.seat)):
            lines.append(Line(scene.source, scene=scene))
    return lines


def _line(locked: LockedGame, event: events.Event) -> Line:
    text, rules = locked.narrator.tell(event), locked.state.rules
    match event:
        case events.Died(seat=seat, flip=flip):
            label = Label(flip_label(rules, flip), side_kind(rules, flip)) if flip else None
            flavour, name = flip_flavour(locked, seat, flip), locked.names[seat]
            art = show_with_flip(locked, flip) if event.audience.public else None
            return Line(text, name, label, event.of_grief, flavour=flavour, art=art)
        case events.VotingClosed(votes=votes) if votes:
            return Line(why_closed(event), wagons=wagon_rows(locked, wagons(votes, event.weights)))
        case events.Learned(result=result):
            return Line(f"{result.phase.title}: {result_text(result, locked.names)}")
    return Line(text)


def _post(
    locked: LockedGame,
    key: str,
    heading: str,
    lines: Sequence[Line],
    *,
    tone: str = "",
    with_deadline: bool = False,
    routine: bool = False,
) -> None:
    """Players can bring about any number of `routine` ones, so those are not passed on."""
    deadline = None
    if with_deadline and not locked.game.paused_at:
        deadline = locked.game.deadlines.filter(clock=PHASE_CLOCK).first()
    html = render_for_all("games/notices/notice.html", lines=lines, deadline=deadline)
    source = "\n".join(map(_plain, lines))
    post = locked.post(
        key, kind=Post.Kind.NOTICE, name=heading, tone=tone, source=source, html=html
    )
    if key == THREAD and heading and not routine:
        due_at = deadline.due_at if deadline else None
        hooks.announced.send(None, locked=locked, post=post, lines=lines, due_at=due_at)


def _plain(line: Line) -> str:
    flavour = (f"\n{f'{name} {text}'.strip()}" for name, text in line.flavour)
    hashes = (f"\n{label} {code}".rstrip() for label, code in line.hashes)
    return line.text.rstrip() + "".join(hashes) + "".join(flavour)


def _reveal_everything(locked: LockedGame) -> None:
    spectator = Viewer(locked, None)
    seats = seat_rows(spectator)
    holders = {seat: [*map(listed, groups)] for seat, groups in unmasked(locked).items()}
    proof = fair_deal.end_context(locked.game)
    html = render_for_all(
        "games/notices/end.html",
        slug=locked.game.slug,
        seats=[(s, holders.get(s.seat), seat_flavour(locked, s.seat)) for s in seats],
        unseen=spectator.view.unseen,
        history=history(spectator),
        **proof,
    )
    source = "\n".join(f"{seat.name}: {seat.role.text}" for seat in seats if seat.role)
    for seat, names in sorted(holders.items()):
        source += f"\n{locked.names[seat]} was {', then '.join(names)}"
    source += "".join(f"\n{label} {value}" for label, value in proof["revealed"])
    heading = locked.game.verdict
    locked.post(THREAD, kind=Post.Kind.NOTICE, name=heading, tone="end", source=source, html=html)
