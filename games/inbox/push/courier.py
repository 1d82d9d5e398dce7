"""Sends the letters that are for devices."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.db.models import QuerySet
from django.utils import timezone

from games.inbox import bundles
from games.inbox.models import Letter
from games.inbox.push import devices, messages, sending
from mafiasite import outbox
from mafiasite.outbox import Outcome

# Much shorter than mail's, since each push takes the place of the last.
QUIET = timedelta(minutes=5)


def due() -> QuerySet[Letter]:
    return outbox.due(Letter.objects.exclude(device=None))


def deliver() -> None:
    """Safe to run anywhere, any number at once. A silent service costs a round one timeout."""
    silent = set()
    waiting = due().values_list("device__endpoint", "device_id", "game_id", "kind")
    for endpoint, device_id, game_id, kind in dict.fromkeys(waiting):
        if (host := urlsplit(endpoint).netloc) in silent:
            continue
        bundle = Letter.objects.filter(device_id=device_id, game_id=game_id, kind=kind)
        letters = bundles.claim(bundle, kind, QUIET)
        if letters and _send(letters) is Outcome.SERVER_DOWN:
            silent.add(host)


def _send(letters: list[Letter]) -> Outcome:
    rows, last = bundles.rows_of(letters), letters[-1]
    is_fresh = last.created_at > timezone.now() - sending.LIFE
    outcome = Outcome.REFUSED
    if last.device and not devices.is_logged_in(last.device):
        last.device.delete()
    elif last.device and is_fresh and bundles.still_wanted(last):
        outcome = sending.send(last.device, messages.compose(letters))
    return outbox.settle(rows, outcome)
