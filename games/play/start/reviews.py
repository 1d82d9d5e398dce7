"""A host invites reviewers to read a secret setup, and they talk it over."""

from django.db import transaction
from django.db.models import Q

from games import markup
from games.access import Viewer
from games.core import hooks
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.outages import make_up_for_outage
from games.core.refusals import FieldError, RefusedError, require_host
from games.models import Game, Guest, Host, Reviewer, SeenSetup
from games.play.start.reviewed import bar_reviewers, knowing_hosts, marks_of, version_of
from games.table import Table
from mafiasite.accounts.models import User

MOST_REVIEWERS = 5
MOST_COMMENTS = 500
LONGEST_COMMENT = 10_000


def own_review(viewer: Viewer) -> Reviewer | None:
    return viewer.game.reviewers.filter(user=viewer.user).first() if viewer.user else None


def may_invite(viewer: Viewer) -> bool:
    game = viewer.game
    return viewer.owns and viewer.sees_secrets and game.in_signup and bool(marks_of(game))


def has_review_tab(viewer: Viewer) -> bool:
    """Only before the start, so that a thread's page makes no query for it."""
    if not (viewer.game.in_signup and viewer.game.secret_roles):
        return False
    return viewer.game.reviewers.exists() if viewer.sees_secrets else bool(own_review(viewer))


def may_read(viewer: Viewer) -> bool:
    """A reviewer accepts each new list of roles afresh, since it may be another game's too."""
    if viewer.sees_secrets:
        return True
    review = own_review(viewer)
    if not (review and review.accepted):
        return False
    seen = SeenSetup.objects.filter(user=review.user_id, host__in=knowing_hosts(viewer.table))
    return seen.filter(mark=version_of(viewer.game)).exists()


def invite(move: Move, name: str) -> None:
    with writing(move) as locked:
        game = locked.game
        require_host(locked.viewer.owns)
        if not may_invite(locked.viewer):
            raise RefusedError("Only a secret setup can be reviewed, and only before the start.")
        user = User.objects.named(name).filter(is_active=True).first()
        if user is None:
            raise FieldError("name", f"Nobody on this site is called “{name}”.")
        if user.pk in knowing_hosts(locked):
            raise FieldError("name", f"{user} hosts this game, and can read the review already.")
        if game.reviewers.filter(user=user).exists():
            raise FieldError("name", f"{user} has been invited already.")
        if game.reviewers.count() >= MOST_REVIEWERS:
            raise FieldError("name", f"A game has at most {MOST_REVIEWERS} reviewers.")
        game.reviewers.create(user=user)
        if game.unlisted:
            Guest.objects.get_or_create(game=game, user=user)
        _tell(locked, {user.pk}, f"{move.user} invites you to review the setup.")


def withdraw(move: Move, name: str) -> None:
    """They lose the page, and stay spoiled."""
    with writing(move) as locked:
        require_host(locked.viewer.owns)
        if not locked.game.reviewers.filter(user__username=name).delete()[0]:
            raise RefusedError("They are no longer a reviewer.")


def decline(move: Move) -> None:
    with writing(move) as locked:
        _invitation(locked).delete()
        _tell(locked, _moderators(locked), f"{move.user} will not review the setup.")


def accept(move: Move) -> None:
    make_up_for_outage()  # It must not run once a game is locked.
    with transaction.atomic():
        others = _lock_games_of_its_hosts(move.game_id)
        with writing(move) as locked:
            review, marks = _invitation(locked), marks_of(locked.game)
            if not marks:
                raise RefusedError("The game has no secret setup just now.")
            hosts = knowing_hosts(locked)
            alike = [
                game
                for game in others
                if set(marks) & set(marks_of(game)) and hosts & knowing_hosts(Table(game))
            ]
            if any(game.players.filter(user=move.user).exists() for game in alike):
                raise RefusedError("You hold a seat in a game that this review could spoil.")
            # The table has been told that such a host sees no secrets.
            if any(_hosts_blind(game, move.user) for game in alike):
                raise RefusedError("You co-host without the secrets, which this would show you.")
            SeenSetup.objects.bulk_create(
                (SeenSetup(user=move.user, host_id=h, mark=m) for h in hosts for m in marks),
                ignore_conflicts=True,
            )
            if not review.accepted:
                review.accepted = True
                review.save(update_fields=["accepted"])
                _tell(locked, _moderators(locked), f"{move.user} is now reviewing the setup.")
        for game in alike:
            with writing(Move(game.pk, move.user)) as locked:
                # A start that was due has only now been carried out.
                if locked.viewer.player:
                    raise RefusedError("You hold a seat in a game that this review could spoil.")
                locked.user = None
                bar_reviewers(locked)


def comment(move: Move, text: str) -> None:
    try:
        html = markup.parse(text, commands=False).html
    except markup.MarkupError as error:
        raise FieldError("text", str(error)) from None
    with writing(move) as locked:
        game = locked.game
        if not may_read(locked.viewer):
            raise RefusedError("You cannot comment on this setup.")
        if (count := game.review_comments.count()) >= MOST_COMMENTS:
            raise RefusedError(f"A review has at most {MOST_COMMENTS} comments.")
        game.review_comments.create(
            number=count + 1, author=move.user, source=text, html=html, created_at=locked.now
        )
        reviewers = game.reviewers.filter(accepted=True).values_list("user", flat=True)
        others = {*reviewers, *_moderators(locked)} - {move.user.pk}
        _tell(locked, others, f"{move.user} commented on the setup.")


def _lock_games_of_its_hosts(game_id: int) -> list[Game]:
    """The hosts first, so that none opens a game meanwhile. Then the games, in order."""
    hosts = Host.objects.filter(game=game_id).values("user")
    list(User.objects.filter(pk__in=hosts).select_for_update(no_key=True).order_by("pk"))
    theirs = Q(pk__in=Host.objects.filter(user__in=hosts).values("game"), secret_roles=True)
    games = Game.objects.filter(theirs).exclude(status=Game.Status.FINISHED)
    return list(games.select_for_update().order_by("pk"))


def _hosts_blind(game: Game, user: User) -> bool:
    return game.hosts.filter(user=user, sees_secrets=False).exclude(user=game.owner).exists()


def _invitation(locked: LockedGame) -> Reviewer:
    if (review := own_review(locked.viewer)) is None:
        raise RefusedError("That invitation is no longer open.")
    return review


def _moderators(locked: LockedGame) -> set[int]:
    return {host.user_id for host in locked.hosts if host.sees_secrets}


def _tell(locked: LockedGame, users: set[int], text: str) -> None:
    hooks.news.send(None, locked=locked, users=users, kind="review", text=text)
