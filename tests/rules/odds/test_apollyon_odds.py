from fractions import Fraction

import icepool
import pytest

from tests.samples import BERETTA, M4

RULESET = "apollyon"
RIFLE = {"name": "Rifle", "frame": "longarm", "action": "bolt", "cartridge": ".30-06"}
SCOPED = RIFLE | {"sight": "scope-4x"}
SHOTGUN = RIFLE | {"action": "pump", "cartridge": "12 gauge"}
D6 = icepool.d6.explode(depth=25)


def test_a_burst_2_that_needs_12_averages_four_fifths_of_a_hit(line):
    odds = line(RIFLE, "burst", target=12).odds

    assert (odds.hit_chance, odds.expected_hits) == (Fraction(9, 20), Fraction(4, 5))
    assert odds.expected_damage == Fraction(4, 5) * Fraction(21, 5)


def test_a_burst_of_four_drops_as_icepool_says(line):
    hits = icepool.d20.map(lambda roll: min(4, 1 + (roll - 10) // 2) if roll >= 10 else 0)

    burst = line(M4 | {"apollyon": {"burst": 4}}, "burst", hp=20)

    assert burst.drop_chance == (hits @ D6.clip(0, 20)).probability(">=", 20)


def test_a_derringer_does_at_least_1_and_only_in_melee(line):
    derringer = BERETTA | {"frame": "derringer", "action": "break"}

    assert line(derringer, target=11).odds.expected_damage == Fraction(27, 10) / 2
    assert line(derringer, distance=11).odds.hit_chance == 0


@pytest.mark.parametrize("round_up", [False, True])
@pytest.mark.parametrize(("gun", "mode", "dice"), [(SHOTGUN, "blast", 1), (M4, "full-auto", 2)])
def test_a_save_and_cover_each_take_damage_a_step_down(line, gun, mode, dice, round_up):
    full = dice @ D6
    half = full.map(lambda damage: max(1, (damage + round_up) // 2)).mean()
    options = {"save": 16, "house": {"round_up": round_up}}

    in_the_open, in_cover = (line(gun, mode, cover=cover, **options).odds for cover in (0, 2))

    assert in_the_open.expected_damage == pytest.approx((3 * full.mean() + half) / 4, rel=1e-12)
    assert in_cover.expected_damage == pytest.approx(3 * half / 4, rel=1e-12)


def test_a_pepperbox_save_may_negate(line):
    house = {"pepperbox_save_negates": True}

    blast = line(SHOTGUN | {"barrel": "sawn-off"}, "blast", save=11, house=house)

    assert blast.odds.expected_damage == Fraction(21, 10)


@pytest.mark.parametrize(
    ("gun", "scene", "to_hit"),
    [
        (BERETTA, {"distance": 50}, 0),
        (BERETTA, {"distance": 51}, -1),
        (RIFLE, {"distance": 900, "aiming": 3, "bayonet_fixed": True}, 0),
        (RIFLE | {"fittings": ["bayonet"]}, {"bayonet_fixed": True}, -2),
        (SCOPED, {"aiming": 1}, 4),
        (SCOPED, {"aiming": 30}, 10),
        (SCOPED | {"apollyon": {"sniper": "yes"}}, {"distance": 120}, -4),
        (SCOPED | {"apollyon": {"sniper": "yes"}}, {"distance": 121}, 0),
    ],
)
def test_situations_hold_only_where_the_gun_has_them(line, gun, scene, to_hit):
    assert line(gun, **scene).shot.to_hit.total == to_hit


def test_only_aiming_makes_criticals_and_they_double(line):
    assert line(SCOPED, target=20).odds.expected_damage == Fraction(1, 20) * Fraction(21, 5)
    assert line(SCOPED, target=20, aiming=1).odds.expected_damage == Fraction(
        1 + 2 * 4, 20
    ) * Fraction(21, 5)


def test_an_ambush_kills_with_any_hit(line):
    assert line(SCOPED, ambush="kills", hp=999).drop_chance == Fraction(11, 20)


def test_armor_may_count_one_category_worse(line):
    assert line(RIFLE, armor="plate").odds.hit_chance == Fraction(5, 20)
    assert line(RIFLE, armor="plate", house={"armor_one_worse": True}).odds.hit_chance == Fraction(
        7, 20
    )
