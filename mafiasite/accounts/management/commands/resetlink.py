from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.management import BaseCommand, CommandError, CommandParser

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
        key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
        self.stdout.write(get_adapter().get_reset_password_from_key_url(key))
