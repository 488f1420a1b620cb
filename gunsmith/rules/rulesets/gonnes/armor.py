"""An armor card."""

from gunsmith.rules.explanation import Term
from gunsmith.rules.face import Face, Rule, Stat
from gunsmith.rules.parts import Armor
from gunsmith.rules.ruleset import stats_of
from gunsmith.rules.rulesets.gonnes.arms import SMALL_CANNON, SWIVEL_GUN
from gunsmith.rules.rulesets.gonnes.stats import KEY, ArmorStats, HouseRules


def armor_face(armor: Armor, house: HouseRules) -> Face:
    stats = stats_of(armor, KEY, ArmorStats)
    ac = stats.physical_ac
    rules = [
        Rule(against, f"it counts as +{max(0, ac - arm.ignores_ac)}.")
        for against, arm in (("Against swivel guns", SWIVEL_GUN), ("Against cannon", SMALL_CANNON))
    ]
    if stats.heavy:
        rules.append(Rule("Grenades", "half damage; with a REF save, a quarter."))
    source = Term(ac, armor.title, stats.origin)
    return Face(
        kind="Heavy armor" if stats.heavy else "Armor",
        stats=[Stat("physical_ac", "Physical AC", ac, f"+{ac}", (source,))],
        rules=rules,
    )
