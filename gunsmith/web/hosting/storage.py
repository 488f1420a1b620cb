"""Making the database ready to serve."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, connections

from gunsmith.armory.stock_rows import load_stock
from gunsmith.web.hosting.backups import back_up, new_backup_path
from gunsmith.web.hosting.schema import Schema, StorageError

_ADVISORY_LOCK = int.from_bytes(b"gunsmith")
_SECONDS_TO_WAIT = 600


def whereabouts() -> str:
    """Where the libraries are, in words that hold no password."""
    name = connection.settings_dict["NAME"]
    return name if connection.vendor == "sqlite" else f"the PostgreSQL database “{name}”"


def prepare() -> Path | None:
    """Create or upgrade the tables, and load the stock. Returns the backup made for an upgrade."""
    backup = None
    with _one_server_at_a_time():
        schema = Schema(connections["default"])
        if not schema.is_current:
            if schema.applied:
                backup = back_up(new_backup_path("before-upgrade"))
            schema.migrate()
        load_stock()
    return backup


def existing_schema() -> Schema:
    """For commands that only read. They create nothing where a setting points by mistake."""
    if connection.vendor != "sqlite" or Path(connection.settings_dict["NAME"]).exists():
        schema = Schema(connections["default"])
        if schema.applied:
            return schema
    raise StorageError(
        f"There are no libraries in {whereabouts()}. "
        "Use the GUNSMITH_DATA_DIR and DATABASE_URL that the server has."
    )


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Both kinds of lock end with their process, however it ends."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        if file.parent == settings.DATA_DIR:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            # It will hold every link.
            file.touch(mode=0o600)
        with closing(sqlite3.connect(f"{file}-lock", timeout=_SECONDS_TO_WAIT)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        with closing(connection):
            yield
