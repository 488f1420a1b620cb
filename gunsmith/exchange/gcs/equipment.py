"""The parts of a GCS file that describe a firearm. Everything else in it is ignored."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError, model_validator

from gunsmith.rules.problems import InputError

_GUN_SKILLS = ("guns", "beam weapons")


class _Entry(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class SkillDefault(_Entry):
    name: str = ""
    specialization: str = ""
    modifier: float = 0


class Damage(_Entry):
    base: str = ""
    type: str = ""
    # "thr" or "sw", where the wielder's strength does the damage.
    st: str = ""
    armor_divisor: float = 1
    fragmentation: str = ""
    fragmentation_type: str = ""

    def __str__(self) -> str:
        divisor = "" if self.armor_divisor == 1 else f"({self.armor_divisor:g})"
        fragments = f"{self.fragmentation} {self.fragmentation_type}".strip()
        return f"{self.base}{divisor} {self.type} {fragments and f'[{fragments}]'}".strip()


class Calculated(_Entry):
    damage: str = ""
    value: float | None = None
    weight: str = ""


class Weapon(_Entry):
    """One way to use an item: a shotgun has one for shot and one for slugs."""

    usage: str = ""
    usage_notes: str = ""
    damage: Damage = Field(default_factory=Damage)
    accuracy: str = ""
    range: str = ""
    rate_of_fire: str = ""
    shots: str = ""
    recoil: str = ""
    strength: str = ""
    bulk: str = ""
    defaults: list[SkillDefault] = []
    calc: Calculated = Field(default_factory=Calculated)

    @property
    def skill(self) -> tuple[str, str]:
        """The skill that it is used with, and the specialty, in lower case."""
        own = [each for each in self.defaults if each.name and not each.modifier]
        best = max(own, key=lambda each: bool(each.specialization), default=SkillDefault())
        return best.name.lower(), best.specialization.lower()

    @property
    def is_firearm(self) -> bool:
        if self.damage.st or not (self.range or self.rate_of_fire):
            return False
        return self.skill[0] in _GUN_SKILLS or bool(re.match("[1-9]", self.recoil))

    @property
    def stat_line(self) -> dict[str, str]:
        return {
            "damage": self.calc.damage or str(self.damage) or "special",
            # GCS leaves out an Acc of 0.
            "acc": self.accuracy or "0",
            "range": self.range,
            "rof": self.rate_of_fire,
            "rcl": self.recoil,
        }


class Item(_Entry):
    description: str = ""
    notes: str = Field("", validation_alias=AliasChoices("local_notes", "notes"))
    reference: str = ""
    tech_level: str = ""
    weapons: list[Weapon] = []
    children: "list[Item]" = []
    calc: Calculated = Field(default_factory=Calculated)

    @property
    def level(self) -> int | None:
        digits = re.match("[0-9]{1,2}", self.tech_level)
        return int(digits[0]) if digits else None

    @property
    def ways_to_fire(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if weapon.is_firearm]


class _File(_Entry):
    rows: list[Item] = []
    equipment: list[Item] = []
    other_equipment: list[Item] = []


def items_of(data: object) -> list[Item]:
    """Every piece of equipment, containers' contents included."""
    try:
        file = _File.model_validate(data)
    except ValidationError as error:
        raise InputError.of(error) from None
    return list(_flattened([*file.rows, *file.equipment, *file.other_equipment]))


def _flattened(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from _flattened(item.children)
