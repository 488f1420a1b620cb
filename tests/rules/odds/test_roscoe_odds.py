from fractions import Fraction

import icepool
import pytest

from tests.samples import BERETTA, M4

RULESET = "roscoe"
SHOTGUN = {"name": "Shotgun", "frame": "longarm", "action": "pump", "cartridge": "12 gauge"}
HERO = {"shooting_die": 8, "wild_card": True}


def acing(sides):
    return icepool.d(sides).explode(depth=6).clip(0, 24)


def test_a_gun_with_no_shooter_is_fired_by_an_extra_with_a_d6(line):
    odds = line(BERETTA).odds

    assert odds.hit_chance == Fraction(1, 2)
    assert odds.expected_damage == Fraction(1, 2) * Fraction(42, 5) + Fraction(5, 36) * Fraction(
        21, 5
    )


@pytest.mark.parametrize(
    ("gun", "mode", "dice", "scene", "modifier"),
    [
        (BERETTA, "single", 1, {"distance": 11}, -2),
        (BERETTA, "double-tap", 1, {"distance": 40}, -3),
        (BERETTA, "two-targets", 2, {"distance": 10}, 0),
        (BERETTA, "two-targets", 2, {"house": {"edition": "adventure"}}, -2),
        (BERETTA, "single", 1, {"house": {"edition": "adventure"}, "distance": 160}, -8),
        (M4, "full-auto", 3, {"cover": 1}, -3),
        (SHOTGUN, "single", 1, {}, 2),
        (SHOTGUN | {"modifiers": ["+1 to hit"]}, "single", 1, {}, 3),
    ],
)
def test_the_wild_die_replaces_one_shooting_die(line, gun, mode, dice, scene, modifier):
    shooting, wild = ((acing(sides) + modifier >= 4).if_else(1, 0) for sides in (8, 6))
    hits = (dice @ shooting + wild).clip(0, dice)

    odds = line(gun, mode, shooter=HERO, **scene).odds

    assert (odds.hit_chance, odds.expected_hits) == ((hits > 0).mean(), hits.mean())


@pytest.mark.parametrize(("wild_card", "needed"), [(False, 13), (True, 25)])
def test_wounds_past_toughness_and_armor_less_ap_drop_the_target(line, wild_card, needed):
    d6 = icepool.d6.explode(depth=6)
    hit, raised = ((dice @ d6).probability(">=", needed) for dice in (2, 3))

    shot = line(BERETTA, armor="Plate carrier", toughness=5, target_wild_card=wild_card)

    assert shot.drop_chance == Fraction(13, 36) * hit + Fraction(5, 36) * raised


def test_shaking_a_shaken_target_wounds_it(line):
    assert line(BERETTA, toughness=2, shaken=True).drop_chance == Fraction(1, 2)


def test_shot_loses_a_die_each_band_and_stops_at_long_range(line):
    assert line(SHOTGUN, distance=24).odds.expected_damage == line(BERETTA).odds.expected_damage
    assert line(SHOTGUN, distance=49, house={"edition": "adventure"}).shot.attempt is None


def test_snake_eyes_are_a_critical_failure(line):
    assert line(BERETTA, shooter=HERO).odds.mishap_chance == Fraction(1, 48)
