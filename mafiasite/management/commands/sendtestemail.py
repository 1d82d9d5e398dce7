from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own is silent with no mail server, and gives a traceback for one that refuses."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.MAIL_ENABLED:
            raise CommandError("Nothing was sent, because EMAIL_URL is not set.")
        sender = settings.DEFAULT_FROM_EMAIL
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(
                f"Nothing was sent from {sender} through {settings.EMAIL_HOST}:"
                f"{settings.EMAIL_PORT}: {error}\nCheck EMAIL_URL and MAFIASITE_MAIL_FROM."
            ) from error
        if options["email"]:
            self.stdout.write(f"Sent from {sender} to {', '.join(options['email'])}.")
