"""Plays the games behind the odds, one run at a time.

They are played in a child process of low priority. In a Celery task they would hold the worker
that the next deadline needs, and in a thread they would take the interpreter from the pages.
"""

import json
import logging
import subprocess
import sys
import threading
from datetime import timedelta
from pathlib import Path

from django.db import connections
from django.utils import timezone

import rules_engine
from games.practice import odds
from games.practice.models import OddsRun

logger = logging.getLogger(__name__)

# Past its time limit by this much, a run has lost the process that watched it.
GIVEN_UP = timedelta(seconds=15)
WORKER = [sys.executable, "-m", "rules_engine.odds.worker"]
FAILED = "The site could not play this setup to the end. Please tell its operator."


def start_next() -> threading.Thread | None:
    """Returns at once, with the thread that watches the run if it has begun one."""
    now, runs = timezone.now(), OddsRun.objects.defer("source", "odds")
    for running in runs.filter(status=OddsRun.Status.RUNNING):
        if running.started_at and now < running.started_at + odds.TIME_LIMIT + GIVEN_UP:
            return None
        odds.finish(running, "The site was restarted.")
    waiting = runs.filter(status=OddsRun.Status.WAITING)
    run = waiting.last()
    if not (
        run and waiting.filter(pk=run.pk).update(status=OddsRun.Status.RUNNING, started_at=now)
    ):
        return None
    run.started_at = now
    watcher = threading.Thread(target=_watch, args=[run], name="odds", daemon=True)
    watcher.start()
    return watcher


def _watch(run: OddsRun) -> None:
    try:
        odds.finish(run, _play(run))
    except Exception:
        logger.exception("The odds run %s failed", run.pk)
        odds.finish(run, FAILED)
    finally:
        connections.close_all()


def _play(run: OddsRun) -> str:
    """Returns why the run fell short, if it did."""
    job = {"source": run.source, "bots": run.bots, "games": run.games, "seed": run.pk.int % 10**9}
    live = OddsRun.objects.filter(pk=run.pk, status=OddsRun.Status.RUNNING)
    # Its errors are dropped, since a traceback could quote a secret setup into the log.
    with subprocess.Popen(  # noqa: S603
        WORKER,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(rules_engine.__file__).parents[1],
        text=True,
    ) as child:
        alarm = threading.Timer(odds.TIME_LIMIT.total_seconds(), child.kill)
        alarm.daemon = True
        alarm.start()
        try:
            print(json.dumps(job), file=child.stdin, flush=True)
            for line in child.stdout or ():
                if not line.endswith("\n"):
                    break
                run.odds = json.loads(line)
                if not live.update(odds=run.odds) or run.played == run.games:
                    return ""
        finally:
            alarm.cancel()
            child.kill()
    if run.started_at and timezone.now() >= run.started_at + odds.TIME_LIMIT:
        return "It reached the time limit."
    logger.error("The odds run %s ended with status %s", run.pk, child.returncode)
    return FAILED
