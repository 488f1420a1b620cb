"""Trouble with the stored data, as a message in place of a traceback."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import Error as DatabaseError

from gunsmith.web.hosting.schema import StorageError
from gunsmith.web.hosting.storage import whereabouts


@contextmanager
def storage_failures() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise CommandError(error) from None
    except (DatabaseError, sqlite3.Error) as error:
        raise CommandError(f"Cannot use {whereabouts()}: {str(error).strip()}") from None
    except OSError as error:
        raise CommandError(
            f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
        ) from None
