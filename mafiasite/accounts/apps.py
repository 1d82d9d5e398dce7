from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "mafiasite.accounts"
    label = "accounts"
