import pytest
from django.utils import timezone

from games.inbox.models import Letter, Note
from mafiasite.accounts.models import User
from tests.support.cast import NAMES, Cast
from tests.support.post_office import address_of


@pytest.fixture
def office(db, smtp, settings):
    """The site sends real mail, and the whole cast has addresses."""
    settings.MAIL_ENABLED = True
    settings.SITE_URL = "https://mafia.example.org"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    for name in (*NAMES, "Gwen"):
        User.objects.create_user(name, address_of(name))
    return smtp


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return time_machine


@pytest.fixture
def day(office, clock):
    """Modern, on Day 1, with the news of its start cleared away. Ann and Bob are mafia."""
    cast = Cast()
    Note.objects.all().delete()
    Letter.objects.all().delete()
    return cast
