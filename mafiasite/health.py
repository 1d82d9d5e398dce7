"""/healthz, for a container runtime or an uptime monitor. Anyone may read it."""

from datetime import datetime
from typing import Any

import redis
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.inbox.deadlines import public_deadlines
from games.models import Heartbeat
from mafiasite.pool import pool_is_dry

LATE_SECONDS = 60


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    clocks = None if pool_is_dry() else _clocks()
    checks = {"database": clocks is not None}
    if settings.REDIS_URL:
        checks["redis"] = _redis_answers()
    healthy = all(checks.values())
    report = {name: "ok" if ok else "down" for name, ok in {"status": healthy, **checks}.items()}
    clocks = clocks or {"deadlines": "down", "last_sweep": None, "oldest_overdue_phase": None}
    # Only on request: a load balancer must not drop every web process over one late game.
    if "strict" in request.GET and clocks["deadlines"] != "ok":
        healthy = False
    return JsonResponse(report | clocks, status=200 if healthy else 503)


def _clocks() -> dict[str, Any] | None:
    # Only clocks that the lobby shows to everyone.
    overdue = public_deadlines().filter(
        due_at__lte=timezone.now(), game__unlisted=False, game__practice=False
    )
    try:
        beat = Heartbeat.objects.first()
        due_at = overdue.order_by("due_at").values_list("due_at", flat=True).first()
    except Error:
        return None
    sweep = {**_moment(beat.swept_at), "by": beat.via} if beat else None
    phase = _moment(due_at) if due_at else None
    late = any(each["seconds_ago"] > LATE_SECONDS for each in (sweep, phase) if each)
    return {
        "deadlines": "late" if late else "ok",
        "last_sweep": sweep,
        "oldest_overdue_phase": phase,
    }


def _moment(at: datetime) -> dict[str, Any]:
    return {"at": at, "seconds_ago": max(0, round((timezone.now() - at).total_seconds()))}


def _redis_answers() -> bool:
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=2,
            socket_timeout=2,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            return bool(client.ping())
    except redis.RedisError:
        return False
