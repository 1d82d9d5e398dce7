from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "games.inbox"

    def ready(self) -> None:
        from games.inbox import listeners, seats

        listeners.connect()
        seats.connect()
