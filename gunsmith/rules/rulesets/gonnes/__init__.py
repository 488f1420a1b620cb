"""Gonnes. Lots of gonnes, from Udan-Adan, for Against the Wicked City."""

from gunsmith.rules.modifier import ModifiedStat
from gunsmith.rules.ruleset import Ruleset
from gunsmith.rules.rulesets.gonnes import stats
from gunsmith.rules.rulesets.gonnes.armor import armor_face
from gunsmith.rules.rulesets.gonnes.arms import CARBINE, JEZAIL
from gunsmith.rules.rulesets.gonnes.gun import RIFLING, SPEAR, gun_face
from gunsmith.rules.rulesets.gonnes.handling import HANDLING
from gunsmith.rules.rulesets.gonnes.reference import reference_face
from gunsmith.rules.rulesets.gonnes.resolution import RESOLUTION

RULESET = Ruleset(
    key=stats.KEY,
    name="Gonnes",
    game="ATWC, OSR",
    post="Gonnes. Lots of gonnes",
    author="Udan-Adan",
    url="http://udan-adan.blogspot.com/2015/06/gonnes-lots-of-gonnes.html",
    colour="#57336f",
    gun_face=gun_face,
    armor_face=armor_face,
    reference_face=reference_face,
    handling=HANDLING,
    resolution=RESOLUTION,
    part_stats={"cartridge": stats.CartridgeStats, "armor": stats.ArmorStats},
    house_rules=stats.HouseRules,
    gun_fields=frozenset({"barrel", "barrels", "rifled", "fittings"}),
    shooter_fields=("attack_bonus", "melee_bonus", "fighter", "novice"),
    modified_stats=(ModifiedStat.TO_HIT, ModifiedStat.DAMAGE, ModifiedStat.RELOAD),
    effects={
        "barrel:sawn-off": f"a carbine, {CARBINE.to_hit:+} to hit",
        "barrel:short": f"a carbine, {CARBINE.to_hit:+} to hit",
        "barrel:long": f"a jezail, {JEZAIL.to_hit:+} to hit",
        "rifled": f"{RIFLING.value:+} to hit and to reload; double price",
        "fittings:bayonet": f"a spear, {SPEAR}",
    },
)
