from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "games.workshop"

    def ready(self) -> None:
        from games.play.start import setup_lists
        from games.workshop import shelf

        setup_lists.SHELVES.append(setup_lists.Shelf(shelf.offered, shelf.chosen))
