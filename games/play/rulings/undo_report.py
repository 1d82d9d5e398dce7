"""What undoing the last phase change would take back, and who has already been shown what."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models.functions import Greatest

from games.access import THREAD, line_key
from games.models import Holder, Phase, Player, Post, ReadMark, SubmittedAction, Vote
from games.saves import state_in
from games.table import Table
from rules_engine import State, events
from rules_engine.chats import chats
from rules_engine.saves import load_event
from rules_engine.text.words import counted

# The host's acts that changed the state, and so go when it is put back.
_REPAIRS = (
    "ModkillSeat",
    "ReviveSeat",
    "RecastSeat",
    "SendResult",
    "EnterVote",
    "StrikeVote",
    "EnterAction",
    "StrikeOrder",
    "ArrangeRoom",
    "MakeRuling",
    "WithdrawRuling",
    "PlanSkip",
    "AnswerOrder",
    "JudgeOwnGoal",
    "GiveEdge",
)
# Headings of notices about post counts, which show nothing and would bury the results.
_ROUTINE = ("A prod", "Too few posts", "Excused", "Your post count")
_REVEALS = (events.Died, events.NobodyDied, events.RoleShown, events.SideShown, events.NightDetail)


@dataclass(frozen=True, slots=True)
class Shown:
    where: str
    lines: list[str]
    read_by: list[str]
    unread_by: list[str]


@dataclass(frozen=True, slots=True)
class UndoReport:
    phase: Phase
    public: Shown
    private: list[Shown]
    rooms: list[Shown]
    taken_back: list[str]
    kept: list[str]


def phase_before(table: Table) -> Phase | None:
    """The one that an undo would reopen. After an undo, the one before that."""
    game = table.game
    if not (game.running and game.phase):
        return None
    earlier = game.phases.filter(undone=False, last_state__isnull=False)
    return earlier.exclude(kind=game.phase.kind, number=game.phase.number).last()


def state_of(phase: Phase) -> State:
    return state_in(phase.last_state)


def undo_report(table: Table, phase: Phase) -> UndoReport:
    since = phase.ended_at or phase.started_at
    posts = Post.objects.filter(room__game=table.game, phase__gt=phase.pk)
    marks = ReadMark.objects.filter(room__game=table.game)
    # Marking a post unread does not unsee it.
    reached = marks.values_list("room__key", "user", Greatest("number", "furthest"))
    read = {(key, user): number for key, user, number in reached}
    # Whoever has written in a room has had it in front of them.
    for key, user, number in posts.exclude(author=None).values_list(
        "room__key", "author", "number"
    ):
        read[key, user] = max(number, read.get((key, user), 0))

    def shown(where: str, lines: list[str], key: str, number: int, to: list[Player]) -> Shown:
        have = [p for p in to if any(read.get((key, pk or 0), 0) >= number for pk in p.author_ids)]
        return Shown(where, lines, [p.name for p in have], [p.name for p in to if p not in have])

    told = posts.filter(kind=Post.Kind.NOTICE).select_related("room").defer("html").order_by("pk")
    lines = {line_key(player.seat): player for player in table.players}
    first = next((post.number for post in told if post.room.key == THREAD), 0)
    known = {chat.id for chat in chats(state_of(phase))}
    return UndoReport(
        phase,
        public=shown("The thread", _reveals(table, since), THREAD, first, table.players),
        private=[
            shown(player.name, post.source.splitlines(), post.room.key, post.number, [player])
            for post in told
            if (player := lines.get(post.room.key)) and post.name not in _ROUTINE
        ],
        rooms=[
            shown(chat.title, [], chat.id, 1, [table.players[seat] for seat in chat.members])
            for chat in chats(table.state)
            if chat.id not in known
        ],
        taken_back=taken_back(table, phase),
        kept=_kept(table, phase, since),
    )


def taken_back(table: Table, phase: Phase) -> list[str]:
    game, lines = table.game, []
    entries = game.log.filter(at__gte=phase.ended_at or phase.started_at)
    for entry in entries.filter(phase=phase, command__type="Vote"):
        target = table.narrator.everyone([entry.command["target"]])
        voter = table.names[entry.command["seat"]]
        lines.append(f"{voter}'s vote for {target}, which ended {phase}, is taken back.")
    if fired := entries.filter(command__type="Shoot").exclude(phase__undone=True).count():
        lines.append(f"What was fired since is void: {counted(fired, 'shot')}.")
    later = {"phase__game": game, "phase__gt": phase.pk, "phase__undone": False}
    if cast := Vote.objects.filter(**later).count():
        lines.append(f"What was voted since is void: {counted(cast, 'vote')}.")
    if sent := SubmittedAction.objects.filter(**later).count():
        lines.append(f"What was ordered since is void: {counted(sent, 'order')}.")
    repairs = entries.filter(command__type__in=_REPAIRS).exclude(phase__undone=True)
    lines += [f"This repair is undone too: {entry.command['host_act']}" for entry in repairs]
    return lines


def _reveals(table: Table, since: datetime) -> list[str]:
    saved = table.game.log.filter(at__gte=since).values_list("events", flat=True)
    happened = (load_event(event) for entry in saved for event in entry)
    told = (e for e in happened if e.audience.public and isinstance(e, _REVEALS))
    return list(dict.fromkeys(map(table.narrator.tell, told)))


def _kept(table: Table, phase: Phase, since: datetime) -> list[str]:
    said = Post.objects.filter(room__game=table.game, phase__gt=phase.pk)
    count = said.exclude(kind=Post.Kind.NOTICE).count()
    lines = [f"The votes and orders that stood just before {phase} ended."]
    if waiting := len(state_of(phase).rulings):
        lines.append(f"What you had ruled for its end waits again: {counted(waiting, 'ruling')}.")
    if count:
        lines.append(f"What was written since: {counted(count, 'post')}.")
    came = Holder.objects.filter(player__game=table.game, since__gte=since).exclude(came_in="")
    return lines + [f"The replacement that brought in {holder.name}." for holder in came]
