"""Warnings, and reports of a post or of the host."""

from typing import Any
from uuid import UUID

from games.access import SIGNUP, THREAD
from games.access.rights import keeps_order, someone_keeps_order
from games.core import hooks
from games.core.consent import require_consent
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.notices import notice, tell_seat
from games.core.refusals import FieldError, RefusedError
from games.core.telling.names import shown_name
from games.models import HostReport, PostReport, Reprimand
from games.play.conduct.reports import open_reports, post_at, post_in_words, warning_counts

# Open at once, from one person in one game.
MOST_POST_REPORTS = 10
MOST_HOST_REPORTS = 3


def warn(
    move: Move, seat: int, text: str, *, public: bool = False, agreed: str | None = None
) -> None:
    with writing(move) as locked:
        if not keeps_order(locked.viewer):
            raise RefusedError("Only a host who holds no seat can do that.")
        if not (locked.game.running and 0 <= seat < len(locked.players)):
            raise RefusedError("A warning needs a player in a running game.")
        if not text.strip():
            raise FieldError("text", "Say what the warning is for.")
        player, count = locked.players[seat], warning_counts(locked)[seat] + 1
        how = "in public" if public else "in private"
        require_consent([f"{player.name} gets warning {count}, {how}: “{text}”"], agreed)
        Reprimand.objects.create(
            player=player, holder_id=player.user_id, text=text, public=public, created_at=locked.now
        )
        # The log is published, and so is the thread: neither gets a private warning's words, and
        # the thread does not get the count, which would tell of private ones.
        said = f" “{text}”" if public else ""
        locked.log_host_act("Warn", f"Warned {player.name} {how} (warning {count}).{said}")
        tell_seat(locked, seat, f"Warning {count} from the host", text)
        if public:
            notice(locked, THREAD, f"The host warns {player.name}", text)


def report_post(move: Move, key: str, number: int, text: str) -> None:
    """Its author is never told who reported it."""
    with writing(move) as locked:
        if (post := post_at(locked.viewer, key, number)) is None:
            raise RefusedError("There is no such post by a person.")
        if not (locked.game.turbo or someone_keeps_order(locked, key)):
            raise RefusedError("No host is outside the play here. Write to the site's staff.")
        own = PostReport.objects.filter(game=locked.game, reporter=move.user)
        # A turbo's are closed as they go to the staff.
        own, who = (own, "staff") if locked.game.turbo else (own.filter(closed_at=None), "host")
        if own.filter(post=post).exists():
            raise RefusedError(f"You have reported this post, and it is with the {who}.")
        if own.count() >= MOST_POST_REPORTS:
            raise RefusedError(f"You have {MOST_POST_REPORTS} reports open. Wait for the {who}.")
        PostReport.objects.create(
            game=locked.game,
            post=post,
            reporter=move.user,
            name=shown_name(locked, move.user),
            text=text,
            created_at=locked.now,
        )
        locked.log({"type": "ReportPost"})
        pass_to_staff(locked)
        # A host who plays must not learn that a private room has been busy.
        secret = not locked.viewer.rooms[key].audience.public
        hooks.needs_host.send(
            None, locked=locked, text="A post has been reported.", moderators_only=secret
        )


def pass_to_staff(locked: LockedGame) -> None:
    """A turbo's reports. One from a private room would show who is in it, so it awaits the end."""
    game = locked.game
    if not game.turbo:
        return
    reports = PostReport.objects.filter(game=game, closed_at=None).select_related("post__room")
    for report in reports:
        post = report.post
        if game.finished or post.room.key in (SIGNUP, THREAD):
            text = f"About {post_in_words(locked, post)}: {report.text}\n\nIt says: {post.source}"
            HostReport.objects.create(
                game=game, reporter=report.reporter, text=text, created_at=report.created_at
            )
            report.closed_at = locked.now
            report.save(update_fields=["closed_at"])


def follow_step(locked: LockedGame, **_: Any) -> None:
    if locked.game.finished:
        pass_to_staff(locked)


def close_report(move: Move, report_id: UUID) -> None:
    with writing(move) as locked:
        report = next((r for r in open_reports(locked.viewer) if r.pk == report_id), None)
        if report is None:
            raise RefusedError("That report is not open.")
        report.closed_at = locked.now
        report.save(update_fields=["closed_at"])
        about = post_in_words(locked, report.post)
        locked.log_host_act("CloseReport", f"Closed a report of {about}.")
        for player in locked.players:
            # A report from the sign-ups does not bear the alias, which this word would give away.
            named = not locked.game.masked or report.name == player.name
            if named and report.reporter_id in player.user_ids:
                text = f"The host has read and closed your report of {about}."
                tell_seat(locked, player.seat, "Your report", text)


def report_host(move: Move, text: str) -> None:
    """Not in the game's log, which the host can read."""
    with writing(move) as locked:
        own = HostReport.objects.filter(game=locked.game, reporter=move.user, closed_at=None)
        if own.count() >= MOST_HOST_REPORTS:
            raise RefusedError(f"You have {MOST_HOST_REPORTS} reports open. Wait for the staff.")
        HostReport.objects.create(
            game=locked.game, reporter=move.user, text=text, created_at=locked.now
        )
