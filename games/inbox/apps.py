from django.apps import AppConfig
from django.db.models.signals import post_migrate


class InboxConfig(AppConfig):
    name = "games.inbox"

    def ready(self) -> None:
        from games.inbox import following, listeners, seats
        from games.inbox.push import devices, keys

        listeners.connect()
        seats.connect()
        following.connect()
        devices.connect()
        post_migrate.connect(keys.make_key, sender=self)
