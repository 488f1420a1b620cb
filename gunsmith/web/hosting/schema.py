"""Which version's tables a database has."""

from collections.abc import Iterable

from django.apps.registry import Apps
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor


class StorageError(Exception):
    """The data cannot be used as it is. The message is for the operator."""


class Schema:
    def __init__(self, database: BaseDatabaseWrapper, title: str = "The database") -> None:
        self._executor = MigrationExecutor(database)
        loader = self._executor.loader
        self._latest = loader.graph.leaf_nodes()
        self.applied = {key for key in loader.applied_migrations if key[0] in loader.migrated_apps}
        if self.applied - set(loader.disk_migrations):
            raise StorageError(f"{title} was made by a newer Gunsmith. Upgrade Gunsmith to use it.")

    @property
    def is_current(self) -> bool:
        return not self._executor.migration_plan(self._latest)

    def migrate(self, to: Iterable[tuple[str, str]] | None = None) -> Apps:
        """Returns the models as they are afterwards."""
        return self._executor.migrate(sorted(to or self._latest)).apps
