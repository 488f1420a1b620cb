from io import BytesIO
from urllib.parse import unquote

import pytest
from django.urls import reverse
from PIL import Image

from gunsmith.armory.changes import save_gun, save_settings
from gunsmith.armory.models import Library
from gunsmith.web.access import as_viewer
from tests.pdfs import page_sizes, placed_cards, qr_codes, text_of
from tests.samples import BERETTA, M4, VERA

SECRET = BERETTA | {"name": "Hidden relic", "hidden": True}
MAIL = {"name": "Old mail", "armor": "Mail shirt"}


@pytest.fixture
def access(make_library):
    carbine = M4 | {"copies": 2, "tags": ["loot"], "private_notes": "Cursed"}
    guns = [carbine, BERETTA | {"shooter": "Vera"}, SECRET]
    return make_library(guns=guns, shooters=[VERA], armor=[MAIL])


def names_in(response):
    return [card.text.split()[0] for page in placed_cards(response.content) for card in page]


def test_the_pdf_has_each_gun_in_its_copies(client, access):
    response = client.get(access.url("cards-pdf"))
    assert response["Content-Type"] == "application/pdf"
    assert names_in(response) == ["M4", "M4", "Beretta", "Hidden"]


def test_a_viewer_gets_nothing_hidden_or_private_however_they_ask(client, access):
    client.get(access.url("cards-pdf"))
    viewer, ids = as_viewer(access.library), [gun.pk for gun in access.guns()]
    pdf = client.get(viewer.url("cards-pdf", gun=ids, copies=f"g{ids[2]}:2")).content
    page = client.get(viewer.url("cards-html", gun=ids)).text
    for shown in (text_of(pdf), page):
        assert "Beretta" in shown
        assert "relic" not in shown
        assert "Cursed" not in shown
    assert client.get(viewer.url("gun-png", ids[2])).status_code == 404


def test_cards_are_chosen_by_id_tag_shooter_and_copies(client, access):
    def printed(**query):
        return names_in(client.get(access.url("cards-pdf", **query)))

    carbine, pistol, _ = access.guns()
    assert printed(gun=pistol.pk) == ["Beretta"]
    assert printed(tag="loot", copies=f"g{carbine.pk}:3") == ["M4"] * 3
    assert printed(shooter=pistol.shooter_id) == ["Beretta"]
    assert printed(armor=access.worn_armor().get().pk, reference="gurps") == ["Old", "GURPS"]


def test_a_changed_gun_or_library_prints_changed(client, access):
    gun = access.guns().first()
    client.get(access.url("cards-pdf"))
    save_gun(access.library, access.spec(gun).model_copy(update={"notes": "Rusty"}), gun)
    assert "Rusty" in text_of(client.get(access.url("cards-pdf")).content)
    save_settings(access.library, "Renamed", "roscoe", {})
    assert "Roscoe" in text_of(client.get(access.url("cards-pdf")).content)


def test_only_the_paper_defaults_to_the_librarys_last_choice(client, access):
    client.post(access.url("print"), {"paper": "letter", "backs": "long-edge"})
    assert page_sizes(client.get(as_viewer(access.library).url("cards-pdf")).content) == [
        (612, 792)
    ]


def test_a_backs_code_opens_that_gun_alone_and_outlives_the_librarys_links(
    client, access, settings
):
    settings.PUBLIC_URL = "https://guns.example.org"
    gun = access.guns()[1]
    pdf = client.get(access.url("cards-pdf", gun=gun.pk, backs="long-edge")).content
    path = reverse("gun-link", args=[gun.secret])
    assert qr_codes(pdf, 1) == [settings.PUBLIC_URL + path]
    Library.objects.update(view_secret="new-view", edit_secret="new-edit")
    assert client.get(path).status_code == 200


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_on_loopback_the_code_is_left_out_with_the_reason(client, access, host):
    def get(route):
        return client.get(access.url(route, backs="long-edge"), headers={"Host": host})

    response = get("cards-pdf")
    assert qr_codes(response.content, 1) == []
    for said in (unquote(response["Gunsmith-Notice"]), get("cards-html").text, get("print").text):
        assert "works only on this computer" in said


@pytest.mark.parametrize("route", ["cards-pdf", "cards-html", "print-sheet", "print-progress"])
@pytest.mark.parametrize(
    ("query", "where"),
    [
        ("paper=a3", "paper"),
        ("size=custom", "width"),
        ("size=10x10", "width"),
        ("size=200x280", "size"),
        ("bleed=nan", "bleed"),
        ("bleed=-1", "bleed"),
        ("offset_x=1e999", "offset_x"),
        ("offset_y=left", "offset_y"),
        ("ruleset=chess", "ruleset"),
        ("gun=x", "gun"),
        ("tag=%00", "tag"),
        ("tag=unheard-of", "cards"),
        ("copies=3", "copies"),
        ("copies=fiddly:99999999999999999999", "copies"),
        ("copies=fiddly:2000", "cards"),
    ],
)
def test_a_bad_option_is_named(client, access, route, query, where):
    response = client.get(f"{access.url(route)}?{query}")
    assert response.status_code == 400
    assert response.json()["errors"][0]["where"] == where


def test_a_guns_link_has_its_card_as_a_picture(client, access):
    response = client.get(reverse("gun-link-png", args=[access.guns().first().secret]))
    assert Image.open(BytesIO(response.content)).size == (750, 1050)


def test_a_picture_has_continuation_cards_beside_the_first(client, make_library):
    access = make_library(guns=[M4 | {"notes": "It has a long story. " * 50}])
    response = client.get(access.url("gun-png", access.guns().get().pk))
    assert Image.open(BytesIO(response.content)).size == (1500, 1050)
