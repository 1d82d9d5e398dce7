from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save, pre_delete


class RecordsConfig(AppConfig):
    name = "games.records"

    def ready(self) -> None:
        from games.core import hooks
        from games.records import results, totals

        hooks.stepped.connect(results.follow_step)
        hooks.moved.connect(results.follow_move)
        post_save.connect(results.follow_title, sender="games.Game")
        pre_delete.connect(totals.take_out, sender="records.Result")
        post_migrate.connect(results.catch_up, sender=self)
