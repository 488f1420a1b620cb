import pytest

from tests.samples import M4, MUSKET

SHOTGUN = {"name": "Shotgun", "frame": "longarm", "action": "pump", "cartridge": "12 gauge"}


@pytest.fixture
def post(client):
    return lambda query, *guns: client.post(
        f"/api/cards?{query}", {"guns": guns}, content_type="application/json"
    )


def first_lines(response):
    return [card["attacks"][0] for card in response.json()["cards"]]


@pytest.mark.parametrize(
    ("query", "chance"),
    [("target=15", 0.35), ("distance=61", 0.5), ("target=15&distance=61", 0.25)],
)
def test_either_option_asks_for_odds(post, query, chance):
    (single,) = first_lines(post(query, M4))

    assert (single["hit_chance"], single["expected_hits"]) == (chance, chance)


def test_without_an_option_there_are_no_odds(post):
    assert "hit_chance" not in first_lines(post("target=", M4))[0]


def test_each_ruleset_reads_the_options_that_it_has(post):
    guns = [SHOTGUN | {"ruleset": key} for key in ("gurps", "roscoe", "apollyon")]

    gurps, roscoe, saved = first_lines(post("target=12&distance=2&save=21&hp=1", *guns))

    assert (gurps["hit_chance"], gurps["expected_hits"]) == (49 / 54, 4.5)
    assert roscoe["hit_chance"] == 5 / 6
    assert "hit_chance" not in saved
    assert (saved["expected_damage"], saved["drop_chance"]) == (4.2, 1)


def test_toughness_asks_for_the_chance_to_drop(post):
    (single,) = first_lines(post("toughness=1", M4 | {"ruleset": "roscoe"}))

    # Any hit shakes Toughness 1, but it takes 5 damage to drop an Extra.
    assert 0.9 * single["hit_chance"] < single["drop_chance"] < single["hit_chance"]


def test_a_gun_that_is_not_covered_has_no_lines(post):
    assert post("target=12", MUSKET).json()["cards"][0]["attacks"] == []


@pytest.mark.parametrize(
    "option",
    ["target=x", "target=1.5", "target=1000", "distance=-1", "distance=nan", "hp=0", "armor=wool"],
)
def test_a_bad_option_is_refused_by_name(post, option):
    response = post(option, M4)

    assert response.status_code == 400
    assert response.json()["errors"][0]["where"] == option.partition("=")[0]


def test_a_stored_library_gives_odds_too(client, make_library):
    response = client.get(make_library(guns=[M4]).url() + "cards.json?target=15")

    assert first_lines(response)[0]["hit_chance"] == 0.35
