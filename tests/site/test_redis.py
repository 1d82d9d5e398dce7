"""A Redis that sites share, that no worker empties, or that speaks TLS."""

import asyncio
import runpy
import subprocess
import sys

import pytest
import redis
import trustme
from celery import Celery

from mafiasite import limits
from mafiasite.beat import MOST_WAITING, Ticker
from mafiasite.limits.rates import read_limits
from mafiasite.relay import Relay
from tests.support.programs import free_port
from tests.support.services import redis_process
from tests.support.site import CHECKOUT, Site

KEY = "k" * 50


@pytest.fixture
def settings_of(monkeypatch, tmp_path, redis_url):
    def read(number=0, **environment):
        usual = {
            "MAFIASITE_DATA_DIR": str(tmp_path),
            "MAFIASITE_SECRET_KEY": KEY,
            "DATABASE_URL": "postgres://127.0.0.1/mafia",
            "REDIS_URL": f"{redis_url[:-1]}{number}",
        }
        with monkeypatch.context() as patch:
            for name, value in (usual | environment).items():
                patch.setenv(name, value)
            return runpy.run_path(str(CHECKOUT / "mafiasite/settings.py"))

    return read


OTHER_SITES = pytest.mark.parametrize(
    "difference",
    [
        {"number": 1},
        {"MAFIASITE_SECRET_KEY": "x" * 50},
        {"DATABASE_URL": "postgres://127.0.0.1/a_restored_copy"},
    ],
)


@OTHER_SITES
async def test_a_site_hears_its_own_pushes_and_no_other_sites(settings_of, difference):
    web, worker, other = (
        Relay(**each["CHANNEL_LAYERS"]["default"]["CONFIG"])
        for each in (settings_of(), settings_of(), settings_of(**difference))
    )
    socket = await web.new_channel()
    await web.group_add("game.1.user.2", socket)
    heard = asyncio.ensure_future(web.receive(socket))
    async with asyncio.timeout(30):
        while not heard.done():  # The subscription may not have reached Redis yet.
            for sender, text in ((other, "theirs"), (worker, "ours")):
                sender.publish_all([("game.1.user.2", {"type": "frame", "text": text})], 5)
            await asyncio.sleep(0.05)
    assert heard.result()["text"] == "ours"
    await web.flush()


@OTHER_SITES
def test_each_site_counts_its_own_limits(settings_of, settings, difference, request):
    settings.RATE_LIMITS = read_limits(["search=1/h"])
    for each in (settings_of(), settings_of(**difference)):
        settings.REDIS_URL, settings.REDIS_PREFIX = each["REDIS_URL"], each["REDIS_PREFIX"]
        limits.spend("search", request.node.name)
        with pytest.raises(limits.TooFastError):
            limits.spend("search", request.node.name)


def test_ticks_that_no_worker_takes_stop_at_a_few_in_each_sites_own_queue(settings_of, settings):
    sites = [settings_of(), settings_of(MAFIASITE_SECRET_KEY="x" * 50)]
    for each in sites:
        with Celery(set_as_current=False, fixups=[]) as app:
            app.config_from_object(each, namespace="CELERY")
            app.conf.beat_schedule = {"sweep": {"task": "a.tick", "schedule": 1}}
            beat = Ticker(app)
            for _ in range(3 * MOST_WAITING):
                (settings.DATA_DIR / "beat-tick").unlink(missing_ok=True)
                beat.apply_entry(beat.schedule["sweep"], beat.producer)
                assert (settings.DATA_DIR / "beat-tick").exists()
    with redis.Redis.from_url(sites[0]["REDIS_URL"]) as client:
        queues = [client.llen(f"{each['REDIS_PREFIX']}:celery") for each in sites]
    assert queues == [MOST_WAITING] * 2


CONNECT = """
from mafiasite.celery import app
try:
    app.connection().default_channel.client.ping()
except Exception as error:
    print(error)
else:
    print("connected")
"""


@pytest.mark.parametrize(
    ("name", "trusted", "outcome"),
    [
        ("127.0.0.1", True, "connected"),
        ("127.0.0.1", False, "certificate verify failed"),
        ("other.example", True, "mismatch"),
    ],
)
@pytest.mark.thorough
def test_celery_checks_the_certificate_of_a_redis_with_tls(tmp_path, name, trusted, outcome):
    authority, port = trustme.CA(), free_port()
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "redis.pem")
    (authority if trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "trusted.pem")
    tls = ["--tls-port", str(port), "--tls-auth-clients", "no"]
    tls += ["--tls-cert-file", tmp_path / "redis.pem", "--tls-key-file", tmp_path / "redis.pem"]
    site = Site(
        tmp_path,
        REDIS_URL=f"rediss://127.0.0.1:{port}/0",
        SSL_CERT_FILE=str(tmp_path / "trusted.pem"),
    )
    with redis_process(*tls):
        printed = subprocess.check_output([sys.executable, "-c", CONNECT], env=site.env, text=True)
    assert outcome in printed
