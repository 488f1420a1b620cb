from fractions import Fraction

import pytest

from tests.samples import MUSKET

RULESET = "gonnes"
GRENADE = {"name": "Grenade", "frame": "grenade", "action": "fuse", "cartridge": "black powder"}


@pytest.mark.parametrize(("switch", "misfires"), [(False, 1), (True, 3)])
def test_a_novice_misfires_more_only_under_the_switch(line, switch, misfires):
    odds = line(MUSKET, shooter={"novice": True}, house={"novices_misfire": switch}, target=0).odds

    assert (odds.mishap_chance, odds.hit_chance) == (
        Fraction(misfires, 20),
        Fraction(20 - misfires, 20),
    )


def test_a_club_never_misfires(line):
    assert line(MUSKET, "club").odds.mishap_chance == 0


def test_a_blunderbuss_may_do_half_damage_to_30_feet(line):
    def damage(feet, switch):
        gun, house = MUSKET | {"cartridge": "scrap shot"}, {"blunderbuss_half_damage": switch}
        return line(gun, distance=feet, house=house, target=11).odds.expected_damage

    assert [damage(15, False), damage(16, False)] == [Fraction(13, 4), 0]
    assert [damage(30, True), damage(31, True)] == [Fraction(3, 2), 0]


@pytest.mark.parametrize(
    ("scene", "ac"),
    [({"target": 16}, 12), ({"target": 12}, 10), ({"target": 12, "armor": "plate"}, 16)],
)
def test_a_swivel_gun_ignores_four_points_of_physical_ac(line, scene, ac):
    assert line(MUSKET | {"frame": "swivel-gun"}, **scene).odds.hit_chance == Fraction(20 - ac, 20)


def test_a_grenade_is_thrown_against_ac_10_and_can_land_near_enough(line):
    in_the_blast = Fraction(11, 20) + Fraction(6, 20) * Fraction(5, 10)
    full, half, quarter = Fraction(21, 6), Fraction(9, 6), Fraction(3, 6)

    bare, armored = (
        line(GRENADE, "throw", target=30, save=11, armor=a).odds for a in ("", "plate")
    )

    assert (bare.hit_chance, bare.mishap_chance) == (Fraction(11, 20), Fraction(3, 20))
    assert bare.expected_damage == in_the_blast * (full + half) / 2
    assert armored.expected_damage == in_the_blast * (half + quarter) / 2


def test_a_fighter_cuts_a_fuse_wrong_only_on_a_1(line):
    mishaps = line(GRENADE, "throw", shooter={"fighter": True}).odds.mishaps

    assert list(mishaps.values()) == [Fraction(1, 80)] * 4
