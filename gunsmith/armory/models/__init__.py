from gunsmith.armory.models.entry import Entry, Revision
from gunsmith.armory.models.guns import Gun, Shooter, Tag, WornArmor
from gunsmith.armory.models.library import Library
from gunsmith.armory.models.parts import PART_MODELS, Action, Armor, Cartridge, PartRow, Sight

__all__ = [
    "PART_MODELS",
    "Action",
    "Armor",
    "Cartridge",
    "Entry",
    "Gun",
    "Library",
    "PartRow",
    "Revision",
    "Shooter",
    "Sight",
    "Tag",
    "WornArmor",
]
