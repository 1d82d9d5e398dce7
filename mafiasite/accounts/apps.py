from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "mafiasite.accounts"
    label = "accounts"

    def ready(self) -> None:
        from mafiasite.accounts import signals

        signals.connect()
