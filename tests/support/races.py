"""Jobs that start at the same instant, each with a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.core.refusals import RefusedError


def at_once(*jobs):
    """Returns each job's refusal, or None for one that was carried out."""
    gun = Barrier(len(jobs))

    def run(job):
        gun.wait()
        try:
            job()
        except RefusedError as refusal:
            return refusal
        finally:
            connection.close()
        return None

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
