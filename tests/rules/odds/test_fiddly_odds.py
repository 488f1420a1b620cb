from fractions import Fraction

import icepool
import pytest

from tests.samples import BERETTA, M4, VERA

RULESET = "fiddly"


@pytest.mark.parametrize(
    ("feet", "house", "to_hit"),
    [
        (None, {}, 1),
        (60, {}, 1),
        (60.5, {}, -1),
        (121, {}, -3),
        (121, {"range_penalty": 1}, -1),
        (60, {"close_optics": True}, 1),
        (61, {"close_optics": True}, -2),
    ],
)
def test_each_increment_past_the_first_costs_the_penalty(line, feet, house, to_hit):
    assert line(M4, distance=feet, house=house).odds.hit_chance == Fraction(11 + to_hit, 20)


def test_grip_and_cover_change_the_roll(line):
    magnum = BERETTA | {"cartridge": ".44 Magnum"}
    scenes = [{}, {"braced": True}, {"one_handed": True}, {"cover": 4}]

    assert [line(magnum, **scene).shot.to_hit.total for scene in scenes] == [-2, 0, -3, -6]


def test_a_20_always_hits_and_a_fumble_never_does(line):
    assert line(M4, target=99).odds.hit_chance == Fraction(1, 20)
    assert line(M4 | {"quality": "jury-rigged"}, target=-99).odds.hit_chance == Fraction(17, 20)


def test_a_decent_gun_explodes_one_time_in_200(line):
    mishaps = line(M4 | {"quality": "decent"}).odds.mishaps

    assert mishaps == {
        "Explodes": Fraction(1, 200),
        "Breaks": Fraction(9, 200),
        "Jams": Fraction(1, 20),
    }


def test_armor_soaks_all_but_criticals_and_what_pierces_it(line):
    soaked = line(M4, "full-auto", shooter=VERA, armor="Plate carrier", hp=5)
    pierced = line(M4, "full-auto", shooter=VERA, armor="Flak jacket")
    damage = 4 @ icepool.d6
    through = (damage - 15).clip(0, None)

    assert soaked.odds.expected_damage == (11 * through.mean() + damage.mean()) / 20
    assert soaked.drop_chance == (11 * (through >= 5).mean() + (damage >= 5).mean()) / 20
    assert pierced.odds.expected_damage == Fraction(12, 20) * 14
    assert pierced.damage_per_round == Fraction(12, 20) * 14 / 5


def test_only_criticals_harm_a_vehicle_that_is_not_pierced(line):
    at_a_tank = line(M4, armor="tank")

    assert (at_a_tank.odds.expected_damage, at_a_tank.shot.drops_at) == (Fraction(7, 20), 100)
