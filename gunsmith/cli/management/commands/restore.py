from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gunsmith.armory.models import Library
from gunsmith.cli.failures import storage_failures
from gunsmith.web.hosting import backups, storage


class Command(BaseCommand):
    help = (
        "Replace every library by those of a backup, after saving what is there now. "
        "It is safe while the site is running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by “gunsmith backup”")

    def handle(self, file: Path, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        with storage_failures(), backups.opened_backup(file) as backup:
            if damaged := backups.set_aside_if_damaged():
                self.stdout.write(f"The database was damaged, and is now {damaged}")
                self.stdout.write("If the site is running, start it again.")
            storage.prepare()
            kept = backups.restore(backup)
            self.stdout.write(f"Restored {file}. Libraries: {Library.objects.count():,}.")
            self.stdout.write(f"To undo this, restore {kept}")
