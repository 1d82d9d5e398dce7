"""A device gets pushes only while the login that turned them on lasts."""

from typing import Any

from allauth.account.signals import password_changed
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.utils import timezone

from games.inbox.models import Device
from mafiasite.accounts.models import User

MOST = 10
# In the session, whose own key changes with the password.
_SESSION_DEVICE = "push_device"
# The first that fits wins: most browsers also claim to be those after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "CrOS": "ChromeOS",
    "Linux": "Linux",
}


class TooManyDevicesError(Exception):
    pass


def connect() -> None:
    user_logged_out.connect(_after_logout)
    password_changed.connect(_after_new_password)
    post_save.connect(_after_account_change, sender=User)


@transaction.atomic
def add(request: HttpRequest, user: User, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has one subscription, for whoever turned it on last."""
    User.objects.select_for_update().get(pk=user.pk)  # Two at once must not both pass the cap.
    login = request.session.session_key or ""
    same_browser = Q(endpoint=endpoint) | Q(session_key=login)
    theirs = Device.objects.filter(user=user)
    if sum(map(is_logged_in, theirs.exclude(same_browser))) >= MOST:
        raise TooManyDevicesError
    # Sent again after a lost reply, it keeps the news that waits for it.
    Device.objects.filter(same_browser).exclude(user=user, endpoint=endpoint).delete()
    name = name_of(request.headers.get("User-Agent", ""))
    details = {"session_key": login, "p256dh": p256dh, "auth": auth, "name": name}
    device, _ = Device.objects.update_or_create(user=user, endpoint=endpoint, defaults=details)
    request.session[_SESSION_DEVICE] = str(device.pk)


def name_of(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), "")
    return f"{browser} on {system}" if system else browser


def devices_of(user: User) -> list[Device]:
    theirs = Device.objects.filter(user=user).select_related("user").order_by("created_at")
    return [device for device in theirs if is_logged_in(device)]


def is_logged_in(device: Device) -> bool:
    """A new password ends other logins, but leaves their sessions until they are next used."""
    session = Session.objects.filter(pk=device.session_key, expire_date__gt=timezone.now()).first()
    proof = session.get_decoded().get(HASH_SESSION_KEY) if session else None
    return device.user.is_active and proof == device.user.get_session_auth_hash()


def forget_logged_out() -> None:
    gone = Device.objects.filter(~Exists(Session.objects.filter(pk=OuterRef("session_key"))))
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if gone.exists():
        gone.delete()


def _after_logout(request: HttpRequest, **_: Any) -> None:
    Device.objects.filter(session_key=request.session.session_key or "").delete()


def _after_new_password(request: HttpRequest, user: User, **_: Any) -> None:
    theirs = Device.objects.filter(user=user)
    if here := request.session.get(_SESSION_DEVICE):
        theirs.filter(pk=here).update(session_key=request.session.session_key)
    theirs.exclude(session_key=request.session.session_key).delete()


def _after_account_change(instance: User, **_: Any) -> None:
    if not instance.is_active:
        Device.objects.filter(user=instance).delete()
