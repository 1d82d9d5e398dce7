from django.apps import AppConfig


class TurboConfig(AppConfig):
    name = "games.turbo"

    def ready(self) -> None:
        from games.turbo import calling

        calling.connect()
