"""Who has held a seat, who is offered one, and who watches."""

from django.db import models

from games.models.games import USER, Game, Player, Signup


class Holder(models.Model):
    """One person's time in a seat. A seat that has never changed hands has no rows."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="holders")
    user = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="held")
    # What the seat was called meanwhile: in an anonymous game, its alias.
    name = models.CharField(max_length=80)
    since = models.DateTimeField()
    # The phase in which they came, in words. Empty for whoever was dealt the seat.
    came_in = models.CharField(max_length=30, blank=True)
    until = models.DateTimeField(null=True)
    left_in = models.CharField(max_length=30, blank=True)

    class Meta:
        ordering = ["pk"]


class Member(models.Model):
    """One person in a hydra. In sign-up only the partners have rows, and not who invited them."""

    class Standing(models.TextChoices):
        INVITED = "invited"
        # They have accepted, and the host has yet to approve.
        ASKING = "asking"
        IN = "in"
        # The hydra went on without them.
        LEFT = "left"
        # The whole hydra lost the seat.
        REPLACED = "replaced"

    game = models.ForeignKey(Game, models.CASCADE, related_name="members")
    user = models.ForeignKey(USER, models.CASCADE, related_name="memberships")
    # The first until the deal, and the second from then on.
    signup = models.ForeignKey(Signup, models.CASCADE, null=True, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="members")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.INVITED)
    answers = models.JSONField(default=list)
    # Their part of the hydra's luck. None for whoever became a member in play.
    luck = models.CharField(max_length=100, null=True)  # noqa: DJ001
    since = models.DateTimeField()
    # As on `Holder`.
    came_in = models.CharField(max_length=30, blank=True)
    until = models.DateTimeField(null=True)
    left_in = models.CharField(max_length=30, blank=True)

    class Meta:
        ordering = ["since", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "user"], condition=models.Q(standing="in"), name="one_hydra_a_user"
            )
        ]


class Offer(models.Model):
    """An open seat, kept for one backup until they answer or its time runs out."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="offer")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    made_at = models.DateTimeField()


class Spectator(models.Model):
    """Someone who follows a game from its gallery. Anyone may read the thread without a row."""

    class Standing(models.TextChoices):
        UNINFORMED = "uninformed"
        # Still uninformed, and waiting for the host's answer.
        ASKING = "asking"
        INFORMED = "informed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="spectators", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.UNINFORMED)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_spectator_row")]
