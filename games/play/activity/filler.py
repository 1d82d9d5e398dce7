"""A post that the host strikes stays in the thread, but does not count towards the minimum."""

from games.access import THREAD
from games.access.rights import may_strike
from games.core.lock import Move, writing
from games.core.refusals import RefusedError, RepeatedError
from games.models import Post
from games.play.activity.play_time import day_of
from games.play.activity.prods import tell_player
from games.play.activity.shortfalls import judge_again
from games.play.activity.standings import standings


def strike(move: Move, number: int, *, filler: bool = True) -> str:
    """With `filler` off, it takes a strike back."""
    with writing(move) as locked:
        if not may_strike(locked.viewer):
            raise RefusedError("Only a host who is not playing can strike, while a minimum holds.")
        post = Post.objects.filter(room__game=locked.game, room__key=THREAD, number=number).first()
        if post is None or post.seat is None or post.phase is None or post.phase.kind == "night":
            raise RefusedError("That is no post that a player made by day.")
        if post.phase.undone:
            raise RefusedError(
                "That post was made in a phase that is undone, so it does not count."
            )
        if post.vote_only:
            raise RefusedError("That post is only a vote, so it never counted.")
        done = f"Post #{number} {'is struck as filler' if filler else 'counts again'}."
        if post.filler == filler:
            raise RepeatedError(done)
        post.filler = filler
        post.save(update_fields=["filler"])
        words = f"Struck {post.name}'s post #{number} as filler."
        if not filler:
            words = f"Let {post.name}'s post #{number} count again."
        locked.log_host_act("Strike", words, number=number, filler=filler)

        player, day = locked.players[post.seat], day_of(locked, post.phase, locked.now)
        if player.user_id and post.author_id in player.author_ids:
            judge_again(locked, post)
            row = standings(locked, day, locked.now)[player.seat]
            text = f"{done} You have {row.counted} of {row.owed} for {day.phase}."
            tell_player(locked, player, "Your post count", text, done)
        return done
