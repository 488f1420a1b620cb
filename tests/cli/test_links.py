from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gunsmith.web.access import as_viewer

BESS = {"name": "Brown Bess", "frame": "longarm", "action": "muzzle-loader", "cartridge": "ball"}


def links(*search):
    output = StringIO()
    call_command("links", *search, stdout=output, stderr=StringIO())
    return output.getvalue()


@pytest.fixture
def pirates(make_library, settings):
    settings.PUBLIC_URL = "https://guns.example.org"
    make_library(name="Tuesday group")
    return make_library(name="Équipage", guns=[BESS])


def test_with_no_search_every_library_is_listed_newest_first(pirates):
    assert links().index("Équipage") < links().index("Tuesday group")


def test_a_library_is_found_by_its_name_a_guns_name_or_its_view_link(pirates):
    for search in ["éQUIP", "brown bess", as_viewer(pirates.library).url()]:
        found = links(search)
        assert f"Edit: https://guns.example.org{pirates.url()}" in found
        assert "1 gun: Brown Bess" in found
        assert "Tuesday" not in found


def test_no_match_is_an_error(pirates):
    with pytest.raises(CommandError, match="No library matches"):
        links("Friday")
