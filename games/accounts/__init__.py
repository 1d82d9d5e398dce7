"""The part that games take in deleting, exporting, renaming and banning an account."""

from games.access.staff import why_cannot_ban
from games.accounts import deletion, export
from games.play.seats.departures import leave_every_queue
from games.play.seats.renames import follow_account
from mafiasite.accounts import hooks


def connect() -> None:
    hooks.asking_to_delete.connect(deletion.describe)
    hooks.before_deleting.connect(deletion.prepare)
    hooks.deleting.connect(deletion.wind_up_games)
    hooks.exporting.connect(export.sections)
    hooks.asking_to_ban.connect(why_cannot_ban)
    hooks.renamed.connect(follow_account)
    hooks.suspended.connect(leave_every_queue)
