from django.apps import AppConfig


class InboxConfig(AppConfig):
    name = "games.inbox"

    def ready(self) -> None:
        from games.inbox import hosting, listeners, seats

        hosting.connect()
        listeners.connect()
        seats.connect()
