"""The one way that a request makes a new library."""

from django.http import HttpRequest

from gunsmith.armory.merging import create_library
from gunsmith.rules.library import LibrarySpec
from gunsmith.web.access import Access, as_editor
from gunsmith.web.hosting.allowance import spending_allowance


def found_library(request: HttpRequest, spec: LibrarySpec) -> Access:
    """Past the hourly limit it raises AllowanceSpentError, which becomes a 429."""
    with spending_allowance(request.META["REMOTE_ADDR"]):
        return as_editor(create_library(spec))
