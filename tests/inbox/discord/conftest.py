import pytest

from games.inbox.discord import courier
from games.inbox.discord.counts import queue_counts
from games.inbox.discord.models import Webhook
from games.inbox.https import tls
from tests.support.discord import Discord
from tests.support.games import day  # noqa: F401  (the copied game, not the inbox's own)


@pytest.fixture
def discord(db, settings, monkeypatch, tmp_path):
    """The site may post to this stand-in, and to nothing else."""
    stand_in = Discord(tmp_path)
    settings.DISCORD_HOSTS = [stand_in.host]
    monkeypatch.setenv("SSL_CERT_FILE", stand_in.environment["SSL_CERT_FILE"])
    tls.cache_clear()
    yield stand_in
    stand_in.shut()
    tls.cache_clear()


@pytest.fixture
def hooked(day, discord, clock):  # noqa: F811
    """On Day 1, with the webhooks "game" and "site", and a clock that stands still."""
    Webhook.objects.create(game=day.game, address=discord.webhook("game"))
    Webhook.objects.create(address=discord.webhook("site"))
    return day


@pytest.fixture
def heard(discord):
    """Sends what is due, and gives what is new in a channel."""

    def listen(name="game"):
        queue_counts()
        courier.deliver()
        texts = discord.texts(name)
        discord.channels[name].clear()
        return texts

    return listen
