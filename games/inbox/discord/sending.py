"""Hands one message to Discord, and reads its answer. No log line holds the address."""

import json
import logging
from dataclasses import dataclass
from datetime import timedelta
from email.message import Message
from http import HTTPStatus
from http.client import HTTPException

from django.db import connection
from django.utils import timezone

from games.inbox.discord.addresses import request_for
from games.inbox.discord.models import Webhook
from games.inbox.https import reply_to_post
from games.inbox.push.addresses import Address
from mafiasite.address import site_url
from mafiasite.logs import describe
from mafiasite.outbox import FIRST_RETRY, Outcome
from mafiasite.patience import within

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
LONGEST_REPLY = 64 * 1024
LONGEST_REST = timedelta(days=1)
_SUPPRESS_EMBEDS = 1 << 2

GONE = "Discord does not know this webhook. It was deleted there, or not copied whole."
NOT_ALLOWED = "Discord does not let this webhook post in its channel or thread."
FORUM = "This webhook is for a forum channel. Add ?thread_id= and the ID of a post to its address."
NOT_DISCORD = "This site no longer sends to the host in this webhook's address."
_BY_STATUS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: GONE,
    HTTPStatus.FORBIDDEN: NOT_ALLOWED,
    HTTPStatus.NOT_FOUND: GONE,
}
# Discord's own error codes: an unknown channel, a locked thread, and a forum with no thread.
_BY_CODE = {10003: NOT_ALLOWED, 160005: NOT_ALLOWED, 220001: FORUM}


@dataclass(frozen=True, slots=True)
class Answer:
    outcome: Outcome
    # Why the webhook will never work, if so.
    fault: str = ""
    rate_limited: bool = False


def send(webhook: Webhook, content: str) -> Answer:
    # Asked again, since the operator can have changed the list.
    address = request_for(webhook.address)
    if address is None:
        return Answer(Outcome.REFUSED, NOT_DISCORD)
    message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    if not connection.in_atomic_block:
        connection.close()  # Back to the pool, for as long as Discord takes.
    try:
        sent = json.dumps(message).encode()
        status, headers, body = within(2 * TIMEOUT_SECONDS, lambda: post(address, sent))
    except (OSError, HTTPException) as error:
        logger.warning("%s could not be reached (%s)", address.host, describe(error))
        return Answer(Outcome.SERVER_DOWN)
    _honour_limits(webhook, status, headers)
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return Answer(Outcome.SENT)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Answer(Outcome.DELAYED, rate_limited=True)
    code = _error_code(body)
    logger.warning("%s answered a webhook with %s (code %s)", address.host, status, code)
    # With no code, the answer is from something in front of Discord, and says nothing of the hook.
    if code is None or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Answer(Outcome.DELAYED)
    return Answer(Outcome.REFUSED, _BY_CODE.get(code) or _BY_STATUS.get(status, ""))


def post(address: Address, body: bytes) -> tuple[int, Message, bytes]:
    headers = {"Content-Type": "application/json", "User-Agent": f"DiscordBot ({site_url()}, 1)"}
    with reply_to_post(address, headers, body, TIMEOUT_SECONDS) as reply:
        return reply.status, reply.headers, reply.read(LONGEST_REPLY)


def _honour_limits(webhook: Webhook, status: int, headers: Message) -> None:
    # Several games may share one webhook.
    resting = Webhook.objects.filter(address=webhook.address)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait = headers["Retry-After"]
        # One that names no bucket is on this machine's address, and so on every webhook.
        if headers["X-RateLimit-Global"] or not headers["X-RateLimit-Bucket"]:
            resting = Webhook.objects.all()
    elif headers["X-RateLimit-Remaining"] == "0":
        wait = headers["X-RateLimit-Reset-After"]
    else:
        return
    try:
        rest = min(timedelta(seconds=max(float(wait or ""), 1)), LONGEST_REST)
    except (ValueError, OverflowError):
        rest = FIRST_RETRY
    until = timezone.now() + rest
    resting.filter(resting_until__lt=until).update(resting_until=until)


def _error_code(body: bytes) -> int | None:
    try:
        return int(json.loads(body)["code"])
    except (ValueError, LookupError, TypeError):
        return None
