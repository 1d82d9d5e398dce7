from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from mafiasite.accounts.links import reset_link
from mafiasite.accounts.models import User


class Command(BaseCommand):
    help = "Print a link with which a user can choose a new password. It works once, for 3 days."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="The user's name, in any case.")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        typed = " ".join(name)
        user = User.objects.named(typed).first()
        if user is None:
            raise CommandError(f"Nobody is called “{typed}”.")
        if not user.is_active:
            raise CommandError(f"{user} is deactivated. Activate them in /admin/ first.")
        self.stdout.write(reset_link(user))
