import pytest
from django.urls import reverse

from tests.playing import PUMP, REVOLVER
from tests.samples import BERETTA, M4, VERA


@pytest.fixture
def table(make_library):
    """Vera has a Beretta, an M4, a vest and a hidden gun; Tom has a revolver; a pump lies by."""
    vera = {"shooter": "Vera"}
    access = make_library(
        shooters=[VERA, {"name": "Tom"}],
        guns=[
            BERETTA | vera | {"private_notes": "It is cursed"},
            M4 | vera,
            REVOLVER | {"shooter": "Tom"},
            PUMP,
            M4 | vera | {"name": "Doomsday rifle", "cartridge": ".50 BMG", "hidden": True},
        ],
        armor=[{"name": "Vest", "armor": "medium"} | vera, {"name": "Wreck", "armor": "heavy"}],
        homebrew={
            "armor": [{"name": "Dragon hide", "stats": {"fiddly": {"tier": "heavy", "hp": 9}}}]
        },
    )
    access.vera, access.tom = access.shooters()
    access.beretta, access.m4, access.revolver, access.pump, access.hidden = access.guns()
    access.vest, access.wreck = access.worn_armor()
    access.play_link = reverse("play-link", args=[access.vera.secret])
    access.toms_link = reverse("play-link", args=[access.tom.secret])
    return access
