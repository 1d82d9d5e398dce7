from django.apps import AppConfig
from django.core import checks


class MafiasiteConfig(AppConfig):
    name = "mafiasite"

    def ready(self) -> None:
        from mafiasite.checks import configuration

        checks.register(configuration)
