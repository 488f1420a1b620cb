"""One tap on the play page, carried out on a kit. Stored and browser-only play both use this."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gunsmith.rules.odds.attempt import GunFate
from gunsmith.rules.phrases import quoted
from gunsmith.rules.play import firing, loading, toggles
from gunsmith.rules.play.arm import Arm, Deed
from gunsmith.rules.play.kit import Kit
from gunsmith.rules.play.log import account_of
from gunsmith.rules.play.state import MOST_SPARES
from gunsmith.rules.problems import InputError, Problem
from gunsmith.rules.schema import Count, Spec

# The prefix of the form's fields for the scene.
SCENE = "scene-"


@dataclass(frozen=True)
class Order:
    """A button's value, "verb" or "verb:detail", with whatever was typed beside it."""

    verb: str
    detail: str = ""
    gun: int | None = None
    typed: Mapping[str, str] = field(default_factory=dict)
    # The same for a request and its repeats, which are carried out once.
    key: str = "-"


def carry_out(kit: Kit, order: Order, random: Random) -> Kit:
    """Raises InputError, and changes nothing, for an order that cannot be followed."""
    if order.verb not in _VERBS:
        raise InputError.at("", f"{quoted(order.verb)} is not something that can be done here.")
    if any(entry.key == order.key for entry in kit.log):
        return kit
    if order.gun is not None and order.gun in kit.arms:
        scene = {
            name.removeprefix(SCENE): text
            for name, text in order.typed.items()
            if name.startswith(SCENE)
        }
        kit = kit.with_arm(order.gun, toggles.with_toggles(_arm(kit, order), kit.catalogue, scene))
    return _VERBS[order.verb](kit, order, random)


class _Number(Spec):
    value: Count


def count_in(text: str, where: str) -> int:
    try:
        return _Number.parse({"value": text.strip()[:80]}).value
    except InputError as error:
        raise InputError(Problem(where, problem.message) for problem in error.problems) from None


def _arm(kit: Kit, order: Order) -> Arm:
    if order.gun is None or order.gun not in kit.arms:
        raise InputError.at("", "That gun is no longer here.")
    return kit.arms[order.gun]


def _in_hand(kit: Kit, order: Order) -> tuple[Arm, int]:
    arm = _arm(kit, order)
    return arm, kit.loose[arm.calibre]


def _done(kit: Kit, order: Order, deed: Deed, line: str = "", **account: Any) -> Kit:
    assert order.gun is not None
    changed = kit.with_arm(order.gun, deed.arm).with_loose(deed.arm.calibre, deed.loose)
    return changed.recorded(
        kit,
        key=order.key,
        gun=order.gun,
        subject=" · ".join(filter(None, [deed.arm.card.name, line])),
        text=deed.text,
        left=changed.readout(deed.arm),
        **account,
    )


def _fire(kit: Kit, order: Order, random: Random) -> Kit:
    arm, loose = _in_hand(kit, order)
    line = firing.line_for(arm, kit.catalogue, order.detail)
    deed, result = firing.fire(arm, loose, line, random)
    drops_at = line.shot.drops_at if arm.state.stance.knows_target else None
    return _done(kit, order, deed, line.attack.label, **account_of(result, drops_at))


def _spend(kit: Kit, order: Order, random: Random) -> Kit:
    arm, loose = _in_hand(kit, order)
    line = firing.line_for(arm, kit.catalogue, order.detail)
    return _done(kit, order, firing.spend(arm, loose, line), line.attack.label)


def _reload(kit: Kit, order: Order, random: Random) -> Kit:
    spare = count_in(order.detail, "") if order.detail else None
    return _done(kit, order, loading.reload(*_in_hand(kit, order), spare))


def _mark(kit: Kit, order: Order, random: Random) -> Kit:
    fate = next((fate for fate in GunFate if fate == order.detail), None)
    if order.detail and not fate:
        raise InputError.at("", f"A gun cannot be {quoted(order.detail)}.")
    if fate is _arm(kit, order).state.fate:
        return kit
    return _done(kit, order, loading.mark(*_in_hand(kit, order), fate))


def _count(kit: Kit, order: Order, random: Random) -> Kit:
    """Take the counts that were typed over. One left as it was shown may have moved on since."""

    def edited(name: str) -> str | None:
        text = order.typed.get(name)
        return None if text == order.typed.get(f"was-{name}") else text

    def number(name: str, current: int) -> int:
        text = edited(name)
        return current if text is None else count_in(text, name)

    counted = kit
    for calibre, rounds in kit.loose.items():
        counted = counted.with_loose(calibre, number(f"loose-{calibre}", rounds))
    if order.gun is not None:
        arm = _arm(kit, order)
        spares = list(arm.state.spares)
        if (text := edited("spares")) is not None:
            words = re.findall(r"[^\s,;]+", text)[: MOST_SPARES + 1]
            spares = [count_in(word.partition("/")[0], "spares") for word in words]
        loaded, cleaning = (
            number("loaded", arm.state.loaded),
            number("cleaning", arm.state.cleaning),
        )
        counted = counted.with_arm(order.gun, loading.recount(arm, loaded, spares, cleaning))
    if counted == kit:
        return kit
    return counted.recorded(
        kit, key=order.key, gun=order.gun, subject="Ammunition", text="Counts changed"
    )


def _wear(kit: Kit, order: Order, random: Random) -> Kit:
    armor_id = next((key for key in kit.armor if str(key) == order.detail), None)
    if armor_id is None or not kit.armor[armor_id].most_hp:
        raise InputError.at("", "That armor is no longer here, or has no HP.")
    worn, name = kit.armor[armor_id], f"armor-{armor_id}"
    typed = order.typed.get(name, "").strip()
    if order.verb == "repair":
        hp = min(worn.most_hp, worn.hp + (count_in(typed, name) if typed else worn.most_hp))
        text = f"Repaired by {hp - worn.hp}"
    else:
        damage = count_in(typed, name) if typed else 1
        hp = max(0, worn.hp - damage)
        text = f"Takes {worn.hp - hp}"
        if through := damage - (worn.hp - hp):
            text += f", and {through} gets through"
    return kit.with_armor(armor_id, worn.at(hp)).recorded(
        kit, key=order.key, subject=worn.card.name, text=text, left=f"{hp}/{worn.most_hp} HP"
    )


_Verb = Callable[[Kit, Order, Random], Kit]


def _on_the_gun(change: Callable[[Arm, int], Deed]) -> _Verb:
    return lambda kit, order, random: _done(kit, order, change(*_in_hand(kit, order)))


def _toggle(kit: Kit, order: Order, random: Random) -> Kit:
    arm = toggles.flicked(_arm(kit, order), kit.catalogue, order.verb, order.detail)
    assert order.gun is not None
    return kit.with_arm(order.gun, arm)


_VERBS: dict[str, _Verb] = {
    "look": lambda kit, order, random: kit,
    "undo": lambda kit, order, random: kit.undo(order.detail),
    "fire": _fire,
    "spend": _spend,
    "reload": _reload,
    "reload-at-once": _on_the_gun(loading.reload_at_once),
    "stop": _on_the_gun(loading.stop_reloading),
    "fill": _on_the_gun(loading.fill_magazines),
    "empty": _on_the_gun(loading.empty_spares),
    "mark": _mark,
    "count": _count,
    "damage": _wear,
    "repair": _wear,
    **dict.fromkeys(toggles.VERBS, _toggle),
}
