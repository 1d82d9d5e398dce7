"""Games, and the people in and around them."""

from functools import lru_cache

from django.conf import settings
from django.db import models
from django.urls import reverse

USER = settings.AUTH_USER_MODEL


class Setup(models.Model):
    """A setup that hosts can choose. A game copies it, so a later edit changes no game."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80, editable=False)
    ruleset = models.CharField(max_length=40, editable=False)
    seats = models.PositiveSmallIntegerField(editable=False)
    source = models.TextField("setup file", help_text="TOML or JSON, as in docs/scripts.md.")
    shipped = models.BooleanField(default=False, editable=False)
    offered = models.BooleanField(default=True, help_text="Hosts can choose it for new games.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


@lru_cache(maxsize=1024)
def _path_of(slug: str) -> str:
    """A page asks for it many times."""
    return reverse("game", args=[slug])


class Game(models.Model):
    class Status(models.TextChoices):
        SIGNUP = "signup", "In sign-up"
        RUNNING = "running", "Running"
        FINISHED = "finished", "Finished"

    slug = models.SlugField(max_length=70, unique=True)
    title = models.CharField(max_length=80)
    # The opening post.
    description = models.TextField(blank=True)
    description_html = models.TextField(blank=True)
    opening_edited_at = models.DateTimeField(null=True, editable=False)
    # How often it or the index has changed, so that open pages can catch up.
    opening_revision = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    owner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="owned_games")
    status = models.CharField(max_length=10, choices=Status, default=Status.SIGNUP, db_index=True)

    # What the setup picker calls it. Empty once the host has made the line-up their own.
    setup_slug = models.SlugField(db_index=False, blank=True)
    # It has no roles while the game `awaits_setup`. For a series, it is the largest one's.
    setup = models.JSONField()
    secret_roles = models.BooleanField(default=False)
    seats = models.PositiveSmallIntegerField()
    # Until one setup is settled, sign-ups are for anything from this many players up to `seats`.
    fewest_seats = models.PositiveSmallIntegerField(null=True)
    # The setups of which the start takes the one that fits: each is [seats, setup], smallest first.
    series = models.JSONField(default=list)
    # The house rules that the host changed.
    options = models.JSONField(default=dict)
    # Bots hold seats in it, so it is in no public list and on nobody's record.
    practice = models.BooleanField(default=False)
    # The site made it from the turbo list, and nobody hosts it. In sign-up, it is that list.
    turbo = models.BooleanField(default=False, db_default=False, editable=False)

    # Seen only by those who have followed the link that holds `invitation`.
    unlisted = models.BooleanField(default=False)
    invitation = models.CharField(max_length=40, blank=True, db_index=True, editable=False)
    # While this is set, it waits for a place among the games in sign-up, and nobody can join.
    queued_at = models.DateTimeField(null=True, editable=False)
    # If it also has a timer for its start, only once that has fired.
    starts_when_full = models.BooleanField(default=False, db_default=False)
    needs_approval = models.BooleanField(default=False)
    questions = models.JSONField(default=list)
    anonymous = models.BooleanField(default=False)
    # The host's own; with too few, the site's fill the table.
    aliases = models.JSONField(default=list)
    # "roles": each role's [name, text] by its id. "seats": a list of them, to deal at random.
    flavour = models.JSONField(default=dict)
    # The host's pictures, as `games.pictures.art` reads them. Those of roles are a secret.
    art = models.JSONField(default=dict, editable=False)
    # Several accounts may share a seat.
    hydras = models.BooleanField(default=False, db_default=False)
    confirms_roles = models.BooleanField(default=False)
    # The host says who gets which role, so the deal is not a random one.
    assigns_roles = models.BooleanField(default=False)
    # The cards are dealt, and the game stands paused until they are confirmed.
    confirming = models.BooleanField(default=False)
    redealt = models.PositiveSmallIntegerField(default=0)

    # The engine's save: the truth about the game, and all of its secrets.
    state = models.JSONField(null=True, editable=False)
    phase = models.ForeignKey("Phase", models.SET_NULL, null=True, related_name="+")
    # Which of the phase's votes is open, where it has several.
    voting = models.CharField(max_length=20, blank=True)
    # The `turn` whose orders have closed while its host holds dawn.
    held_turn = models.CharField(max_length=40, blank=True, editable=False)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    verdict = models.CharField(max_length=120, blank=True)

    # The user ids of each kind of `Spectator`, which every push and access check asks for.
    # None until the first arrives, which is when their chat opens.
    spectator_ids = models.JSONField(null=True, editable=False)
    informed_ids = models.JSONField(null=True, editable=False)
    # The pairs of seats that have exchanged private messages. A secret.
    conversations = models.JSONField(default=list, editable=False)
    # The rooms that a host has made, as `games.access.made_rooms` reads them. A secret.
    made_rooms = models.JSONField(default=list, editable=False)
    # When players may attack in the thread, as `games.play.attacks.windows` reads them.
    attack_windows = models.JSONField(null=True, editable=False)

    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    paused_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        # For the lobby and the API, which must not read the games that they do not show.
        indexes = [
            models.Index(
                fields=["status", "-finished_at", "-id"],
                condition=models.Q(unlisted=False, practice=False, turbo=False),
                name="listed_by_date",
            ),
            models.Index(fields=["status", "slug"], name="games_by_status_and_slug"),
            # Without the nulls, or SQLite would choose it for the games that are not queued.
            models.Index(
                fields=["queued_at"], condition=models.Q(queued_at__isnull=False), name="queued"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["turbo"],
                condition=models.Q(turbo=True, status="signup"),
                name="one_turbo_list",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return _path_of(self.slug)

    @property
    def setup_name(self) -> str:
        """As anyone may know it. A setup's name would give away a secret role list."""
        if self.awaits_setup:
            return "Setup to come"
        return (
            "Secret setup" if self.secret_roles and not self.finished else str(self.setup["name"])
        )

    @property
    def awaits_setup(self) -> bool:
        """Sign-ups came first, and the host has yet to choose roles for those who join."""
        return self.fewest_seats is not None and not self.series

    @property
    def sizes(self) -> list[int]:
        """Each number of players that it can be played with."""
        if self.series:
            return [seats for seats, _ in self.series]
        return list(range(self.fewest_seats or self.seats, self.seats + 1))

    @property
    def has_range(self) -> bool:
        return self.fewest_seats not in (None, self.seats)

    @property
    def size_text(self) -> str:
        return f"{self.fewest_seats} to {self.seats}" if self.has_range else str(self.seats)

    def players_short(self, joined: int) -> int:
        """How many more must join to make one of its `sizes`."""
        return next((size - joined for size in self.sizes if size >= joined), 0)

    @property
    def masked(self) -> bool:
        """While this holds, nothing may link a user to a seat, for the host or anyone else."""
        return self.anonymous and not self.finished

    @property
    def turn(self) -> str:
        """What a move must still be meant for when it arrives."""
        return f"{self.phase_id}-{self.voting}" if self.phase_id else ""

    @property
    def result_held(self) -> bool:
        """A dawn or a dusk waits for the host. The phase's deadline is the limit of the wait."""
        return self.running and bool(self.held_turn) and self.held_turn == self.turn

    @property
    def in_signup(self) -> bool:
        return self.status == self.Status.SIGNUP

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def finished(self) -> bool:
        return self.status == self.Status.FINISHED


class Host(models.Model):
    """Running a game's clock and seeing its secrets are rights apart from owning it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hosts")
    user = models.ForeignKey(USER, models.CASCADE, related_name="hosting")
    runs_clock = models.BooleanField()
    sees_secrets = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_host_row")]


class Spoiled(models.Model):
    """Someone who has had access to a game's secrets, and so can never hold a seat in it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="spoiled")
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="spoiled_once")]


class Signup(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="signups")
    user = models.ForeignKey(USER, models.CASCADE, related_name="signups")
    backup = models.BooleanField(default=False)
    # Each is [question, answer], for the host alone.
    answers = models.JSONField(default=list)
    # The player's own randomness, which goes into the deal.
    luck = models.CharField(max_length=100, blank=True)
    # They have answered a turbo's call.
    confirmed = models.BooleanField(default=False, db_default=False)
    # What the seat is called if a partner joins it.
    hydra_name = models.CharField(max_length=80, blank=True, default="", db_default="")
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_signup_each")]


class Player(models.Model):
    """A seat. It outlives the user who holds it, and keeps no secret: those are in the state."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=80)
    # Of a hydra, the member who has been in it longest. `user_ids` has them all.
    user = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="seats")
    # Its `Member` rows again, for every access check: each is [user id, name, standing].
    # An anonymous game leaves the names empty. None if it has never been a hydra.
    heads = models.JSONField(null=True, editable=False)
    alive = models.BooleanField(default=True)
    # Its place in the game's seat flavour, which is drawn apart from the roles.
    flavour = models.PositiveSmallIntegerField(null=True)
    # A user, so that whoever replaces in must confirm for themselves.
    confirmed_by = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    # A bot's seat has no user, yet is not vacant.
    bot = models.BooleanField(default=False)
    # Why it needs a new player, if it does. Whoever asked to leave plays on meanwhile.
    open_reason = models.CharField(max_length=10, blank=True)
    open_since = models.DateTimeField(null=True)
    # No backup is left to ask, so anyone may take it.
    advertised = models.BooleanField(default=False, db_index=True)
    # What it was called under earlier holders, oldest first.
    earlier_names = models.JSONField(default=list)
    # Of its holders' accounts during play: each is [user id, old name, new name], oldest first.
    renames = models.JSONField(null=True, editable=False)
    # Each is [nickname, whether a host gave it].
    nicknames = models.JSONField(default=list)
    # Whom its holder has said they mean by an unclear name: each is [name, seat], oldest first.
    vote_answers = models.JSONField(default=list)
    # The date of the avatar and pronouns that its holder had when they last spoke freely.
    face_at = models.DateTimeField(null=True)

    # Its holder's day so far, so that no page has to count posts. Only they may see
    # `posts_owed`, which shows whether they were silenced.
    posts_made = models.PositiveIntegerField(default=0)
    posts_counted = models.PositiveIntegerField(default=0)
    posts_owed = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["seat"]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_player_a_seat"),
            models.UniqueConstraint(fields=["game", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def user_ids(self) -> list[int]:
        """Everyone who holds it now."""
        if self.heads and (members := [pk for pk, _, standing in self.heads if standing == "in"]):
            return members
        return [self.user_id] if self.user_id else []

    @property
    def member_names(self) -> list[str]:
        """Of a hydra's present members, as anyone may know them."""
        return [name for _, name, standing in self.heads or () if name and standing == "in"]

    @property
    def new_names(self) -> list[str]:
        """What its present holders' accounts are called, if that has changed during play."""
        latest = {pk: now for pk, _, now in self.renames or () if pk in self.user_ids}
        return [name for name in latest.values() if name not in (self.name, *self.member_names)]

    @property
    def author_ids(self) -> list[int | None]:
        """Whose posts count for it. A hydra keeps those of a member who left, or was deleted."""
        members = [pk for pk, _, standing in self.heads or () if standing != "replaced"]
        return [*members, None] if members else [self.user_id]
