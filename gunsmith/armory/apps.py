from django.apps import AppConfig
from django.db.models.signals import post_migrate


def _load_stock(**kwargs: object) -> None:
    from gunsmith.armory.stock_rows import load_stock

    load_stock()


class ArmoryConfig(AppConfig):
    name = "gunsmith.armory"

    def ready(self) -> None:
        post_migrate.connect(_load_stock, sender=self)
