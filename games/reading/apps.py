from django.apps import AppConfig


class ReadingConfig(AppConfig):
    name = "games.reading"

    def ready(self) -> None:
        from games.core import hooks
        from games.reading import search, snapshots

        hooks.said.connect(search.index_post)
        hooks.rewritten.connect(search.index_again)
        hooks.stepped.connect(snapshots.follow_step)
