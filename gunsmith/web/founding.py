"""The one way that a request makes a new library."""

from django.http import HttpRequest

from gunsmith.armory.merging import create_library
from gunsmith.rules.library import LibrarySpec
from gunsmith.web.access import Access, as_editor


def found_library(request: HttpRequest, spec: LibrarySpec) -> Access:
    return as_editor(create_library(spec))
