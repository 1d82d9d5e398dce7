import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.demo import SLUG, play_demo
from games.models import Game
from games.table import Table


class Command(BaseCommand):
    help = "Create a made-up game in progress, at /games/demo/, and print its logins."

    def handle(self, *args: Any, **options: Any) -> None:
        if Game.objects.filter(slug=SLUG).exists():
            raise CommandError(
                f"There is already a game at /games/{SLUG}/. To start over, delete it in /admin/."
            )
        password = secrets.token_urlsafe(9)
        table = Table(play_demo(password))
        self.stdout.write(f"The demo game is at /games/{SLUG}/. Its players are made up.")
        self.stdout.write(f"Every account below has the password {password}\n\n")
        self.stdout.write(f"  {table.game.owner!s:20} Host")
        for player in table.players:
            role = table.state.role(player.seat).name
            self.stdout.write(f"  {player.name:20} {role}{'' if player.alive else ' (dead)'}")
