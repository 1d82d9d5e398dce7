"""What a webhook says. It reads the game only as a logged-out reader does."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from django.urls import reverse
from django.utils import timezone

from games.access import THREAD, Viewer
from games.core.notices import Line
from games.core.telling.tally import WagonRow, seat_rows, tally_context
from games.inbox.deadlines import public_deadlines
from games.inbox.discord.markdown import MORE, bold, fitted, plain, when
from games.inbox.discord.models import Announcement, Webhook
from games.inbox.reminders import LONGEST_LEAD, NEW_DEADLINE
from games.models import Game
from games.table import Table
from mafiasite.address import site_url
from mafiasite.branding.current import site_name
from rules_engine.text.words import counted

Kind = Announcement.Kind
# How many wagons a notice names when it has no room for their voters.
LEADERS = 3


def compose(row: Announcement) -> str | None:
    """None if it is no longer true, or no longer public."""
    game = row.game
    if game.practice or (game.unlisted and not row.webhook.game_id):
        return None
    if row.phase and row.phase.undone:
        return None
    body = row.text or _WRITERS[row.kind](row)
    if not body:
        return None
    path = game.get_absolute_url()
    if row.number:
        path = reverse("permalink", args=[game.slug, THREAD, row.number])
    elif row.kind == Kind.SEAT:
        path = reverse("place", args=[game.slug])
    return f"{bold(game.title)}\n{body}\n<{site_url()}{path}>"


def trial(webhook: Webhook) -> str:
    source = webhook.game.title if webhook.game else site_name()
    return f"{bold(source)}\nThis is a test. News will be posted in this channel."


def notice(heading: str, lines: Sequence[Line], due_at: datetime | None) -> str:
    """Without a host's stories and flavour, which are long and may hold spoilers."""

    def version(*, brief: bool) -> Iterator[str]:
        yield bold(heading)
        for line in lines:
            if not (line.scene or line.hashes):
                yield plain(line.text)
                yield from _wagons(line.wagons[:LEADERS] if brief else line.wagons, brief=brief)
                if brief and line.wagons[LEADERS:]:
                    yield MORE

    last = f"Deadline: {when(due_at)}" if due_at else ""
    return fitted(version(brief=False), version(brief=True), last=last)


def ending(table: Table, *, with_roles: bool) -> str:
    seats = seat_rows(Viewer(table, None))
    head = [f"The game is over. {bold(table.game.verdict)}"]
    roles = [plain(f"{s.name}: {s.role.text}") + " (won)" * s.won for s in seats if s.role]
    winners = ", ".join(seat.name for seat in seats if seat.won)
    brief = [*head, f"Winners: {plain(winners)}"] if winners else head
    return fitted([*head, *roles], brief) if with_roles else fitted(brief)


def _wagons(wagons: Sequence[WagonRow], *, brief: bool) -> Iterator[str]:
    for wagon in wagons:
        voters = "" if brief else f": {plain(', '.join(wagon.voters))}"
        yield f"- {bold(wagon.name)} ({wagon.weight}){voters}"


def _with_tally(game: Game, head: str, last: str) -> str:
    shown = tally_context(Viewer(Table(game), None))
    if not shown.get("wagons"):
        return ""
    tally, wagons, idle = shown["tally"], shown["wagons"], shown["not_voting"]
    if tally.voting in ("single", "last_words"):
        head += f" {tally.majority} {'to hammer' if tally.hammer else 'is a majority'}."
    waiting = [f"Not voting ({len(idle)}): {plain(', '.join(idle))}"] if idle else []
    full = [head, *_wagons(wagons, brief=False), *waiting]
    return fitted(full, [head, *_wagons(wagons, brief=True)], last=last)


def _deadline_of(row: Announcement) -> datetime | None:
    """If its phase is still being played."""
    theirs = public_deadlines().filter(game=row.game, game__phase=row.phase)
    return theirs.filter(due_at__gt=timezone.now()).values_list("due_at", flat=True).first()


def _count(row: Announcement) -> str:
    if (due_at := _deadline_of(row)) is None:
        return ""
    return _with_tally(row.game, bold(f"Vote count, {row.phase}."), f"Deadline: {when(due_at)}")


def _deadline(row: Announcement) -> str:
    due_at = _deadline_of(row)
    if due_at is None or due_at > timezone.now() + LONGEST_LEAD * NEW_DEADLINE:
        return ""
    head, last = bold(f"{row.phase} ends soon."), f"Deadline: {when(due_at)}"
    return _with_tally(row.game, head, last) or f"{head}\n{last}"


def _signups(row: Announcement) -> str:
    game = row.game
    if not game.in_signup:
        return ""
    host = f" · hosted by {game.owner}" if game.owner else ""
    return "Sign-ups are open.\n" + plain(f"{game.setup_name} · {game.size_text} players{host}")


def _seat(row: Announcement) -> str:
    """Like the lobby's advert, it does not say which seat."""
    seats = row.game.players.filter(advertised=True).count() if row.game.running else 0
    if not seats:
        return ""
    return f"{counted(seats, 'seat')} {'needs' if seats == 1 else 'need'} a player."


_WRITERS = {
    Kind.COUNT.value: _count,
    Kind.DEADLINE.value: _deadline,
    Kind.SIGNUPS.value: _signups,
    Kind.SEAT.value: _seat,
}
