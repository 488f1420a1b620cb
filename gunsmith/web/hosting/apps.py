from ctypes.util import find_library

from django.apps import AppConfig
from django.core import checks


def check_pango(**kwargs: object) -> list[checks.CheckMessage]:
    """Looks for the library itself, since importing WeasyPrint would slow the start."""
    from gunsmith.printing.errors import NoPangoError

    if find_library("pangoft2-1.0") or find_library("libpangoft2-1.0-0"):
        return []
    message = "Pango was not found. Until it is, use the browser's Print in place of PDFs."
    return [checks.Warning(message, hint=str(NoPangoError()), id="gunsmith.W001")]


class HostingConfig(AppConfig):
    name = "gunsmith.web.hosting"

    def ready(self) -> None:
        checks.register(check_pango, "printing")
