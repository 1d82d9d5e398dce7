"""Hands one message to a push service. `webpush` encrypts and signs, and the request is ours."""

import logging
from datetime import timedelta
from email.utils import parseaddr
from http import HTTPStatus
from http.client import HTTPException
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from webpush import WebPush
from webpush.types import WebPushMessage, WebPushSubscription

from games.inbox.https import reply_to_post
from games.inbox.models import Device
from games.inbox.push.addresses import Address, trusted
from games.inbox.push.keys import site_key
from games.inbox.push.messages import Message
from mafiasite.address import site_url
from mafiasite.logs import describe
from mafiasite.outbox import Outcome
from mafiasite.patience import within

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
# How long the site tries, and how long a service keeps a message for a phone that is off.
LIFE = timedelta(hours=12)
_ENDED = {HTTPStatus.NOT_FOUND, HTTPStatus.GONE}


def seal(message: Message, endpoint: str, p256dh: str, auth: str) -> WebPushMessage:
    """Raises ValueError if the address or the keys are unfit."""
    key = site_key()
    pusher = WebPush(key.private.encode(), key.public.encode(), _contact(), LIFE.seconds)
    wanted = {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
    return pusher.get(message.padded(), WebPushSubscription.model_validate(wanted))


def send(device: Device, message: Message) -> Outcome:
    """A device whose subscription has ended is deleted, and its letters with it."""
    # Asked again, since the operator can have changed the list.
    address = trusted(device.endpoint, settings.PUSH_SERVICES)
    if address is None:
        return _forget(device)
    sealed = seal(message, device.endpoint, device.p256dh, device.auth)
    # The same for every message: a topic, or an urgency of its own, would show its kind.
    headers = {name: str(value) for name, value in sealed.headers.items()} | {"urgency": "high"}
    if not connection.in_atomic_block:
        connection.close()  # Back to the pool, for as long as the service takes.
    try:
        status = within(2 * TIMEOUT_SECONDS, lambda: post(address, headers, sealed.encrypted))
    except (OSError, HTTPException) as error:
        logger.warning("%s could not be reached (%s)", address.host, describe(error))
        return Outcome.SERVER_DOWN
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return Outcome.SENT
    if status in _ENDED:
        return _forget(device)
    # Never the path, which names the device.
    logger.warning("%s answered a push with %s", address.host, status)
    passing = status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Outcome.DELAYED if passing else Outcome.REFUSED


def post(address: Address, headers: dict[str, str], body: bytes) -> int:
    """Returns the status. The reply's body is not read."""
    with reply_to_post(address, headers, body, TIMEOUT_SECONDS) as reply:
        return reply.status


def _forget(device: Device) -> Outcome:
    Device.objects.filter(pk=device.pk).delete()
    return Outcome.REFUSED


def _contact() -> str:
    """Whom a service can write to. Apple refuses an address at localhost."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    return f"mafiasite@{urlsplit(site_url()).hostname}" if sender.endswith("@localhost") else sender
