from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import accounts, signals

        signals.connect(self)
        accounts.connect()
