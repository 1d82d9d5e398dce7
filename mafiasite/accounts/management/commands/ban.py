"""For an operator who plays, and so is refused in /admin/. Their shell can do anything anyway."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from mafiasite.accounts.admin import BanForm
from mafiasite.accounts.models import User


class Command(BaseCommand):
    help = "Ban an account: its sessions end and its seats open. Lift a ban in /admin/."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="+", help="The user's name, in any case.")
        parser.add_argument("--reason", required=True, help="They see it when they try to log in.")

    def handle(self, *args: Any, name: list[str], reason: str, **options: Any) -> None:
        typed, form = " ".join(name), BanForm({"reason": reason})
        if not form.is_valid():
            raise CommandError(f"--reason: {form.errors['reason'][0]}")
        user = User.objects.named(typed).first()
        if user is None:
            raise CommandError(f"Nobody is called “{typed}”.")
        user.is_active, user.ban_reason = False, form.cleaned_data["reason"]
        with transaction.atomic():
            user.save(update_fields=["is_active", "ban_reason"])
        self.stdout.write(f"{user} is banned.")
