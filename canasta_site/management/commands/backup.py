"""`canasta backup`."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from canasta_site.backups import back_up


class Command(BaseCommand):
    help = "Copy the database and the secret key into one file. The site may be running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write")

    def handle(self, *, file: Path, **options: Any) -> str:
        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        return f"Saved {rows:,} rows to {file}."
