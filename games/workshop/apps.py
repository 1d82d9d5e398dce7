from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "games.workshop"

    def ready(self) -> None:
        from games.play.start import setup_lists
        from games.workshop import visibility

        setup_lists.SOURCES.append(setup_lists.SetupSource(visibility.offered, visibility.chosen))
