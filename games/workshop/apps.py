from django.apps import AppConfig


class WorkshopConfig(AppConfig):
    name = "games.workshop"

    def ready(self) -> None:
        from games.queries import shelves
        from games.workshop import shelf

        shelves.SHELVES.append(shelves.Shelf(shelf.offered, shelf.chosen))
