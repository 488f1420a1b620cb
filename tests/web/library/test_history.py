import pytest

from gunsmith.armory.bulk import change_guns
from gunsmith.armory.changes import save_part, save_shooter
from gunsmith.rules.parts import Cartridge
from gunsmith.rules.shooter import Shooter
from tests.pages import names
from tests.samples import M4, SCRAP_ROUND, VERA


@pytest.fixture
def access(make_library):
    gun = M4 | {"cartridge": "Wasteland special", "shooter": "Vera"}
    return make_library(homebrew={"cartridges": [SCRAP_ROUND]}, shooters=[VERA], guns=[gun])


def post(client, access, *route, **form):
    client.post(access.url(*route), form)
    access.library.refresh_from_db()


def test_a_restored_gun_finds_a_part_that_was_deleted_and_its_name_reused(client, access):
    gun, part = access.guns()[0], access.entries("cartridge")[0]
    change_guns(access.library, [gun.pk], lambda gun: {"cartridge": "9mm"})
    post(client, access, "delete", "cartridge", part.pk)
    save_part(access.library, Cartridge.parse({"name": "Wasteland special"}))
    history = client.get(access.url("history", "gun", gun.pk)).text
    assert "<td>Wasteland special</td><td>9mm</td>" in history

    post(client, access, "restore", "gun", gun.pk, revision=access.library.revisions.get().pk)

    assert str(access.cards()[0].face.attacks[0].damage) == "2d10"
    assert access.library.revisions.count() == 2


def test_a_gun_leaves_the_bin_with_its_parts(client, access):
    gun, part = access.guns()[0], access.entries("cartridge")[0]
    post(client, access, "delete", "gun", gun.pk)
    post(client, access, "delete", "cartridge", part.pk)
    assert "Wasteland special" in client.get(access.url("bin")).text

    post(client, access, "undelete", "gun", gun.pk)

    assert access.cards()[0].covered
    assert "The bin is empty" in client.get(access.url("bin")).text


def test_a_deleted_shooter_comes_back_to_their_guns(client, access):
    shooter = access.shooters()[0]
    post(client, access, "delete", "shooter", shooter.pk)
    assert access.cards()[0].holder == ""

    post(client, access, "undelete", "shooter", shooter.pk)

    assert access.cards()[0].holder == "Vera"


def test_a_shooter_and_a_part_are_restored(client, access):
    shooter, part = access.shooters()[0], access.entries("cartridge")[0]
    before = access.cards()[0].face
    save_shooter(access.library, Shooter(name="Vera"), shooter)
    save_part(access.library, Cartridge(name="Blank"), part)

    for revision in list(access.library.revisions.all()):
        post(client, access, "restore", revision.kind, revision.entry_id, revision=revision.pk)

    assert access.cards()[0].face == before


def test_a_gun_is_duplicated_under_a_new_name(client, access):
    post(client, access, "duplicate-gun", access.guns()[0].pk)

    assert names(access) == ["M4 Carbine", "M4 Carbine (2)"]
