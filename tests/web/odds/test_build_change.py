from html import unescape
from urllib.parse import urlencode

import pytest
from django.utils.html import strip_tags

from tests.samples import M4


@pytest.fixture
def note(client, db):
    def after(**changes):
        response = client.get("/build/change/", M4 | changes | {"before": urlencode(M4)})
        assert response.status_code == 200
        return " ".join(unescape(strip_tags(response.text)).split())

    return after


def test_the_note_gives_the_lines_that_changed(note):
    assert note(barrel="long").endswith(
        "Double-tap 5.78 → 6.30 ▲, Burst 5.78 → 6.30 ▲, "
        "Full-auto 6.30 → 7.70 ▲, Cone 3.15 → 3.85 ▲."
    )


def test_a_change_that_shows_only_further_off_is_given_there(client, db):
    irons, scope = (M4 | {"sight": sight} for sight in ("rifle-irons", "scope-4x"))

    assert "at 120 ft" in client.get("/build/change/", scope | {"before": urlencode(irons)}).text


@pytest.mark.parametrize("change", [{"name": "Mine"}, {"ruleset": "gurps"}, {"cartridge": "wool"}])
def test_with_nothing_to_compare_there_is_no_note(note, change):
    assert note(**change) == ""
