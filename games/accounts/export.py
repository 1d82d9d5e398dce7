"""All that games keep about one user, as far as that user may read it.

Every key to the user is in `PARTS` or in `LEFT_OUT`, and a test fails on one that is in neither.
Row ids stay out, since their gaps would count other people's secrets.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

from django.apps import apps

from games.access import Viewer
from games.access.pictures import visible_pictures
from games.models import Game
from games.pictures import drawing, store
from games.table import Table
from mafiasite.accounts.models import User

BATCH = 200

Row = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Part:
    title: str
    # Lookups, each with `name=` before it where the file calls it something else.
    columns: str
    # The way to the row's game, if it has one.
    game: str = ""
    # A row with a room goes out only while the user can read that room, and one with a seat only
    # while they hold that seat: whoever is replaced loses both at once.
    room: str = ""
    seat: str = ""


_PHASE = "phase=phase__kind phase_number=phase__number"

PICTURES = Part("pictures", "id use room created_at", "game")

PARTS = {
    "accounts.FormerName.user": Part("former_names", "name until=created_at shown"),
    "games.Game.owner": Part("games_created", "title description created_at", "pk"),
    "games.Host.user": Part("hosting", "runs_clock sees_secrets", "game"),
    "games.HostOffer.user": Part("offers_to_host", "runs_clock sees_secrets handover", "game"),
    "games.Guest.user": Part("invitations_followed", "", "game"),
    "games.Application.user": Part("applications", "backup answers created_at", "game"),
    "games.Signup.user": Part("signups", "backup answers created_at", "game"),
    "games.Spectator.user": Part("spectating", "standing", "game"),
    "games.Spoiled.user": Part("games_whose_secrets_you_saw", "", "game"),
    "games.HostingPermit.user": Part("hosting_permit", "standing request answer changed_at"),
    "games.Opening.host": Part("signups_announced", "at"),
    "games.Reviewer.user": Part("reviewing", "accepted", "game"),
    "games.ReviewComment.author": Part("review_comments", "text=source created_at", "game"),
    "games.Player.user": Part("seats", "seat name alive", "game"),
    "games.Holder.user": Part("replacements", "name since until", "player__game"),
    "games.Member.user": Part("hydras", "standing answers since until", "game"),
    "games.Offer.user": Part("seats_offered", "made_at", "player__game"),
    "games.Post.author": Part(
        "posts", "number name text=source created_at", "room__game", room="room__key"
    ),
    "games.Version.replaced_by": Part("edits", "post=post__number replaced_at", "game"),
    "games.Picture.owner": PICTURES,
    "games.Reaction.user": Part(
        "reactions", "post=post__number kind created_at", "post__room__game", room="post__room__key"
    ),
    "games.Vote.holder": Part(
        "votes", f"{_PHASE} target=target__name unvote post_number", "player__game", seat="player"
    ),
    "games.SubmittedAction.holder": Part(
        "orders", f"{_PHASE} ability target_seats=targets sent_at", "player__game", seat="player"
    ),
    "games.Absence.holder": Part("absences", "starts_at ends_at", "player__game"),
    "games.Prod.holder": Part("prods", f"{_PHASE} sent_at", "player__game", seat="player"),
    "games.Shortfall.holder": Part(
        "missed_minimums", f"{_PHASE} posts owed", "player__game", seat="player"
    ),
    "games.Reprimand.holder": Part("warnings", "text created_at", "player__game", seat="player"),
    "games.PostReport.reporter": Part(
        "posts_reported", "post=post__number text created_at", "game", room="post__room__key"
    ),
    "games.HostReport.reporter": Part("hosts_reported", "text created_at", "game"),
    "games.ReadMark.user": Part("read_up_to", "number ahead", "room__game", room="room__key"),
    "inbox.Preferences.user": Part("notifications", "inbox_off mail_off push_off follows_signups"),
    "inbox.Device.user": Part("push_devices", "name endpoint created_at"),
    "inbox.Note.user": Part("inbox", "kind text read created_at", "game", room="room"),
    "practice.OddsRun.user": Part("odds", "name setup=source bots odds created_at"),
    "practice.Practice.user": Part("practice_games", "created_at", "game"),
    "reading.Bookmark.user": Part(
        "bookmarks", "post=post__number note", "post__room__game", room="post__room__key"
    ),
    "reading.Read.user": Part("reads", "player=player__name lean note", "player__game"),
    "socialaccount.SocialAccount.user": Part(
        "logins", "provider id=uid details=extra_data linked_at=date_joined last_login"
    ),
    "records.Part.user": Part(
        "results", "kind outcome role best rated_as chance finished_at", "result__game"
    ),
    "records.Record.user": Part("record", "hides_ratings town_rating mafia_rating best"),
    "table_mode.Roster.host": Part("table_names", "names ruleset"),
    "table_mode.TableGame.host": Part("table_games", "names ruleset options progress played_at"),
    "workshop.SavedSetup.owner": Part("setups", "name sharing setup=source updated_at"),
}

LEFT_OUT = {
    "account.EmailAddress.user": "A copy of the account's address.",
    "accounts.AccountMail.user": "Mail on its way out, kept three days at most.",
    "accounts.Invitation.made_by": "The site's own records, and its keys still open the door.",
    "accounts.UnprovedAddress.user": "Written with the account itself.",
    "admin.LogEntry.user": "What staff did to other people's accounts and games.",
    "games.LogEntry.user": "Its events hold other players' secrets.",
    "games.Player.confirmed_by": "Says only that the holder of a seat has read its card.",
    "games.SeenSetup.host": "Only a digest, by which a setup that was reviewed is known again.",
    "games.SeenSetup.user": "Only a digest, by which a setup that was reviewed is known again.",
    "inbox.Letter.user": "Mail and pushes on their way out, kept three days at most.",
}


def sections(user: User, **_: Any) -> Iterator[tuple[str, Iterator[list[Row]]]]:
    @cache
    def viewer(game_id: int) -> Viewer:
        return Viewer(Table(Game.objects.get(pk=game_id)), user)

    def readable(key: str, part: Part) -> Iterator[list[Row]]:
        for batch in _batches(user, key, part):
            shown = (
                _shown(row, part, viewer(game_id) if (game_id := row.get(part.game)) else None)
                for row in batch
            )
            yield [row for row in shown if row is not None]

    def pictures(key: str) -> Iterator[list[Row]]:
        """One to a batch, since each can be megabytes."""
        for row in chain.from_iterable(_batches(user, key, PICTURES)):
            of_game = viewer(row["game"]) if row["game"] else None
            if of_game and not visible_pictures(of_game).filter(pk=row["id"]).exists():
                continue
            if shown := _shown(row, PICTURES, of_game):
                path, data = drawing.address(row["id"]), store.read_base64(row["id"])
                yield [shown | {"path": path, "webp_base64": data}]

    return (
        (part.title, pictures(key) if part is PICTURES else readable(key, part))
        for key, part in PARTS.items()
    )


def _columns(part: Part) -> dict[str, str]:
    return {word.partition("=")[0]: word.rpartition("=")[2] for word in part.columns.split()}


def _batches(user: User, key: str, part: Part) -> Iterator[list[Row]]:
    """A query to a batch, since the connection goes back to the pool between pieces."""
    model, _, field = key.rpartition(".")
    lookups = {"pk", part.game, part.room, part.seat, *_columns(part).values()} - {""}
    rows = apps.get_model(model).objects.filter(**{field: user}).order_by("pk").values(*lookups)
    batch = list(rows[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(pk__gt=batch[-1]["pk"])[:BATCH]) if len(batch) == BATCH else []


def _shown(row: Row, part: Part, viewer: Viewer | None) -> Row | None:
    place = {}
    if viewer:
        if not viewer.may_look:
            return None
        if part.seat and not (viewer.player and viewer.player.pk == row[part.seat]):
            return None
        place["game"] = viewer.game.slug
        if part.room:
            if row[part.room] not in viewer.rooms:
                return None
            place["room"] = row[part.room]
    return place | {name: row[lookup] for name, lookup in _columns(part).items()}
