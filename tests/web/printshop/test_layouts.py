import pytest

from gunsmith.web.access import as_viewer
from tests.pdfs import page_sizes, page_texts, text_of
from tests.samples import BERETTA, M4, VERA


@pytest.fixture
def access(make_library):
    guns = [
        M4 | {"shooter": "Vera", "play": {"loaded": 12, "spares": [30, 7]}},
        BERETTA,
        BERETTA | {"name": "Hidden relic", "hidden": True, "shooter": "Vera"},
    ]
    armor = [{"name": "Old mail", "armor": "Mail shirt", "shooter": "Vera", "play": {"hp": 2}}]
    vera = VERA | {"play": {"loose": {"9mm": 41}}}
    return make_library(guns=guns, shooters=[vera], armor=armor)


def test_a_character_sheet_has_one_shooters_guns_armor_and_ammunition(client, access):
    address = as_viewer(access.library).url("character-pdf", shooter=access.shooters().get().pk)
    text = text_of(client.get(address).content)
    for expected in (
        "STR bonus +1",
        "M4 Carbine",
        "12 loaded; spares 30, 7",
        "2 HP left",
        "9mm 41",
    ):
        assert expected in text
    assert "Beretta" not in text
    assert "relic" not in text


def test_a_character_sheet_needs_a_shooter_of_this_library(client, access, make_library):
    stranger = make_library(shooters=[VERA]).shooters().get()
    assert client.get(access.url("character-pdf")).status_code == 400
    assert client.get(access.url("character-pdf", shooter=stranger.pk)).status_code == 404


def test_the_masters_table_has_every_gun_that_the_link_may_see(client, access):
    text = text_of(client.get(access.url("table-pdf")).content)
    assert all(name in text for name in ("M4 Carbine", "Beretta", "Hidden relic", "Old mail"))
    assert "relic" not in client.get(as_viewer(access.library).url("table-html")).text


def test_a_long_table_loses_no_row(client, make_library):
    access = make_library(guns=[BERETTA | {"name": f"Pistol {n}."} for n in range(70)])
    text = text_of(client.get(access.url("table-pdf")).content)
    assert all(f"Pistol {n}." in text for n in range(70))


def test_calibration_is_one_sheet_that_says_what_to_enter(client, access):
    pdf = client.get(access.url("calibration-pdf", paper="letter", backs="short-edge")).content
    front, back = page_texts(pdf)
    assert page_sizes(pdf) == [(612, 792)] * 2
    assert "short edge" in front
    assert "offset_x" in back
