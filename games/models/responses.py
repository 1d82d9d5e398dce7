"""What follows a post: reactions, and the posts that quote it. `Post.responses` sums up both."""

from django.db import models

from games.models.games import USER
from games.models.rooms import Post


class Reaction(models.Model):
    class Kind(models.TextChoices):
        AGREE = "agree", "👍"
        DISAGREE = "disagree", "👎"
        LOVE = "love", "❤️"
        LAUGH = "laugh", "😂"
        DOUBT = "doubt", "🤔"
        WATCH = "watch", "👀"

    post = models.ForeignKey(Post, models.CASCADE, related_name="reactions", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # What they posted as at the time. It belongs to that name, so an alias keeps it when its seat
    # changes hands, and shows nothing of the change.
    name = models.CharField(max_length=160)
    user = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["post", "kind", "name"], name="one_reaction_a_kind")
        ]


class Reply(models.Model):
    """Both posts are in one room, so whoever reads the one may read the other."""

    quoted = models.ForeignKey(Post, models.CASCADE, related_name="+", db_index=False)
    quoting = models.ForeignKey(Post, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["quoted", "quoting"], name="one_reply")]
