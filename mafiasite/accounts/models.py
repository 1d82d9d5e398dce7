import hashlib
import re
import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format

from mafiasite.accounts import names
from mafiasite.accounts.time_zones import validate_time_zone
from mafiasite.address import site_url
from mafiasite.outbox import Outgoing

LONGEST_TYPED = 1000
NAME_TAKEN = "Someone already has that name. Names that differ only in case count as the same."
NAME_ALIKE = "That looks too much like someone else’s name. Change it so that players can tell."
NAME_RETIRED = "That name, or one like it, belonged to someone else, and is still on their posts."
NAME_HELD = (
    "That name, or one like it, is held for a member. "
    "If that is you, ask the site’s staff for your claim link."
)


class UserManager(BaseUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        """Whoever has or had this name, in any case or spacing, or as `str` shows it."""
        if "\0" in name or len(name) > LONGEST_TYPED:  # PostgreSQL refuses to look for a NUL.
            return self.none()
        key = names.name_key(name)
        if shown := re.fullmatch(r"(.+) \[([0-9]{1,4})\]", key):
            return self.filter(username_key=shown[1], twin=int(shown[2]))
        renamed = FormerName.objects.filter(name_key=key).values("user")
        return self.filter(models.Q(username_key=key) | models.Q(pk__in=renamed))

    def why_taken(self, name: str, *, by: "User | Claim | None" = None) -> str:
        """Why an account cannot take this name, or "" if it can. `by` may have it already."""
        return self.which_taken([name], by=by).get(name, "")

    def which_taken(self, wanted: list[str], *, by: "User | Claim | None" = None) -> dict[str, str]:
        """`why_taken` for those that have a reason, in a few queries however many they are."""
        forms = {name: (names.name_key(name), names.look_key(name)) for name in wanted}
        keys, looks = {key for key, _ in forms.values()}, {look for _, look in forms.values()}
        digests = {name: RetiredName.digests_of(name) for name in wanted}

        def alike(rows: models.QuerySet[Any], field: str) -> tuple[set[str], set[str]]:
            """The wanted names that these rows have, and those that they have or look like."""
            key, look = f"{field}_key", f"{field}_look"
            match = models.Q(**{f"{key}__in": keys}) | models.Q(**{f"{look}__in": looks})
            found = dict(rows.filter(match).values_list(key, look))
            seen = set(found.values())
            same = {name for name in wanted if forms[name][0] in found}
            return same, same | {name for name in wanted if forms[name][1] in seen}

        owner = by.pk if isinstance(by, User) else 0
        claim = by.pk if isinstance(by, Claim) else 0
        # In the order of a name's life, so that one which moves on meanwhile is still found.
        _, held = alike(Claim.objects.exclude(pk=claim), "name")
        taken, similar = alike(self.exclude(pk=owner), "username")
        _, former = alike(FormerName.objects.exclude(user=owner), "name")
        retired = RetiredName.objects.in_bulk(set().union(*digests.values())).keys()
        former |= {name for name in wanted if not retired.isdisjoint(digests[name])}
        # The last reason that fits is the one given.
        reasons = {NAME_RETIRED: former, NAME_ALIKE: similar, NAME_TAKEN: taken, NAME_HELD: held}
        return {name: why for why, found in reasons.items() for name in found}

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        names.validate_name(username)
        if refusal := self.why_taken(username):
            raise ValidationError(refusal)
        user = self.model(username=username, email=self.normalize_email(email).lower(), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        return self.create_user(
            username, email, password, is_staff=True, is_superuser=True, **fields
        )


class User(AbstractBaseUser):
    username = models.CharField(
        "name", max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_name]
    )
    # Case folding can turn one character into three.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    username_look = models.TextField(editable=False)
    # Above 1 only for accounts that were made before look-alike names were refused.
    twin = models.PositiveSmallIntegerField(default=1, editable=False)
    email = models.EmailField(blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    is_active = models.BooleanField(
        "active",
        default=True,
        help_text="Untick to ban: they are logged out, and their seats open to others.",
    )
    ban_reason = models.CharField(
        max_length=300, blank=True, default="", help_text="They see it when they try to log in."
    )
    suspended_until = models.DateTimeField("cannot join games until", null=True, editable=False)
    suspension_reason = models.CharField(max_length=300, default="", db_default="", editable=False)
    is_staff = models.BooleanField(
        "staff", default=False, help_text="Staff can use this admin. It shows no game's secrets."
    )
    is_superuser = models.BooleanField(
        "operator", default=False, help_text="Made with createsuperuser. Staff cannot demote them."
    )
    date_joined = models.DateTimeField(default=timezone.now)

    # What anyone may see of them. `avatar` is a picture's id.
    avatar = models.UUIDField(null=True, editable=False)
    pronouns = models.CharField(max_length=24, blank=True, default="", db_default="")
    about = models.CharField(max_length=500, blank=True, default="", db_default="")
    # When the avatar or the pronouns last changed.
    face_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["username_look", "twin"], name="names_look_different")
        ]

    def __str__(self) -> str:
        """The name to show. No name can hold a square bracket, so a twin's cannot be copied."""
        return self.username if self.twin == 1 else f"{self.username} [{self.twin}]"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.normalize_name(self.username)
        self.username_key = names.name_key(self.username)
        if (look := names.look_key(self.username)) != self.username_look:
            self.username_look, self.twin = look, 1
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "username_key", "username_look", "twin"}
        super().save(*args, **kwargs)

    @property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.time_zone)
        except ZoneInfoNotFoundError:  # A name that an update of the zone database dropped.
            return ZoneInfo("UTC")

    @property
    def formerly(self) -> list[str]:
        """The earlier names that their profile shows."""
        rows = self.former_names.filter(shown=True).exclude(name_key=self.username_key)
        return [row.name for row in rows]

    @property
    def is_suspended(self) -> bool:
        """From joining games."""
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def suspension(self) -> str:
        """What they are told of it, or "" if they can join games."""
        if not (self.suspended_until and self.is_suspended):
            return ""
        until = date_format(self.suspended_until.astimezone(self.zone), "j F Y, H:i T")
        return f"You cannot join games until {until}. The staff’s reason: {self.suspension_reason}"

    # Staff is the only site-wide right; each admin page limits what it can do.

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_staff


class KeptName(models.Model):
    """A name that no account has at present, and that no stranger may take."""

    name = models.CharField(max_length=names.MAX_LENGTH)
    name_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    name_look = models.TextField(db_index=True, editable=False)
    created_at = models.DateTimeField("since", default=timezone.now, editable=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key, self.name_look = names.name_key(self.name), names.look_key(self.name)
        super().save(*args, **kwargs)


class FormerName(KeptName):
    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    # On their profile. Staff can leave an offensive one off it.
    shown = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]


class RetiredName(models.Model):
    """A deleted account's name. It stays on old posts, so nobody else may take it."""

    digest = models.CharField(max_length=64, primary_key=True)

    @staticmethod
    def digests_of(name: str) -> set[str]:
        keys = (names.name_key(name), names.look_key(name))
        return {hashlib.sha256(key.encode()).hexdigest() for key in keys}


class UnprovedAddress(models.Model):
    """An address whose link has not been followed yet."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    email = models.EmailField()
    new_account = models.BooleanField(default=False)
    # The mail server would not take its link.
    refused = models.BooleanField(default=False)

    @property
    def proof(self) -> str:
        """For the link, which then dies with a change of address or of password."""
        return hashlib.sha256(f"{self.email} {self.user.password}".encode()).hexdigest()[:32]

    @property
    def last_mail(self) -> "AccountMail | None":
        return AccountMail.objects.filter(user_id=self.user_id, email=self.email).last()


class AccountMailManager(models.Manager["AccountMail"]):
    def queue(self, email: str, user: User | None = None) -> None:
        now = timezone.now()
        self.create(email=email, user=user, created_at=now, due_at=now)


class AccountMail(Outgoing):
    """With a user, a confirmation of their new address. Without, a reset for whoever has it."""

    email = models.EmailField()
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")

    objects: ClassVar[AccountMailManager] = AccountMailManager()


def new_invitation_key() -> str:
    return secrets.token_urlsafe(18)


def in_two_weeks() -> datetime:
    return (timezone.now() + timedelta(weeks=2)).replace(second=0, microsecond=0)


class Invitation(models.Model):
    """Lets people create accounts while registration is by invitation."""

    key = models.CharField(max_length=40, unique=True, default=new_invitation_key, editable=False)
    note = models.CharField("for", max_length=100, help_text="Only staff see this.")
    uses = models.PositiveSmallIntegerField("places", default=1, help_text="Accounts it can make.")
    used = models.PositiveSmallIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField("expires", default=in_two_weeks)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")

    def __str__(self) -> str:
        return self.note

    @property
    def link(self) -> str:
        return f"{site_url()}{reverse('account_signup')}?invitation={self.key}"


class Claim(KeptName):
    """A name held for a member. Its link makes a new account, so it can never open an old one."""

    key = models.CharField(max_length=40, unique=True, default=new_invitation_key, editable=False)

    class Meta:
        verbose_name = "held name"

    @property
    def link(self) -> str:
        return site_url() + reverse("account_claim", args=[self.key])
