"""Which login at a provider opens which account. An email address never counts."""

from dataclasses import asdict, dataclass

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from mafiasite.accounts.logins.environment import Provider
from mafiasite.accounts.models import User

NEWCOMER_SECONDS = 15 * 60
_NEWCOMER = "newcomer"


class LinkError(Exception):
    """Nothing was changed. The message is for the person who asked."""


@dataclass(frozen=True, slots=True)
class Identity:
    """Someone whom a provider has vouched for."""

    slug: str
    uid: str
    name: str

    @property
    def provider(self) -> Provider:
        return providers()[self.slug]

    def owner(self) -> User | None:
        row = SocialAccount.objects.filter(provider=self.provider.key, uid=self.uid).first()
        return row.user if row else None


def providers() -> dict[str, Provider]:
    return dict(settings.LOGIN_PROVIDERS)


def working(user: User) -> QuerySet[SocialAccount]:
    """Without those whose provider has left the environment."""
    keys = [provider.key for provider in providers().values()]
    return SocialAccount.objects.filter(user=user, provider__in=keys)


def link(user: User, who: Identity) -> None:
    provider = who.provider
    try:
        with transaction.atomic():
            _lock(user)
            if working(user).filter(provider=provider.key).exclude(uid=who.uid).exists():
                raise LinkError(
                    f"You have linked another login at {provider.name}. Unlink it first."
                )
            SocialAccount.objects.get_or_create(
                user=user,
                provider=provider.key,
                uid=who.uid,
                defaults={"extra_data": {"name": who.name}},
            )
    except IntegrityError:
        raise LinkError(f"That login at {provider.name} belongs to another account here.") from None


@transaction.atomic
def unlink(user: User, key: str) -> None:
    if not (_lock(user).has_usable_password() or working(user).exclude(provider=key).exists()):
        raise LinkError("That is your only way to log in. Set a password first.")
    SocialAccount.objects.filter(user=user, provider=key).delete()


def _lock(user: User) -> User:
    """Or two tabs could each take away the last way in but one."""
    return User.objects.select_for_update().get(pk=user.pk)


def note_newcomer(request: HttpRequest, who: Identity) -> None:
    """Until they have chosen a name, which is when the rules of registration apply."""
    request.session.cycle_key()
    request.session[_NEWCOMER] = [asdict(who), timezone.now().timestamp()]


def newcomer(request: HttpRequest) -> Identity | None:
    fields, at = request.session.get(_NEWCOMER, ({}, 0))
    is_fresh = timezone.now().timestamp() - at < NEWCOMER_SECONDS
    return Identity(**fields) if is_fresh and fields["slug"] in providers() else None


def forget_newcomer(request: HttpRequest) -> None:
    request.session.pop(_NEWCOMER, None)
