from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from gunsmith.cli.failures import storage_failures
from gunsmith.web.hosting.backups import back_up, new_backup_path
from gunsmith.web.hosting.storage import existing_schema


class Command(BaseCommand):
    help = "Save every library to one file. It is safe while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a new file, or a folder (default: “backups” in the data folder)",
        )

    def handle(self, file: Path | None, **options: Any) -> None:
        with storage_failures():
            existing_schema()
            if file is None or file.is_dir():
                file = new_backup_path("backup", file)
            elif file.exists():
                raise CommandError(f"{file} exists already. Name a new file, or a folder.")
            elif not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
            self.stdout.write(str(back_up(file)))
