from django.apps import AppConfig
from django.conf import settings
from django.core import checks
from django.db.models.signals import post_save


class MafiasiteConfig(AppConfig):
    name = "mafiasite"

    def ready(self) -> None:
        from mafiasite.accounts.first_admin import end_link
        from mafiasite.checks import configuration

        checks.register(configuration)
        post_save.connect(end_link, settings.AUTH_USER_MODEL)
