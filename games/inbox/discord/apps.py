from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "games.inbox.discord"

    def ready(self) -> None:
        from games.inbox.discord import listeners

        listeners.connect()
